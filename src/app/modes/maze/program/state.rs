//! A user's solver in Maze mode, and its trace, which is kept in step with its file and with the maze.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use tailchaser_maze::{
    Maze,
    program::{Expect, Input, Launcher, Marks, Program, Trace, TracePlayback, TraceView},
};

use crate::{
    app::{
        core::{
            job::{Job, JobProgress},
            requests::Request,
        },
        modes::maze::document::Document,
        tasks,
    },
    launch::MazeProgram,
};

pub struct UserProgram {
    pub file: Program,
    pub name: String,
    pub source: Vec<String>,
    /// There is none until the user has agreed to run it.
    pub launcher: Option<Launcher>,
    /// Asks how to read the maze in its file, for someone who wants only that.
    pub maze_question: Option<Request>,
    pub input: Input,
    pub view: TraceView,
    /// Whether the lineup's solvers search beside it.
    pub has_company: bool,
    /// Of the file as it is now.
    pub marks: Option<(Expect, Marks)>,
    /// Whether it defines `solve`, once a run has shown that.
    pub has_solve: Option<bool>,
    /// The script's maze, which is on show in place of the editor's. It stays while the script runs again.
    pub own_maze: Option<Maze>,
    /// Where to go on from, in lines run, once the same trace has been read anew.
    pub resume_at: Option<usize>,
    /// Whether the next trace is to be played, as it is unless an edit of the maze caused it.
    pub plays_next: bool,
    /// It changes with the trace and with the view.
    pub version: u64,
    run: Run,
}

#[derive(Default)]
enum Run {
    #[default]
    Due,
    /// With the editor's revision. Dropping it ends the process.
    Running(u64, Job<Trace>, JobProgress),
    Done(u64, Result<Arc<Trace>>),
}

impl UserProgram {
    pub fn new(file: Program) -> Self {
        Self {
            name: Launcher::name_of(&file),
            source: Trace::source_of(&file),
            file,
            launcher: None,
            maze_question: None,
            input: Input::Own,
            view: TraceView::default(),
            has_company: false,
            marks: None,
            has_solve: None,
            own_maze: None,
            resume_at: None,
            plays_next: true,
            version: 0,
            run: Run::Due,
        }
    }

    pub fn launched(MazeProgram { launcher, input, view, has_company }: MazeProgram) -> Self {
        Self { input, view, has_company, launcher: Some(launcher.clone()), ..Self::new(launcher.program) }
    }

    /// Takes the file as it has been saved.
    pub fn reload(&mut self, file: Program) {
        (self.source, self.marks) = (Trace::source_of(&file), None);
        self.launcher.iter_mut().for_each(|launcher| launcher.program = file.clone());
        self.file = file;
        self.run_again(self.input);
    }

    pub fn run_again(&mut self, input: Input) {
        self.own_maze.take_if(|_| input == Input::Ours);
        (self.input, self.plays_next) = (input, true);
        self.forget_trace();
    }

    fn forget_trace(&mut self) {
        (self.run, self.resume_at) = (Run::Due, None);
        self.version += 1;
    }

    pub fn cancel(&mut self) {
        if let Run::Running(revision, ..) = self.run {
            self.run = Run::Done(revision, Err(anyhow!(tr!("it was cancelled"))));
        }
    }

    /// Forgets a run on a maze that has been edited since.
    pub fn drop_stale(&mut self, editor: &Document) {
        let (Run::Running(revision, ..) | Run::Done(revision, _)) = self.run else { return };
        if revision != editor.revision() && self.own_maze.is_none() {
            self.forget_trace();
        }
    }

    /// Starts or collects the run.
    pub fn refresh(&mut self, editor: &Document) {
        match (&mut self.run, &self.launcher) {
            (Run::Due, Some(launcher)) => {
                let (launcher, maze, input, progress) =
                    (launcher.clone(), editor.maze().clone(), self.input, JobProgress::default());
                let shared = progress.clone();
                let job = Job::start(async move || {
                    tasks::TRACE.with_python(true).run_with_progress((launcher, maze, input), &shared).await
                });
                self.run = Run::Running(editor.revision(), job, progress);
            }
            (Run::Running(revision, job, _), _) => {
                let Some(trace) = job.poll() else { return };
                let answer =
                    trace.as_ref().ok().map(Trace::answer).filter(|answer| answer.has_solve || answer.error.is_none());
                self.has_solve = answer.map(|answer| answer.has_solve).or(self.has_solve);
                self.run = Run::Done(*revision, trace.map(Arc::new));
            }
            _ => {}
        }
    }

    pub fn trace(&self) -> Option<&Arc<Trace>> {
        if let Run::Done(_, Ok(trace)) = &self.run { Some(trace) } else { None }
    }

    pub fn is_trace_of(&self, shown: &TracePlayback) -> bool {
        self.trace().is_some_and(|trace| std::ptr::eq(&**trace, shown.trace()))
    }

    pub fn failure(&self) -> Option<&anyhow::Error> {
        if let Run::Done(_, Err(error)) = &self.run { Some(error) } else { None }
    }

    /// For how long it has been running, and how many steps it has made.
    pub fn progress(&self) -> Option<(Duration, u64)> {
        if let Run::Running(_, job, progress) = &self.run { Some((job.age(), progress.done())) } else { None }
    }
}
