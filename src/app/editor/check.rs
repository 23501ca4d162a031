//! Checking the open draft, and showing the case that it fails.

use bevy::prelude::*;
use tailchaser_maze::program::Launcher;

use super::{Draft, Editor, ToHost};
use crate::{
    app::{
        core::{
            job::{BackgroundJob, JobProgress},
            notices::Notify,
            requests::Request,
            settings::Settings,
        },
        tasks,
    },
    exercise::{Case, Goal, Subject, Verdict},
};

/// On each job that Stop ends.
#[derive(Component)]
pub struct Checks;

#[derive(Event, Clone)]
pub struct StartCheck(pub Goal, pub Launcher);

#[derive(Event, Clone)]
struct Checked(Verdict, Launcher);

/// The words for the goal of the draft with this key.
#[derive(Event, Clone)]
struct Described(String, String);

pub fn plugin(app: &mut App) {
    app.add_observer(start).add_observer(finish).add_observer(|found: On<Described>, mut editor: ResMut<Editor>| {
        editor.find(&found.0).into_iter().for_each(|draft| draft.goal = Some(found.1.clone()));
    });
}

#[derive(Component)]
pub struct Describes;

/// A job, if the draft's goal has no words yet.
pub fn describe_goal(draft: &Draft) -> Option<impl Bundle + use<>> {
    let goal = draft.exercise.as_ref().filter(|_| draft.goal.is_none())?.goal.clone();
    let (key, counter) = (draft.key.clone(), JobProgress::default());
    let progress = counter.clone();
    let describe =
        async move || Ok(Described(key, tasks::DESCRIBE_GOAL.run_with_progress(goal, &progress).await?).into());
    Some((BackgroundJob::start(tr!("Cannot work out the goal"), describe), counter, Describes))
}

fn start(asked: On<StartCheck>, mut commands: Commands) {
    let (StartCheck(goal, launcher), counter) = (asked.clone(), JobProgress::default());
    let progress = counter.clone();
    let job = BackgroundJob::start(tr!("Cannot check that"), async move || {
        let verdict = tasks::CHECK.with_python(true).run_with_progress((goal, launcher.clone()), &progress).await?;
        Ok(Checked(verdict, launcher).into())
    });
    commands.spawn((job, counter, Checks));
}

fn finish(checked: On<Checked>, mut editor: ResMut<Editor>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let Checked(verdict, launcher) = checked.clone();
    let Some(draft) = editor.draft_mut().filter(|draft| draft.ran_as(&launcher.program)) else { return };
    let goal = draft.exercise.as_ref().map(|exercise| &exercise.goal);
    let (case, news) = match (&verdict.fault, goal) {
        (Some(fault), _) => (fault.case.clone(), tr!("Not yet: {score}.", score = verdict.score)),
        // The maze of an earlier fault may still be on show.
        (None, Some(Goal::Maze(goal))) => {
            (goal.maze.clone().map(Case::Maze), tr!("Passed: {score}.", score = verdict.score))
        }
        (None, _) => (None, tr!("Passed: {score}.", score = verdict.score)),
    };
    let has_passed = verdict.fault.is_none();
    if has_passed && goal.is_some() {
        settings.exercises_done.insert(draft.key.clone(), true);
    }
    draft.verdict = Some(verdict);
    let shown = match case {
        Some(case) => ToHost::Show(case, launcher).into(),
        // A game of its own would end in a crash, which looks like failing.
        None if has_passed && draft.subject() == Subject::Snake => ToHost::Begin.into(),
        None => Request::NOTHING,
    };
    commands.queue(shown.then(Notify::News(news)));
}
