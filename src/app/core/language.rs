//! The window's language: that of a flag or a link, or else of the settings, or else of the system.

use bevy::prelude::*;

use super::{frame::FrameSystems, notices::Notices, settings::Settings};
use crate::{
    app::platform::{self, Platform},
    language::Language,
};

/// By a link. Like a flag, it leaves no trace in the settings.
#[derive(Event, Clone, Copy)]
pub struct AskForLanguage(pub Language);

/// In the settings. `None` is the system's.
#[derive(Event, Clone, Copy)]
pub struct ChooseLanguage(pub Option<Language>);

/// Whoever keeps words from one frame to the next is to make them again.
#[derive(Event, Clone, Copy)]
pub struct LanguageChanged;

#[derive(Resource)]
struct Asked(Option<Language>);

pub fn plugin(app: &mut App) {
    app.add_observer(|link: On<AskForLanguage>, mut asked: ResMut<Asked>, mut commands: Commands| {
        asked.0 = Some(link.0);
        commands.run_system_cached(follow);
    });
    app.add_observer(|chosen: On<ChooseLanguage>, mut asked: ResMut<Asked>, mut settings: ResMut<Settings>| {
        (asked.0, settings.preferences.language) = (None, chosen.0.map(|language| language.code().to_owned()));
    });
    app.add_observer(|_: On<LanguageChanged>, mut notices: ResMut<Notices>| notices.clear());
    app.add_systems(Update, follow.in_set(FrameSystems::Show));
}

/// Before any plugin has put anything into words.
pub fn begin(app: &mut App, flag: Option<Language>, settings: &Settings, platform: &Platform) {
    speak(wanted(flag, settings, platform));
    app.insert_resource(Asked(flag));
}

fn wanted(asked: Option<Language>, settings: &Settings, platform: &Platform) -> Language {
    asked.or_else(|| settings.preferences.language.as_ref()?.parse().ok()).unwrap_or(platform.language)
}

fn speak(language: Language) {
    language.speak();
    platform::declare_language(language.code());
}

fn follow(asked: Res<Asked>, settings: Res<Settings>, platform: Res<Platform>, mut commands: Commands) {
    let language = wanted(asked.0, &settings, &platform);
    if language != Language::current() {
        speak(language);
        commands.trigger(LanguageChanged);
    }
}
