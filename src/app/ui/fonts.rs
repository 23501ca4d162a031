//! The embedded fonts, and finding another for any letter on screen that would otherwise show as a box.

use std::collections::HashSet;

use bevy::prelude::{Component, Resource, World};
use bevy_egui::egui::{
    Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, LayerId, Shape,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use tailchaser_render::scene::{MONOSPACED, cjk_font};

use crate::app::{
    core::{job::BackgroundJob, requests::Request},
    platform::{FoundFont, HAS_FOLDERS, fonts},
    tasks,
};

/// Each stays in memory, and may take 20 MB.
const MAX_SEARCHES: usize = 12;

/// The letters that a font has been looked for.
#[derive(Resource, Default)]
pub struct SearchedLetters(HashSet<char>);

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
    // On the site it is at hand only if the page's language needs it.
    let chinese = cjk_font().map(|bytes| ("chinese", FontData::from_static(bytes)));
    let last = chinese.as_ref().map(|&(name, _)| name);
    FontDefinitions {
        font_data: fonts.into_iter().chain(chinese).map(|(name, data)| (name.to_owned(), data.into())).collect(),
        families: families
            .map(|(family, names)| (family, names.into_iter().chain(last).map(str::to_owned).collect()))
            .into(),
    }
}

/// To be called once everything is painted.
pub fn find_missing(context: &Context, world: &mut World) {
    if world.resource::<SearchedLetters>().0.len() >= MAX_SEARCHES
        || world.query::<&FindsFont>().iter(world).next().is_some()
    {
        return;
    }
    let letters = unusual_letters(context);
    // The site has only the font for Chinese to look in.
    let may_be_found = |letter: char| HAS_FOLDERS || ('\u{2e80}'..='\u{ffef}').contains(&letter);
    let is_missing = |letter: &char| {
        may_be_found(*letter) && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), *letter))
    };
    let mut searched = world.resource_mut::<SearchedLetters>();
    let Some(letter) = letters.into_iter().filter(is_missing).find(|&letter| searched.0.insert(letter)) else { return };
    let context = context.clone();
    let job = BackgroundJob::start(tr!("Cannot look for a font"), async move || {
        if let Some(FoundFont { name, bytes, index }) = tasks::FIND_FONT.run(letter.into()).await?.inspect(fonts::share)
        {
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
