//! A benchmark as a chart: a row for each strategy, and a bar with its 95% interval for each measure.

mod figure;

use std::path::Path;

use tailchaser_common::{count, files, words::grouped};
use tailchaser_snake::benchmark::{Interval, Leaderboard, Report, Standing};

use self::figure::{Figure, Part};
use super::{Destination, ExportError, Result, encoder::write_png};
use crate::scene::{Align, Canvas, Colour, Palette, PixelRect, PixelSize, Point, TextStyle};

const WIDTH: i32 = 900;
const MARGIN: i32 = 32;
const GAP: i32 = 22;
const MAX_NAME_WIDTH: f32 = 220.0;
/// The room for the figure after each bar.
const VALUE_WIDTH: i32 = 66;
const MAX_ROWS: usize = 100;
/// With more rows than this, the rows are lower and share one colour.
const FEW_ROWS: usize = 8;
/// With more comparisons than this, none is spelt out.
const MAX_VERDICTS: usize = 3;

/// One column of bars.
struct Measure {
    heading: String,
    /// What a whole bar stands for.
    full: f64,
    of: fn(&Report) -> Option<Interval>,
    label: fn(f64) -> String,
}

/// Whether a chart of this name is an SVG. Otherwise it is a PNG.
pub fn is_svg(name: &Path) -> Result<bool> {
    let [svg, png] = ["svg", "png"].map(|extension| files::has_extension(name, extension));
    if svg || png { Ok(svg) } else { Err(ExportError::UnknownChartFormat) }
}

/// Writes the chart of a benchmark's reports, in the format that the file's name asks for. `title` may be empty.
pub fn chart(
    reports: &[Report],
    leaderboard: &Leaderboard,
    title: &str,
    palette: &Palette,
    destination: &dyn Destination,
) -> Result<()> {
    let is_svg = is_svg(destination.name())?;
    let mut page = Page { parts: Vec::new(), top: MARGIN, ruler: Canvas::default(), palette };
    page.heading(reports, title);
    page.rows(reports, leaderboard);
    page.verdicts(reports, leaderboard);
    let size = PixelSize::new(WIDTH as u32, (page.top + MARGIN - 8) as u32);
    let (figure, mut output) =
        (Figure { size, background: palette.background, parts: page.parts }, destination.open()?);
    if is_svg { figure.write_svg(&mut output) } else { write_png(&figure.paint(), &mut output) }?;
    Ok(output.commit()?)
}

/// Wins, and the moves that they took, have a column only if there are any.
fn measures(reports: &[Report]) -> Vec<Measure> {
    let cells = reports.first().map_or(1, |report| report.cells);
    let most_moves = reports.iter().filter_map(Report::moves_interval).map(|moves| moves.high.unwrap_or(moves.mean));
    let length = Measure {
        heading: tr!("mean length, of {cells}", cells = grouped(cells as u64)),
        full: cells as f64,
        of: Report::length_interval,
        label: |mean| format!("{mean:.*}", usize::from(mean < 1000.0)),
    };
    let of_wins = most_moves.reduce(f64::max).map(|full| {
        let percent = |share: f64| format!("{}%", (1000.0 * share).round() / 10.0);
        let whole = |mean: f64| if mean < 1e6 { grouped(mean.round() as u64) } else { format!("{:.1}M", mean / 1e6) };
        [
            Measure { heading: tr!("games won").to_owned(), full: 1.0, of: Report::win_interval, label: percent },
            Measure { heading: tr!("moves to win").to_owned(), full, of: Report::moves_interval, label: whole },
        ]
    });
    [length].into_iter().chain(of_wins.into_iter().flatten()).collect()
}

/// The chart so far, which is laid out from the top down.
struct Page<'a> {
    parts: Vec<Part>,
    top: i32,
    /// Only to measure text.
    ruler: Canvas,
    palette: &'a Palette,
}

impl Page<'_> {
    fn label(&mut self, text: String, [x, y]: [i32; 2], style: TextStyle) {
        self.parts.push(Part::Label(text, Point::new(x as f32, y as f32), style));
    }

    fn paragraph(&mut self, text: &str, height: u32, colour: Colour) {
        let (style, row) = (TextStyle { height, align: Align::Left, colour }, height as i32 * 4 / 3);
        for line in self.ruler.lines(text, style, (WIDTH - 2 * MARGIN) as f32, 3) {
            self.label(line, [MARGIN, self.top + row / 2], style);
            self.top += row;
        }
    }

    fn heading(&mut self, reports: &[Report], title: &str) {
        let Some(Report { width, height, rules, .. }) = reports.first() else { return };
        let board = rules.on_board(format!("{width}x{height}"));
        let games = reports.iter().map(|report| report.games);
        let (least, most) = (games.clone().min().unwrap_or(0), games.max().unwrap_or(0));
        let games = if least < most { tr!("Up to {games}", games = count::games(most)) } else { count::games(most) };
        let title = if title.is_empty() { &tr!("Snake on {board}") } else { title };
        self.paragraph(title, 28, self.palette.text);
        let method = tr!("{games} each on {board}, with the same seeds. Whiskers show 95% intervals.");
        self.paragraph(&method, 15, self.palette.faint_text);
        self.top += 20;
    }

    fn rows(&mut self, reports: &[Report], leaderboard: &Leaderboard) {
        let (palette, is_few) = (self.palette, reports.len() <= FEW_ROWS);
        let (row, bar, letters) = if is_few { (40, 20, 17) } else { (22, 12, 14) };
        let bright = TextStyle { height: letters, align: Align::Left, colour: palette.text };
        let faint = TextStyle { colour: palette.faint_text, ..bright };
        let widest = reports.iter().map(|report| self.ruler.text_width(&report.strategy, bright)).fold(0.0, f32::max);
        let (names, name_width) = (MARGIN + 34, widest.min(MAX_NAME_WIDTH).ceil());
        let (measures, bars) = (measures(reports), names + name_width as i32 + GAP);
        let step = (WIDTH - MARGIN + GAP - bars) / measures.len() as i32;
        let columns = || measures.iter().zip((0..).map(|column| bars + column * step));
        for (measure, left) in columns() {
            self.label(measure.heading.clone(), [left, self.top + 8], TextStyle { height: 15, ..faint });
        }
        self.top += 22;

        for (Standing { index, rank, .. }, report) in leaderboard.with_reports(reports).take(MAX_ROWS) {
            let (middle, colour) = (self.top + row / 2, if is_few { palette.series(*index) } else { palette.accent });
            self.label(rank.to_string(), [names - 12, middle], TextStyle { align: Align::Right, ..faint });
            let name = self.ruler.shortened(&report.strategy, bright, name_width);
            self.label(name, [names, middle], bright);
            for (measure, left) in columns() {
                let right = left + step - GAP;
                let track =
                    PixelRect { left, top: middle - bar / 2, right: right - VALUE_WIDTH, bottom: middle + bar / 2 };
                let interval = (measure.of)(report);
                self.bar(track, interval, measure.full, colour);
                let value = interval.map_or("-".to_owned(), |interval| (measure.label)(interval.mean));
                self.label(value, [track.right + 8, middle], if interval.is_some() { bright } else { faint });
            }
            self.top += row;
        }
        self.top += 14;
        if reports.len() > MAX_ROWS {
            self.paragraph(
                &tr!("The first {most} of {count}.", most = MAX_ROWS, count = reports.len()),
                15,
                palette.faint_text,
            );
        }
    }

    fn bar(&mut self, track: PixelRect, interval: Option<Interval>, full: f64, colour: Colour) {
        let Palette { background, edge, text, .. } = *self.palette;
        self.parts.push(Part::Box(track, 3, background.mix(edge, 0.45)));
        let Some(interval) = interval else { return };
        let x =
            |value: f64| track.left + (f64::from(track.size().width) * (value / full).clamp(0.0, 1.0)).round() as i32;
        let filled = PixelRect { right: x(interval.mean), ..track };
        self.parts.push(Part::Box(filled, 3.min(filled.size().width as i32 / 2), colour));
        if let Some((left, right)) =
            interval.range().map(|(low, high)| (x(low), x(high))).filter(|(low, high)| low < high)
        {
            let (middle, reach) = ((track.top + track.bottom) / 2, track.size().height as i32 / 4 + 1);
            let cap = |x: i32| PixelRect { left: x - 1, top: middle - reach, right: x + 1, bottom: middle + reach };
            let whisker = [PixelRect { left, top: middle - 1, right, bottom: middle + 1 }, cap(left), cap(right)];
            self.parts.extend(whisker.map(|rect| Part::Box(rect, 0, text)));
        }
    }

    /// Whiskers that overlap do not settle a comparison on the same seeds, so its result is spelt out.
    fn verdicts(&mut self, reports: &[Report], leaderboard: &Leaderboard) {
        for (report, rival, difference) in
            leaderboard.comparisons(reports).filter(|_| reports.len() <= MAX_VERDICTS + 1)
        {
            let [length, won, ..] = difference.row();
            let sentence = tr!(
                "{name} against {rival}: {verdict}.",
                name = report.strategy,
                rival = rival.strategy,
                verdict = difference.in_words()
            );
            self.paragraph(&sentence, 15, self.palette.text);
            self.paragraph(&tr!("Seed by seed: length {length}, games won {won}."), 14, self.palette.faint_text);
            self.top += 4;
        }
    }
}
