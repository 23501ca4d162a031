//! Making an exercise of the open draft, on the board or the maze on show.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, TextEdit, Ui};
use tailchaser_snake::strategy::Catalog;

use super::{Editor, OpenCode, control::EditorAction, dialogs::modal_ui};
use crate::{
    app::{
        core::{
            notices::Notices,
            requests::{Request, Requests},
        },
        files::links,
        ui::{
            fields::menu_ui,
            widgets::{options_ui, section_ui},
        },
    },
    exercise::{Aim, Exercise, Goal, MAX_GAMES, MAX_TASK_LETTERS, MazeGoal, PATHS, SnakeGoal},
    link::{CodeLink, Link},
};

const EXAMPLE: &str =
    msgid!("The title goes on the first line\n\nThen say what to do.\n\nHint: A hint begins like this.");

/// With the board or the maze.
#[derive(Event, Clone)]
pub struct OpenForm(pub Link);

#[derive(Event, Clone)]
struct CloseForm;

/// There while the form is open. Its text is in the draft, and so is kept.
#[derive(Resource)]
pub struct Form(Goal);

pub fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(|_: On<CloseForm>, mut commands: Commands| commands.remove_resource::<Form>());
}

fn open(asked: On<OpenForm>, mut editor: ResMut<Editor>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let (Some(draft), Some(goal)) = (editor.draft_mut(), notices.report(asked.0.goal())) else { return };
    if let Some(exercise) = draft.exercise.as_ref().filter(|_| draft.contents.task.is_empty()) {
        draft.contents.task = exercise.text.clone();
    }
    commands.insert_resource(Form(goal));
}

pub fn form_ui(
    InMut(ui): InMut<Ui>,
    mut form: If<ResMut<Form>>,
    mut editor: ResMut<Editor>,
    mut requests: ResMut<Requests>,
) {
    let (Some(draft), Form(goal)) = (editor.draft_mut(), &mut **form) else { return requests.send(CloseForm) };
    let is_closed = modal_ui(ui, tr!("Make an exercise"), 460.0, |ui| {
        let scene = match &*goal {
            Goal::Maze(goal) => goal.maze.as_ref().map_or(String::new(), |maze| tr!("{size} maze", size = maze.size())),
            Goal::Snake(goal) => tr!("{size} board, from seed {seed}", size = goal.grid.size(), seed = goal.first_seed),
        };
        ui.weak(tr!("Students start from the code in the editor, on this {scene}. Take your own answer out first."));
        let label = ui.label(tr!("Title, task and hints"));
        let task = TextEdit::multiline(&mut draft.contents.task)
            .hint_text(tr!(EXAMPLE))
            .char_limit(MAX_TASK_LETTERS)
            .desired_rows(7);
        ui.add(task.desired_width(f32::INFINITY)).labelled_by(label.id);
        section_ui(ui, tr!("Goal"));
        match goal {
            Goal::Maze(goal) => maze_goal_ui(ui, goal),
            Goal::Snake(goal) => snake_goal_ui(ui, goal),
        }
        ui.add_space(8.0);
        let link = || {
            let (text, starter) = (draft.contents.task.clone(), draft.code().to_owned());
            CodeLink::of(Arc::new(Exercise { in_course: None, text, starter, goal: goal.clone() }))
        };
        ui.horizontal_wrapped(|ui| {
            ui.add_enabled_ui(!draft.contents.task.trim().is_empty(), |ui| {
                if ui.add(Button::new(tr!("Copy its link")).selected(true)).clicked() {
                    requests.send(Request::from(CloseForm).then(links::copy(
                        Link::Code(link()),
                        tr!("this exercise").into(),
                        None,
                    )));
                }
                if ui.button(tr!("Try it as a student")).clicked() {
                    let is_own = draft.is_trusted || !draft.contents.is_foreign;
                    let trust = if is_own { EditorAction::Trust.into() } else { Request::NOTHING };
                    requests.send(Request::from(CloseForm).then(OpenCode(link(), None)).then(trust));
                }
            });
            requests.send_if(ui.button(tr!("Close")).clicked(), CloseForm);
        });
    });
    requests.send_if(is_closed, CloseForm);
}

fn maze_goal_ui(ui: &mut Ui, goal: &mut MazeGoal) {
    goal.expect = options_ui(ui, &PATHS, goal.expect).unwrap_or(goal.expect);
    ui.weak(tr!("It is checked on this maze, and on others that catch the usual mistakes."));
}

fn snake_goal_ui(ui: &mut Ui, goal: &mut SnakeGoal) {
    let floor = goal.grid.floor().count() as u32;
    let aims = [Aim::Length(floor / 3), Aim::Match("scout".to_owned()), Aim::Fill];
    let chosen = aims.iter().position(|aim| std::mem::discriminant(aim) == std::mem::discriminant(&goal.aim));
    let options = [
        (msgid!("A mean length"), Some(0)),
        (msgid!("Match a strategy"), Some(1)),
        (msgid!("Fill the board"), Some(2)),
    ];
    if let Some(index) = options_ui(ui, &options, chosen).flatten() {
        goal.aim = aims[index].clone();
    }
    ui.horizontal(|ui| {
        match &mut goal.aim {
            Aim::Length(length) => {
                _ = ui.add(DragValue::new(length).range(3..=floor).prefix(tr!("before a length" => "at least ")))
            }
            Aim::Match(name) => {
                menu_ui(ui, tr!("Strategy to match"), &name.clone(), 130.0, |ui| {
                    for entry in Catalog::default().entries() {
                        ui.selectable_value(name, entry.name().to_owned(), entry.name());
                    }
                });
            }
            Aim::Fill => {}
        }
        ui.add(
            DragValue::new(&mut goal.games)
                .range(1..=MAX_GAMES)
                .prefix(tr!("before a number of games" => "in "))
                .suffix(tr!("after a number" => " games")),
        );
    });
}
