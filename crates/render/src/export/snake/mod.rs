//! Snake as the frames of a clip.

mod caption;
mod explainer;
mod footer;
mod race;
mod replay;

pub use caption::Caption;
pub use footer::Subtitle;
pub use race::{RaceSnapshot, race};
pub use replay::{SnakeOptions, replay};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Size;
use tailchaser_snake::game::Position;

use self::footer::Footer;
use super::{Format, Snapshot, buffers::Buffers};
use crate::scene::{
    BoardLayout, Effect, Glide, OverlayChoice, Overlays, Palette, PixelRect, PixelSize, RecentMeals, SnakeScene,
};

/// The pixels between the board and the edge of the picture.
const MARGIN: u32 = 10;
/// The smallest cell that shows a body wider than the gaps between its runs.
const MIN_DEFAULT_CELL: u32 = 3;

/// What a clip has under the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Annotations {
    pub caption: bool,
    pub reasons: bool,
    pub legend: bool,
}

/// One moment of a game of Snake.
pub struct SnakeSnapshot {
    pub position: Position,
    pub glide: Option<Glide>,
    pub recent_meals: Option<RecentMeals>,
    pub effects: Vec<Effect>,
    pub overlays: Overlays,
    pub palette: Palette,
    pub caption: Option<Caption>,
    /// There is room for it if this is there, though it may say nothing yet.
    pub subtitle: Option<Subtitle>,
    /// The overlays to give the legend of.
    pub legend: OverlayChoice,
}

impl Annotations {
    pub fn legend_of(self, overlays: OverlayChoice) -> OverlayChoice {
        if self.legend { overlays } else { OverlayChoice::default() }
    }
}

impl SnakeSnapshot {
    /// The picture that holds `board` with cells of this size, or of one that suits the format.
    pub fn picture_size(
        board: Size,
        cell_pixels: Option<u32>,
        annotations: Annotations,
        overlays: OverlayChoice,
        format: Format,
    ) -> PixelSize {
        let suited = format.board_pixels().div_ceil(board.width().max(board.height()).into()).max(MIN_DEFAULT_CELL);
        let extent = BoardLayout::new(board, cell_pixels.unwrap_or(suited)).extent();
        let (width, height) = ((extent.width + 2 * MARGIN).next_multiple_of(2), extent.height + 2 * MARGIN);
        if annotations == Annotations::default() {
            return PixelSize::new(width, height);
        }
        let width = width.max(Caption::MIN_WIDTH);
        let subtitle = annotations.reasons.then_some(Subtitle::NONE);
        let footer = Footer { subtitle: subtitle.as_ref(), legend: annotations.legend_of(overlays) };
        let caption = if annotations.caption { Caption::height(width) } else { 0 };
        PixelSize::new(width, height + caption + footer.height(width - 2 * MARGIN))
    }

    fn paint_in(&self, bounds: PixelRect, Buffers { picture, board, drawing, .. }: &mut Buffers) {
        let Self { position, overlays, palette, effects, glide, recent_meals, .. } = self;
        let mut area = bounds.shrunk(MARGIN as i32);
        if let Some(caption) = &self.caption {
            let strip = PixelRect { top: area.bottom - Caption::height(bounds.size().width) as i32, ..area };
            caption.paint(picture, strip, position, palette);
            area.bottom = strip.top;
        }
        let footer = Footer { subtitle: self.subtitle.as_ref(), legend: self.legend };
        area.bottom -= footer.height(area.size().width) as i32;
        footer.paint(picture, PixelRect { top: area.bottom, ..area }, overlays, palette);
        let layout = BoardLayout::fit(position.size(), area.size());
        board.reset(layout.extent(), palette.background);
        SnakeScene { position, glide: *glide, recent_meals: *recent_meals, effects, overlays, palette, layout }
            .paint(board, drawing);
        picture.copy_centred(board, area);
    }
}

impl Snapshot for SnakeSnapshot {
    fn paint(&self, size: PixelSize, buffers: &mut Buffers) {
        buffers.picture.reset(size, self.palette.background);
        self.paint_in(buffers.picture.bounds(), buffers);
    }
}
