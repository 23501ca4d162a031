//! Every screen at every size, looking for text that cannot be read and controls that cannot be reached.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Key, Shape, epaint::ClippedShape};
use egui_kittest::kittest::NodeT;
use tailchaser_snake::game::Seed;

use super::{layout::Reached, window::Window};
use crate::{
    app::{core::settings::Settings, modes::play},
    language::Language,
    launch::Launch,
};

/// Each with its link, and the keys that then lead to it.
pub(super) const SCREENS: [(&str, &str, &str); 17] = [
    ("welcome", "", ""),
    ("watching", "#size=20&seed=1&strategy=scout&speed=1", "Space"),
    ("a lost game", "#size=6&seed=1&strategy=bfs&speed=max", "wait"),
    ("a review", "#size=6&seed=1&strategy=bfs&speed=max", "wait e wait"),
    ("a snake lesson", "#lesson=trap", "Up"),
    ("play", "#size=17x15&seed=1&strategy=human", ""),
    ("the end card", "#size=17x15&seed=1&strategy=human&speed=60", "Up wait"),
    ("a maze", "#generator=prim&size=15x11&seed=1&solver=a-star&terrain=30&step=30", ""),
    ("three lanes", "#generator=prim&size=15x11&seed=1&solver=bfs,dijkstra,a-star&step=20", ""),
    ("predicting", "#solver=bfs&view=predict&step=5", "Right"),
    ("a maze lesson", "#lesson=dijkstra", ""),
    ("a race", "#mode=race&size=10&seed=1&strategy=human,planner,scout,bfs", ""),
    ("a race's results", "#mode=race&size=10&seed=1&strategy=human,planner&goal=25&speed=60", "Up wait wait"),
    ("a benchmark", "#mode=benchmark&size=6&games=3&strategy=bfs,planner", "Space wait"),
    ("an exercise", "#exercise=shortest-path", ""),
    ("the settings", "#solver=bfs", "F2"),
    ("the keys", "#solver=bfs", "F1"),
];

pub(super) fn showing((_, link, keys): (&str, &str, &str), is_handheld: bool) -> Window {
    let mut window =
        Window::new(Launch { seed: Some(Seed(1)), language: Some(Language::current()), ..Launch::default() });
    window.world().resource_mut::<crate::app::platform::Platform>().is_handheld = is_handheld;
    // The theme is set again when the palette changes, and only then takes fingers into account.
    let theme = std::mem::replace(
        &mut window.world().resource_mut::<Settings>().preferences.palette,
        tailchaser_render::scene::Theme::Light,
    );
    window.step();
    window.world().resource_mut::<Settings>().preferences.palette = theme;
    if !link.is_empty() {
        window.follow(link);
    }
    for key in keys.split_whitespace() {
        match key {
            "wait" => (0..6).for_each(|_| {
                window.wait(50);
                window.finish_jobs();
                std::thread::sleep(std::time::Duration::from_millis(20));
            }),
            key => window.press(key),
        }
    }
    window
}

/// From 320x568 to 1920x1080, upright and on its side, in steps that meet no threshold of the layout twice alike.
fn sizes(is_handheld: bool) -> Vec<[u16; 2]> {
    let (widths, heights) =
        if is_handheld { (320..=1024, [568, 667, 844, 1024]) } else { (700..=1920, [600, 768, 900, 1080]) };
    let upright = widths.step_by(19).zip(heights.into_iter().cycle()).map(<[u16; 2]>::from);
    let sideways = (568..=932).step_by(26).zip([320, 360, 390, 430].into_iter().cycle()).map(<[u16; 2]>::from);
    upright.chain(sideways.filter(|_| is_handheld)).chain([[1920, 1080], [1366, 768]]).collect()
}

/// What is wrong with each text on show. A list may cut a line off at its top or foot, where it scrolls.
pub(super) fn faults_in(shapes: &[ClippedShape], screen: egui::Rect) -> Vec<String> {
    let texts = shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.angle == 0.0 => Some((text, clipped.clip_rect.intersect(screen))),
        _ => None,
    });
    let fault = |(text, clip): (&egui::epaint::TextShape, egui::Rect)| {
        let (rect, rows) = (text.visual_bounding_rect(), &text.galley.rows);
        let splits_word = rows.windows(2).any(|pair| {
            let ends = [pair[0].glyphs.last(), pair[1].glyphs.first()];
            !pair[0].ends_with_newline
                && ends.iter().all(|glyph| glyph.is_some_and(|glyph| glyph.chr.is_ascii_alphanumeric()))
        });
        let how = match () {
            () if !rect.is_positive() || !clip.y_range().intersects(rect.y_range()) => return None,
            () if text.galley.elided => "is cut short",
            () if rect.left() < clip.left() - 1.5 || rect.right() > clip.right() + 1.5 => "is clipped",
            () if splits_word => "wraps within a word",
            () => return None,
        };
        Some(format!("{:?} {how}", text.galley.text()))
    };
    texts.filter_map(fault).collect()
}

#[test]
fn the_sweep_sees_text_that_is_cut_clipped_or_split() {
    let mut harness = egui_kittest::Harness::builder().with_size([70.0, 300.0]).build_ui(|ui| {
        ui.label("fits");
        ui.add(egui::Label::new("one two three four").truncate());
        ui.add(egui::Label::new("incomprehensibilities").wrap());
        ui.add(egui::Label::new("five six seven eight").extend());
    });
    harness.ctx.set_fonts(crate::app::ui::fonts::embedded());
    harness.run_steps(2);
    let faults = faults_in(&harness.output().shapes, harness.ctx.viewport_rect());
    let kinds: Vec<&str> = faults.iter().filter_map(|fault| Some(fault.rsplit_once("\" ")?.1)).collect();
    assert_eq!(kinds, ["is cut short", "wraps within a word", "is clipped"]);
}

fn sweep(is_handheld: bool) {
    let mut faults = BTreeMap::<String, Vec<[u16; 2]>>::new();
    for screen in SCREENS {
        let mut window = showing(screen, is_handheld);
        for size in sizes(is_handheld) {
            window.resize(size, 1.0);
            let found = faults_in(&window.output().shapes, window.ctx.viewport_rect());
            found.into_iter().for_each(|fault| faults.entry(format!("{}: {fault}", screen.0)).or_default().push(size));
            window.reach_all(&mut Reached::new(), &format!("{} at {size:?}", screen.0));
        }
    }
    let lines = faults
        .iter()
        .map(|(fault, sizes)| format!("{fault} at {} sizes: {:?}\n", sizes.len(), &sizes[..sizes.len().min(4)]));
    assert!(faults.is_empty(), "\n{}", lines.collect::<String>());
}

#[test]
fn no_text_is_cut_and_no_control_is_out_of_reach_on_a_phone_or_a_tablet() {
    sweep(true);
}

#[test]
fn no_text_is_cut_and_no_control_is_out_of_reach_in_a_window() {
    sweep(false);
}

#[test]
fn tab_reaches_every_control_of_every_screen() {
    for screen in SCREENS.into_iter().filter(|screen| screen.0 != "an exercise") {
        let mut window = showing(screen, false);
        window.resize([1366, 768], 1.0);
        let enabled = |window: &Window| -> Vec<_> {
            let controls = window.controls().into_iter().filter(|control| !control.accesskit_node().is_disabled());
            controls
                .map(|control| (control.accesskit_node().id(), control.accesskit_node().label(), control.is_focused()))
                .collect()
        };
        let mut unreached = enabled(&window);
        for _ in 0..unreached.len() + 40 {
            window.key_press(Key::Tab);
            window.run_steps(2);
            let now = enabled(&window);
            unreached.retain(|control| now.iter().any(|other| other.0 == control.0 && !other.2));
        }
        assert_eq!(unreached.into_iter().map(|control| control.1).collect::<Vec<_>>(), [], "{}", screen.0);
    }
}

#[test]
fn every_screen_has_one_click_to_playing_and_one_to_watching() {
    for (screen, size) in
        SCREENS[..15].iter().flat_map(|&screen| [[390, 844], [844, 390], [1366, 768]].map(|size| (screen, size)))
    {
        for labels in [["Play", "Play a game yourself"], ["Watch", "Watch the AI"], ["Watch AI"; 2]] {
            let mut window = showing(screen, size[0] < 1000);
            let is_play = window.mode() == play::MODE;
            if is_play != (labels[0] == "Watch AI") {
                continue;
            }
            window.resize(size, 1.0);
            window.click(labels[usize::from(size[0] < 1000)]);
            let is_human = window.mode() == play::MODE;
            assert_eq!(
                (is_human, window.game().player().is_human()),
                (labels[0] == "Play", is_human),
                "{} at {size:?}",
                screen.0
            );
        }
    }
}
