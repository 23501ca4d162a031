//! One piece of the user's code, with the exercise that it answers.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tailchaser_maze::program::Program;

use crate::exercise::{self, Aim, CourseExercise, Exercise, Goal, Subject, Verdict};

pub const FORMAT_VERSION: u32 = 1;
/// More would make each frame slow.
pub const MAX_CODE_BYTES: usize = 200_000;

/// What is stored of a draft, as JSON.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub version: u32,
    pub title: String,
    pub subject: Subject,
    /// A link to its exercise.
    pub exercise: Option<String>,
    /// Whether it began as someone else's code.
    pub is_foreign: bool,
    pub code: String,
    /// The text of the exercise that a teacher is making of it.
    pub task: String,
}

pub struct Draft {
    /// The name of its file.
    pub(super) key: String,
    pub(super) contents: Contents,
    /// As last handed to the storage, or taken from it.
    pub(super) sent: Contents,
    /// As the storage last had it, to this window's knowledge. It is locked while the file is read or written.
    pub(super) known: Arc<Mutex<Contents>>,
    pub(super) exercise: Option<Arc<Exercise>>,
    /// What it began as, if that is known.
    pub(super) starter: Option<String>,
    /// Whether the user has agreed to run it, since the window opened.
    pub(super) is_trusted: bool,
    /// As it was last run or checked.
    pub(super) program: Option<Program>,
    pub(super) verdict: Option<Verdict>,
    /// Its exercise's goal in words, once that has been worked out.
    pub(super) goal: Option<String>,
    pub(super) hints_shown: usize,
    /// Whether the text is to take the keys, with its cursor in the first gap or where it was.
    pub(super) wants_cursor: bool,
    pub(super) wants_focus: bool,
}

impl Draft {
    pub(super) fn new(key: String, contents: Contents, exercise: Option<Arc<Exercise>>) -> Self {
        let own_starter =
            (key == own_key(contents.subject)).then(|| exercise::translated_code(contents.subject.starter()));
        Self {
            key,
            sent: contents.clone(),
            known: Arc::new(Mutex::new(contents.clone())),
            contents,
            starter: exercise.as_ref().map(|exercise| exercise.starter.clone()).or(own_starter),
            exercise,
            is_trusted: false,
            program: None,
            verdict: None,
            goal: None,
            hints_shown: 0,
            wants_cursor: false,
            wants_focus: false,
        }
    }

    /// It is to be stored even if nobody changes it.
    pub(super) fn unstored(self) -> Self {
        let nothing = Contents { title: String::new(), ..self.contents.clone() };
        Self { known: Arc::new(Mutex::new(nothing.clone())), sent: nothing, ..self }
    }

    /// One that is being written counts as stored.
    pub(super) fn is_stored(&self) -> bool {
        self.known.try_lock().map_or(true, |known| *known == self.contents)
    }

    pub fn subject(&self) -> Subject {
        self.contents.subject
    }

    /// The stored one may be in another language.
    pub fn title(&self) -> &str {
        self.course_entry().map_or(&self.contents.title, |entry| entry.title())
    }

    /// The exercise of the course to which it is the user's own answer.
    fn course_entry(&self) -> Option<&'static CourseExercise> {
        self.exercise.as_ref()?.in_course.filter(|entry| course_key(entry) == self.key)
    }

    /// In English, if it began as a starter of ours.
    fn our_starter(&self) -> Option<&'static str> {
        let is_own = self.key == own_key(self.subject());
        self.course_entry().map(|entry| entry.starter).or(is_own.then(|| self.subject().starter()))
    }

    /// Whether it began as this code, in this language or another.
    pub(super) fn began_as(&self, code: &str) -> bool {
        self.starter.as_deref() == Some(code) || self.our_starter().is_some_and(|ours| exercise::is_starter(code, ours))
    }

    /// Puts its exercise into the current language.
    pub(super) fn translate(&mut self) {
        (self.goal, self.verdict) = (None, None);
        if let Some(exercise) = self.exercise.as_ref().and_then(|exercise| exercise.in_course?.exercise().ok()) {
            self.exercise = Some(Arc::new(exercise));
        }
        self.starter = self.our_starter().map(exercise::translated_code).or(self.starter.take());
    }

    /// Puts the code into the current language too, unless the user has written in it.
    pub(super) fn translate_untouched_code(&mut self) {
        if let Some(starter) = self.starter.clone().filter(|_| !self.is_written_in()) {
            self.contents.code = starter;
        }
    }

    pub fn code(&self) -> &str {
        &self.contents.code
    }

    pub(super) fn is_written_in(&self) -> bool {
        !self.began_as(self.code()) || !self.contents.task.is_empty()
    }

    pub fn has_exercise(&self) -> bool {
        self.exercise.is_some()
    }

    /// The strategy of ours that plays a snake's exercise as it is meant to be played.
    pub fn rival(&self) -> Option<&str> {
        let Goal::Snake(goal) = &self.exercise.as_ref()?.goal else { return None };
        match &goal.aim {
            Aim::Match(name) => Some(name),
            Aim::Fill => Some("cycle"),
            Aim::Length(_) => None,
        }
    }

    /// Whether `program` is this draft as it was last run.
    pub fn ran_as(&self, program: &Program) -> bool {
        self.program.as_ref().is_some_and(|own| own.is_same_as(program))
    }

    /// Whether the line with this index still reads as it did when the draft was run.
    pub(super) fn has_line_as_run(&self, index: usize) -> bool {
        let ran = self.program.as_ref().and_then(|program| program.source().split(|&byte| byte == b'\n').nth(index));
        ran.is_some() && ran == self.code().split('\n').nth(index).map(str::as_bytes)
    }
}

pub(super) fn course_key(entry: &CourseExercise) -> String {
    format!("exercise-{}", entry.name)
}

pub(super) fn own_key(subject: Subject) -> String {
    subject.file_name().trim_end_matches(".py").replace('_', "-")
}

/// A key that follows from these texts, by their FNV-1a hash. It names stored files, so it may never change.
pub(super) fn key_from(kind: &str, texts: &[&str]) -> String {
    let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let bytes = texts.iter().flat_map(|text| text.bytes().chain([0]));
    format!("{kind}-{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, hash))
}
