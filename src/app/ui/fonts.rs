//! The embedded fonts, and finding another for any letter on screen that would otherwise show as a box.

use std::collections::HashSet;

use bevy::prelude::{Component, Resource, World};
use bevy_egui::egui::{
    Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, LayerId, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use tailchaser_render::scene::{MONOSPACED, cjk_font, is_cjk};

use crate::app::{
    core::{job::BackgroundJob, requests::Request},
    platform::{FoundFont, HAS_FOLDERS, fonts},
    tasks,
};

/// Each stays in memory, and may take 20 MB.
const MAX_SEARCHES: usize = 12;

#[derive(Resource, Default)]
pub struct SearchedLetters {
    /// Those that a font has been looked for.
    letters: HashSet<char>,
    has_chinese_font: bool,
}

#[derive(Component)]
struct FindsFont;

/// egui's usual fonts, less its emoji, which would be a twentieth of the site's download.
pub fn embedded() -> FontDefinitions {
    let symbols =
        FontData::from_static(epaint_default_fonts::EMOJI_ICON).tweak(FontTweak { scale: 0.9, ..FontTweak::default() });
    let text = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    let fonts = [("text", text), ("symbols", symbols), ("code", FontData::from_static(MONOSPACED))];
    let families =
        [(FontFamily::Proportional, ["text", "symbols", "code"]), (FontFamily::Monospace, ["code", "text", "symbols"])];
    FontDefinitions {
        font_data: fonts.map(|(name, data)| (name.to_owned(), data.into())).into(),
        families: families.map(|(family, names)| (family, names.map(str::to_owned).into())).into(),
    }
}

/// The font for Chinese goes before that for symbols, which has a heavy `？` and `（` of its own. It goes after
/// that for code, because its own `▶` is tiny. So is its `✖`, which is why we write `🗙`.
pub fn with_chinese(bytes: &'static [u8]) -> FontDefinitions {
    let mut fonts = embedded();
    fonts.font_data.insert("chinese".to_owned(), FontData::from_static(bytes).into());
    for names in fonts.families.values_mut() {
        names.retain(|name| name != "symbols");
        names.extend(["chinese", "symbols"].map(str::to_owned));
    }
    fonts
}

/// To be called once everything is painted.
pub fn find_missing(context: &Context, world: &mut World) {
    let (letters, is_searching) = (unusual_letters(context), world.query::<&FindsFont>().iter(world).next().is_some());
    let mut searched = world.resource_mut::<SearchedLetters>();
    if !searched.has_chinese_font
        && letters.iter().copied().any(is_cjk)
        && let Some(bytes) = cjk_font()
    {
        context.set_fonts(with_chinese(bytes));
        context.request_discard("fonts");
        // That drops any font that has been found.
        *searched = SearchedLetters { letters: HashSet::new(), has_chinese_font: true };
        return;
    }
    if is_searching || searched.letters.len() >= MAX_SEARCHES {
        return;
    }
    // The site has only the font for Chinese to look in.
    let may_be_found = |letter: char| HAS_FOLDERS || (is_cjk(letter) && !searched.has_chinese_font);
    let is_missing = |&letter: &char| {
        may_be_found(letter) && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))
    };
    let new = letters.into_iter().filter(is_missing).find(|letter| !searched.letters.contains(letter));
    let Some(letter) = new else { return };
    searched.letters.insert(letter);
    let context = context.clone();
    let job = BackgroundJob::start(tr!("Cannot look for a font"), async move || {
        let found = tasks::FIND_FONT.run(letter.into()).await?;
        if let Some(FoundFont { name, bytes, index }) = found.and_then(fonts::receive) {
            let data = FontData { index, ..FontData::from_owned(bytes) };
            let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = [FontFamily::Proportional, FontFamily::Monospace].map(last);
            context.add_font(FontInsert::new(&name, data, families.into()));
        }
        Ok(Request::NOTHING)
    });
    world.spawn((job, FindsFont));
}

pub(super) fn painted_layers(context: &Context) -> Vec<LayerId> {
    context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect())
}

fn unusual_letters(context: &Context) -> Vec<char> {
    let layers = painted_layers(context);
    context.graphics(|painted| {
        let shapes = layers.iter().filter_map(|&layer| painted.get(layer)).flat_map(|list| list.all_entries());
        let texts = shapes
            .filter_map(|clipped| if let Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None });
        texts.flat_map(str::chars).filter(|letter| !letter.is_ascii() && letter.is_alphanumeric()).collect()
    })
}
