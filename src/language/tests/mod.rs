//! Every catalogue against the messages in the source, and the same facts in every language.

#[path = "../../../build/plural_rule.rs"]
mod plural_rule;
mod sources;

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    path::PathBuf,
    process::Command,
    thread,
};

use ab_glyph::{Font, FontRef};
use itertools::Itertools;
use polib::message::MessageView;
use tailchaser_common::count;
use tailchaser_grid::{Grid, Size};
use tailchaser_maze::{self as maze, GeneratorOptions, Playback, SearchOptions, program::Program};
use tailchaser_render::scene::{MONOSPACED, cjk_font_with};
use tailchaser_snake::{
    game::{Game, Outcome, Seed},
    playthrough::Playthrough,
    review::{Diagnosis, ExplainedMove, Reason},
    strategy::Catalog,
};

use self::sources::{Message, Strings};
use super::Language;

pub fn chinese() -> Language {
    "zh".parse().unwrap()
}

/// The language belongs to the whole process, so a test that changes it runs again in a process of its own.
pub fn alone(test: impl FnOnce()) {
    const MARK: &str = "TAILCHASER_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return test();
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--exact", "--include-ignored", thread::current().name().unwrap()]).env(MARK, "1");
    let output = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(output.contains("ok. 1 passed"), "{output}");
}

/// Each file in `locales`, with its messages and their translations.
fn catalogues() -> Vec<(PathBuf, BTreeMap<Message, Vec<String>>)> {
    let entry = |entry: &dyn MessageView| {
        assert!(!entry.is_fuzzy(), "{:?} is marked as fuzzy", entry.msgid());
        let forms = entry.msgstr().map_or_else(|_| entry.msgstr_plural().unwrap().clone(), |text| vec![text.into()]);
        let (context, plural) = (entry.msgctxt().map(str::to_owned), entry.msgid_plural().ok().map(str::to_owned));
        (Message { context, text: entry.msgid().to_owned(), plural }, forms)
    };
    let read = |file: PathBuf| (file.clone(), polib::po_file::parse(&file).unwrap().messages().map(entry).collect());
    sources::files("locales", "po").into_iter().map(read).collect()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}

#[test]
fn each_message_is_in_every_catalogue_with_the_same_arguments_and_no_other_is() {
    let messages = sources::messages();
    assert!(messages.len() > 2000 && catalogues().len() + 1 == Language::all().count());
    for (file, entries) in catalogues() {
        let missing = messages.iter().filter(|&message| !entries.contains_key(message));
        let mut faults = missing.map(|message| format!("it lacks {message:?}")).collect_vec();
        for (message, forms) in &entries {
            let english = message.plural.as_ref().unwrap_or(&message.text);
            let depth = |text: &str| text.starts_with("  ").then(|| text.len() - text.trim_start().len());
            let fits = |form: &String| {
                !form.is_empty() && placeholders(form) == placeholders(english) && depth(form) == depth(english)
            };
            if !messages.contains(message) {
                faults.push(format!("nothing uses {message:?}"));
            } else if forms.is_empty() || !forms.iter().all(fits) {
                faults.push(format!("{forms:?} is empty, or differs in its arguments or indent from {english:?}"));
            }
        }
        assert!(faults.is_empty(), "in {}:\n{}", file.display(), faults.join("\n"));
    }
}

#[test]
fn the_window_has_no_sentence_that_is_not_marked_for_translation() {
    let is_prose = |text: &String| match Vec::from_iter(text.split(' '))[..] {
        [first, second, ..] => first.starts_with(char::is_uppercase) && second.starts_with(char::is_lowercase),
        _ => false,
    };
    let files = ["src/app", "src/exercise", "src/lesson"].map(|folder| sources::files(folder, "rs")).concat();
    let prose: BTreeSet<String> = files.iter().flat_map(|file| Strings::of(file).unmarked).filter(is_prose).collect();
    // One is in the log, and the other inside a PNG.
    assert_eq!(Vec::from_iter(prose), ["A screenshot", "No sound: {error:#}"]);
}

#[test]
fn our_own_fonts_have_every_letter_of_every_translation() {
    let latin = [MONOSPACED, epaint_default_fonts::UBUNTU_LIGHT].map(|bytes| FontRef::try_from_slice(bytes).unwrap());
    let is_drawn = |letter| latin.iter().all(|font| font.glyph_id(letter).0 != 0) || cjk_font_with(letter).is_some();
    for (message, forms) in catalogues().into_iter().flat_map(|(_, entries)| entries) {
        let is_lacking = |&letter: &char| !message.text.contains(letter) && !letter.is_control() && !is_drawn(letter);
        assert_eq!(forms.concat().chars().filter(is_lacking).collect::<String>(), "", "in {forms:?}");
    }
}

#[test]
fn the_windows_own_fonts_have_every_symbol_in_its_source() {
    let fonts = [MONOSPACED, epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::EMOJI_ICON];
    let fonts = fonts.map(|bytes| FontRef::try_from_slice(bytes).unwrap());
    let strings = sources::files("src/app", "rs").into_iter().map(|file| Strings::of(&file));
    let texts = strings.flat_map(|file| file.marked.into_iter().map(|message| message.text).chain(file.unmarked));
    let is_lacking = |&letter: &char| !letter.is_ascii() && fonts.iter().all(|font| font.glyph_id(letter).0 == 0);
    assert_eq!(texts.collect::<String>().chars().filter(is_lacking).collect::<String>(), "");
}

#[test]
fn the_plural_rules_of_other_languages_are_worked_out() {
    let forms =
        |rule| [0, 1, 2, 5, 11, 21, 22, 112].map(|count| plural_rule::form(rule, count).unwrap()).iter().join("");
    assert_eq!(["0", "(n != 1)", "n>1"].map(forms), ["00000000", "10111111", "00111111"]);
    let russian = "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)";
    assert_eq!(forms(russian), "20122012");
    assert_eq!(["", "(n", "n ? 1", "n 1"].map(|rule| plural_rule::form(rule, 1)), [None; 4]);
}

#[test]
fn the_first_of_the_users_languages_that_we_speak_is_chosen() {
    let choice = |tags: &str| Language::first_of(tags.split(' ').map(str::to_owned)).code();
    assert_eq!(["zh-CN", "zh_CN.UTF-8", "ZH-Hans-SG", "tlh zh en"].map(choice), ["zh"; 4]);
    assert_eq!(["en-GB zh", "tlh", "", "C", "zhx"].map(choice), ["en"; 5]);
}

#[test]
fn counts_and_places_in_a_program_follow_the_language() {
    alone(|| {
        chinese().speak();
        assert_eq!([0, 1, 1200].map(count::moves), ["0 步", "1 步", "1,200 步"]);
        assert_eq!([tr!("max"), tr!("speed" => "max")], ["最多", "最快"]);
        let line = |cause| Program::of_text("蛇.py", b"").line_named_in(cause);
        assert_eq!(["蛇.py 第 4 行：KeyError", "我的蛇.py 第 4 行：KeyError"].map(line), [Some(4), None]);
    });
}

/// The reason for every move of some games, why each was lost, and every step of every solver.
fn sentences() -> Vec<String> {
    let mut all = Vec::new();
    for (entry, side) in Catalog::default().entries().iter().cartesian_product([6, 9]) {
        let game = Game::new(&Grid::open(Size::clamped(side, side)), Seed(side.into())).unwrap();
        let mut game = Playthrough::recorded(game, entry.clone());
        while game.outcome() == Outcome::Unfinished && game.position().moves() < 1500 {
            if let Some((decision, explanation)) = game.plan().unwrap().zip(game.explain()) {
                let reason = Reason::of(game.position(), &ExplainedMove { decision, explanation });
                all.extend([reason.headline, reason.detail]);
            }
            game.play_until(game.position().moves() + 1).unwrap();
        }
        let replay = game.replay().unwrap();
        if let Some(diagnosis) = Diagnosis::of(replay) {
            let position = replay.position_at(diagnosis.moves());
            all.extend([diagnosis.headline(&position), diagnosis.detail(&position), diagnosis.outlook()]);
        }
    }
    let mazes = maze::Catalog::default();
    let options = GeneratorOptions {
        loop_percent: 30,
        terrain_percent: 30,
        ..GeneratorOptions::new(Size::clamped(11, 11), Seed(1))
    };
    let maze = mazes.generator("prim").unwrap().generate(options).unwrap();
    for solver in mazes.solvers() {
        let mut search = Playback::new(&maze, solver, SearchOptions::default());
        for step in 0..=search.step_count() {
            search.seek(step);
            all.push(search.sentence());
        }
    }
    all
}

#[test]
fn reasons_reviews_and_steps_have_the_same_numbers_in_chinese_and_no_english() {
    alone(|| {
        let english = sentences();
        chinese().speak();
        let numbers = |text: &str| {
            text.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse::<u32>).sorted().collect_vec()
        };
        assert!(english.iter().unique().count() > 1000);
        for (english, chinese) in english.iter().zip_eq(sentences()) {
            assert_eq!(numbers(english), numbers(&chinese), "{english}\n{chinese}");
            let words = chinese.split(|letter: char| !letter.is_ascii_alphabetic());
            assert_eq!(words.filter(|word| word.len() > 1 && *word != "planner").join(" "), "", "{chinese}");
        }
    });
}
