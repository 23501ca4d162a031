//! The window in Chinese. Each test has a process to itself.

use std::{collections::BTreeSet, fs};

use bevy_egui::egui::{Shape, epaint::ClippedShape};
use egui_kittest::kittest::NodeT;
use itertools::Itertools;
use tailchaser_maze as maze;
use tailchaser_snake::strategy::Catalog;

use super::{
    launch, links,
    sweep::{SCREENS, faults_in, showing},
    window::Window,
};
use crate::{
    app::{core::settings::Settings, platform::Platform, ui::line_breaks},
    exercise::COURSE,
    language::{
        Language,
        tests::{alone, chinese},
    },
    launch::Launch,
    lesson::LessonId,
};

/// Keys, formats and other names that Chinese writes in Latin letters too.
const NAMES: &str = "AI BFS DFS Dijkstra Python Tailchaser CSV JSON GIF PNG MP WebM py TODO None Ctrl Shift Enter \
                     Escape Esc Home End PageUp PageDown WASD";

/// The words on show that are no such name, and not in the code that the screen is about.
fn english_in(window: &Window) -> Vec<String> {
    let (strategies, mazes) = (Catalog::default(), maze::Catalog::default());
    let names = strategies.entries().iter().map(|one| one.name()).chain(mazes.solvers().iter().map(|one| one.name()));
    let names = names.chain(mazes.generators().iter().map(|one| one.name())).chain([NAMES]).join(" ");
    let code = window.resource::<crate::app::editor::Editor>().draft().map_or("", |draft| draft.code());
    let words = |text: &str| text.split(|letter: char| !letter.is_ascii_alphabetic()).map(str::to_owned).collect_vec();
    let code_lines = code.lines().map(|line| line.split('#').next().unwrap());
    let known: BTreeSet<String> = code_lines.chain([&*names]).flat_map(words).collect();
    let painted = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    });
    let labels = window.controls().into_iter().filter_map(|control| control.accesskit_node().label());
    // egui gives this to screen readers, for the cross of a dialog.
    let labels = labels.filter(|label| label != "Close window");
    let is_english = |text: &String| words(text).iter().any(|word| word.len() > 1 && !known.contains(word));
    painted.chain(labels).filter(is_english).map(|text| format!("{text:?} is English")).collect()
}

/// The settings show it.
fn name_folder(window: &mut Window) {
    window.world().resource_mut::<Settings>().preferences.capture_folder = Some("图片".to_owned());
}

fn bad_breaks_in(window: &Window) -> Vec<String> {
    let bad = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) if !text.galley.job.keep_trailing_whitespace => {
            line_breaks::better_break(&text.galley).map(|_| text.galley.text())
        }
        _ => None,
    });
    bad.map(|text| format!("{text:?} breaks where Chinese does not")).collect()
}

fn sweep(is_handheld: bool, sizes: &[[u16; 2]]) {
    chinese().speak();
    let lessons = LessonId::all().map(|lesson| format!("#lesson={}", lesson.name()));
    let links = lessons.chain(COURSE.iter().map(|exercise| format!("#exercise={}", exercise.name))).collect_vec();
    let others = [
        ("records", "#size=10&seed=1&strategy=human&speed=60&wrap&foods=3", "Up wait b"),
        ("history", "#size=10&seed=1&strategy=bfs&speed=max", "wait n F4"),
        ("export options", "#size=10&seed=1&strategy=bfs", "Ctrl+e"),
        ("a wave", "#lesson=bfs", "l Right Right Right"),
        ("generating", "#generator=wilson&size=9&seed=1&view=making&step=9", ""),
        ("presenting", "#solver=a-star&view=presenter&step=9", ""),
    ];
    let screens = SCREENS.into_iter().chain(others).chain(links.iter().map(|link| (&**link, &**link, "")));
    let mut faults = BTreeSet::new();
    for screen in screens {
        let mut window = showing(screen, is_handheld);
        name_folder(&mut window);
        for &size in sizes {
            window.resize(size, 1.0);
            let cut = faults_in(&window.output().shapes, window.ctx.viewport_rect());
            let found = [cut, english_in(&window), bad_breaks_in(&window)].concat();
            faults.extend(found.iter().map(|fault| format!("{} at {size:?}: {fault}", screen.0)));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.iter().join("\n"));
}

#[test]
fn no_screen_of_a_laptop_has_english_cut_text_or_a_bad_break() {
    alone(|| sweep(false, &[[1366, 768], [1024, 640], [1920, 1080]]));
}

#[test]
fn no_screen_of_a_phone_has_english_cut_text_or_a_bad_break() {
    alone(|| sweep(true, &[[390, 844], [320, 568], [360, 740], [844, 390]]));
}

#[test]
fn those_checks_see_english_and_the_breaks_that_egui_makes() {
    assert!(english_in(&showing(SCREENS[0], false)).iter().any(|fault| fault.contains("Can you fill the board?")));

    let breaks = |mends: bool| {
        let mut harness = egui_kittest::Harness::builder().with_size([70.0, 300.0]).build_ui(move |ui| {
            ui.label("一二三四，五六");
            mends.then(|| line_breaks::mend(ui.ctx()));
        });
        harness.ctx.set_fonts(crate::app::ui::fonts::with_chinese(tailchaser_render::scene::cjk_font().unwrap()));
        harness.run_steps(2);
        let rows = harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.rows.iter().map(|row| row.text()).collect_vec()),
            _ => None,
        });
        rows.unwrap()
    };
    assert_eq!([false, true].map(breaks), [["一二三四", "，五六"], ["一二三", "四，五六"]]);
}

#[test]
fn a_link_or_a_flag_comes_before_the_settings_and_those_before_the_system() {
    alone(|| {
        let folder = tempfile::tempdir().unwrap();
        let open = |language| Window::in_folder(folder.path(), Launch { language, ..launch("bfs", "8x8", 1) });
        let mut window = open(None);
        window.world().resource_mut::<Platform>().language = chinese();
        window.wait(2);
        assert!(window.shows("设置"));
        window.follow("#language=en");
        assert!(window.shows("Settings") && window.game().player().name() == "bfs");
        window.follow("#language=zh-CN&lesson=bfs");
        assert!(window.shows("什么是广度优先搜索"));
        window.follow("#language=tlh&size=9");
        assert!(window.notices().contains("en, zh"), "{}", window.notices());
        assert_eq!(window.resource::<Settings>().preferences.language, None);

        window.press("F2");
        window.click("语言");
        window.click("简体中文");
        window.finish_jobs();
        assert!(fs::read_to_string(folder.path().join("settings.toml")).unwrap().contains("\nlanguage = \"zh\"\n"));
        drop(window);
        assert!(open(Some(Language::default())).shows("Settings"));
        assert!(open(None).shows("设置"));
    });
}

#[test]
fn a_change_of_language_rewords_all_that_is_on_show_but_keeps_what_the_user_wrote() {
    alone(|| {
        for screen in SCREENS {
            Language::default().speak();
            let mut window = showing(screen, false);
            name_folder(&mut window);
            window.wait(3);
            window.follow("#language=zh");
            window.finish_jobs();
            window.wait(3);
            assert_eq!(english_in(&window), [""; 0], "{}", screen.0);
        }
        let mut window = showing(("", "#language=zh&exercise=stack", ""), false);
        assert!(window.code().contains("# 栈顶"));
        window.write_code("# mine\n");
        window.follow("#language=en");
        assert!(window.code() == "# mine\n" && window.shows("Backtrack with a stack"));
    });
}

#[test]
fn code_with_chinese_in_it_is_drawn_as_the_editor_lays_it_out() {
    let mut window = showing(("", "#exercise=stack", ""), false);
    let code = format!("# {}\n", "一，二二，".repeat(40));
    window.write_code(&code);
    for width in (1100..1300).step_by(17) {
        window.resize([width, 844], 1.0);
        let is_code =
            |clipped: &ClippedShape| matches!(&clipped.shape, Shape::Text(text) if text.galley.text() == code);
        assert!(window.output().shapes.iter().any(is_code), "at {width}");
    }
}

#[test]
fn a_translated_starter_replaces_no_work_and_counts_as_untouched_later() {
    alone(|| {
        let folder = tempfile::tempdir().unwrap();
        let open = |link: &str| {
            let mut window = Window::in_folder(folder.path(), Launch::default());
            window.follow(link);
            window
        };
        let (mut idle, mut busy) = (open("#exercise=stack"), open("#exercise=stack"));
        idle.follow("#exercise=queue");
        busy.write_code("# mine\n");
        busy.step_and_finish_jobs();
        drop(busy);
        for link in ["#language=zh", "#exercise=stack"] {
            idle.follow(link);
            idle.step_and_finish_jobs();
        }
        drop(idle);
        assert_eq!(open("#exercise=stack").code(), "# mine\n");
        assert!(open("#exercise=queue").code().contains("# TODO: take the oldest"));
    });
}

#[test]
fn links_and_records_are_the_same_in_both_languages() {
    alone(|| {
        let stored = |language: Language| {
            let folder = tempfile::tempdir().unwrap();
            let (launch, settings) =
                (Launch { language: Some(language), ..Launch::default() }, folder.path().join("settings.toml"));
            let mut window = Window::with(launch, Some(&settings), links::keep_copied);
            window.follow("#size=3&seed=1&strategy=human&speed=60&foods=10");
            window.press("Up");
            window.wait_until(|window| window.game().position().is_over());
            window.finish_jobs();
            let records = fs::read_dir(folder.path().join("records")).unwrap().map(|file| file.unwrap());
            let records = records.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).sorted().collect_vec();
            let links = ["#lesson=trap", "#exercise=tour", "#solver=bfs&step=3", "#mode=race&size=9&seed=2"];
            (
                records,
                links.map(|link| {
                    window.follow(link);
                    links::copy(&mut window)
                }),
            )
        };
        let english = stored(Language::default());
        assert!(!english.0.is_empty() && english.1.iter().all(|link| link.starts_with("#v=1")));
        assert_eq!(stored(chinese()), english);
    });
}

#[test]
#[ignore = "needs Python"]
fn faults_of_programs_and_the_checker_are_told_in_chinese() {
    alone(|| {
        chinese().speak();
        let mut window = showing(("", "#exercise=stack", ""), false);
        window.click("检查");
        window.wait_to_show("程序从未返回过路径");
        window.follow("#exercise=tour");
        window.write_code("def move(game):\n    return input()\n");
        window.click("检查");
        window.wait_to_show("第 2 行：程序调用了 input()");
        for (code, advice) in
            [("if game：pass", "改成 ':'"), ("print(“a”)", "改成 '\"'"), ("return rihgt", "请检查拼写")]
        {
            window.write_code(&format!("def move(game):\n    {code}\n"));
            window.click("检查");
            window.wait_to_show(advice);
        }
    });
}
