//! Programs that have been handed in: one opens in the editor, and several give a table of marks.

use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, Label, ProgressBar, RichText, Ui};
use tailchaser_common::{files, spreadsheet};
use tailchaser_maze::program::{Expect, Launcher, Program};

use super::{Editor, OpenCode, control, dialogs::modal_ui};
use crate::{
    app::{
        core::{
            Launched,
            job::{self, BackgroundJob, JobProgress},
            notices::Notify,
            requests::{Request, Requests},
            settings::Settings,
        },
        files::{programs::ProgramsArrived, save},
        platform::{
            HAS_SANDBOX,
            file_choice::{DialogOptions, DialogPurpose},
            python,
        },
        tasks::{self, writing::Contents},
        ui::{focus, theme::rgb, widgets::options_ui},
    },
    exercise::{Exercise, Fault, Goal, MazeGoal, PATHS, Subject, Verdict},
    link::CodeLink,
};

/// The last table of marks.
#[derive(Resource)]
pub struct Marking {
    exercise: Option<Arc<Exercise>>,
    /// For solvers that have no exercise.
    expect: Expect,
    rows: Vec<Row>,
    is_shown: bool,
}

struct Row {
    program: Program,
    verdict: Option<Verdict>,
}

#[derive(Event, Clone)]
pub enum MarkingAction {
    Show,
    Hide,
    Start,
    Stop,
    Expect(Expect),
    /// This program has its verdict, and the next one is due.
    Marked(Program, Box<Verdict>),
    Open(usize),
    Save,
}

#[derive(Component)]
pub struct Marks;

pub fn plugin(app: &mut App) {
    app.add_observer(receive).add_observer(act);
}

fn code_of(program: &Program) -> String {
    files::text(program.source()).into_owned()
}

fn opening(program: &Program, exercise: Option<Arc<Exercise>>) -> OpenCode {
    let code = code_of(program);
    let link = exercise.map_or(CodeLink::own(Subject::of(&code)), CodeLink::of);
    let name = program.path().file_name().map(|name| name.to_string_lossy().into_owned());
    OpenCode(CodeLink { program: Some(code), ..link }, name)
}

fn receive(arrived: On<ProgramsArrived>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let ProgramsArrived { programs, otherwise } = arrived.clone();
    let snakes = programs.iter().filter(|program| Subject::of(&code_of(program)) == Subject::Snake).count();
    let subject = if 2 * snakes >= programs.len() { Subject::Snake } else { Subject::Maze };
    // A class's files are for the exercise that is open, however some of them look.
    let exercise = editor.draft().filter(|draft| programs.len() > 1 || draft.subject() == subject);
    let exercise = exercise.and_then(|draft| draft.exercise.clone());
    match &programs[..] {
        // A file on the desktop is edited elsewhere, and runs again when it is saved.
        [one] if exercise.is_some() || one.is_typed() => commands.trigger(opening(one, exercise)),
        [_, _, ..] if exercise.is_some() || subject == Subject::Maze => {
            let news = tr!("{programs} to mark.", programs = plural!(programs.len(), "{n} program", "{n} programs"));
            let rows = programs.into_iter().map(|program| Row { program, verdict: None }).collect();
            commands.queue(job::cancel_all::<Marks>);
            editor.has_marks = true;
            commands.trigger(Notify::News(news));
            commands.insert_resource(Marking { exercise, expect: Expect::Any, rows, is_shown: true });
        }
        _ => commands.queue(otherwise),
    }
}

fn act(
    action: On<MarkingAction>,
    mut marking: If<ResMut<Marking>>,
    editor: Res<Editor>,
    launched: Res<Launched>,
    mut commands: Commands,
) {
    match action.clone() {
        MarkingAction::Show => marking.is_shown = true,
        MarkingAction::Hide => marking.is_shown = false,
        MarkingAction::Stop => commands.queue(job::cancel_all::<Marks>),
        MarkingAction::Expect(expect) => {
            commands.queue(job::cancel_all::<Marks>);
            marking.expect = expect;
            marking.rows.iter_mut().for_each(|row| row.verdict = None);
        }
        MarkingAction::Marked(program, verdict) => {
            // Other programs may have been dropped meanwhile, which nobody has agreed to run.
            let Some(row) = marking.rows.iter_mut().find(|row| row.program.is_same_as(&program)) else { return };
            row.verdict = Some(*verdict);
            match marking.rows.iter().all(|row| row.verdict.is_some()) {
                true => commands.trigger(Notify::News(marking.tally())),
                false => commands.trigger(MarkingAction::Start),
            }
        }
        MarkingAction::Start => {
            let Some(python) = &editor.python else {
                commands.spawn((control::find_python(launched.python.clone(), MarkingAction::Start.into()), Marks));
                return;
            };
            let Some(row) = marking.rows.iter().find(|row| row.verdict.is_none()) else {
                return;
            };
            let goal =
                marking.exercise.as_ref().map_or(Goal::Maze(MazeGoal::of(marking.expect)), |one| one.goal.clone());
            commands.spawn(mark(goal, Launcher::new(row.program.clone(), python, launched.limits)));
        }
        MarkingAction::Open(index) => {
            marking.is_shown = false;
            marking
                .rows
                .get(index)
                .into_iter()
                .for_each(|row| commands.trigger(opening(&row.program, marking.exercise.clone())));
        }
        MarkingAction::Save => {
            let purpose = DialogPurpose::Save("marks.csv".to_owned());
            let options = DialogOptions { title: tr!("Save the marks as .csv"), purpose, extensions: vec!["csv"] };
            commands.queue(save::save(options, Contents::Marks(marking.table()), |_| Request::NOTHING));
        }
    }
}

/// One program that breaks its worker must not cost the rest their marks.
fn mark(goal: Goal, launcher: Launcher) -> impl Bundle {
    let counter = JobProgress::default();
    let (progress, program) = (counter.clone(), launcher.program.clone());
    let work = async move || -> Result<Request> {
        let verdict = match tasks::CHECK.with_python(true).run_with_progress((goal, launcher), &progress).await {
            Err(error) if python::is_ready() => {
                let fault = Fault { message: tr!("It could not be checked: {error:#}"), line: None, case: None };
                Verdict { points: 0.0, score: tr!("no score").to_owned(), fault: Some(fault) }
            }
            verdict => verdict?,
        };
        Ok(MarkingAction::Marked(program, Box::new(verdict)).into())
    };
    (BackgroundJob::start(tr!("Cannot check those"), work), counter, Marks)
}

impl Marking {
    fn tally(&self) -> String {
        let marked = self.rows.iter().filter_map(|row| row.verdict.as_ref());
        tr!(
            "{count} of {total} passed",
            count = marked.clone().filter(|verdict| verdict.fault.is_none()).count(),
            total = marked.count()
        )
    }

    fn table(&self) -> Vec<Vec<String>> {
        let row = |Row { program, verdict }: &Row| {
            let mut cells = vec![spreadsheet::as_text(&Launcher::name_of(program))];
            cells.extend(verdict.as_ref().map_or_else(Default::default, |Verdict { points, fault, .. }| {
                let message = fault.as_ref().map_or(String::new(), |fault| spreadsheet::as_text(&fault.message));
                [fault.is_none().to_string(), ((100.0 * points).round() / 100.0).to_string(), message]
            }));
            cells
        };
        let header = ["program", "passed", "score", "message"].map(str::to_owned).to_vec();
        [header].into_iter().chain(self.rows.iter().map(row)).collect()
    }
}

pub fn table_ui(
    InMut(ui): InMut<Ui>,
    marking: If<Res<Marking>>,
    running: Query<(), With<Marks>>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) -> Option<()> {
    let Marking { exercise, expect, rows, is_shown: true } = &**marking else { return None };
    let (done, palette) = (rows.iter().filter(|row| row.verdict.is_some()).count(), settings.palette());
    let is_enter = focus::is_enter_free(ui.ctx());
    let is_closed = modal_ui(ui, tr!("Marks"), 760.0, |ui| {
        match exercise {
            Some(exercise) => {
                _ = ui.weak(tr!(
                    "{programs} for \"{title}\".",
                    programs = plural!(rows.len(), "{n} program", "{n} programs"),
                    title = exercise.title()
                ))
            }
            None => requests.send_any(options_ui(ui, &PATHS, *expect).map(MarkingAction::Expect)),
        }
        if !HAS_SANDBOX && done == 0 {
            ui.weak(tr!(
                "They would run with your rights, and could read and change your files. Run only code that you trust."
            ));
        }
        ui.horizontal_wrapped(|ui| {
            if !running.is_empty() {
                requests.send_if(ui.button(tr!("Stop")).clicked(), MarkingAction::Stop);
            } else if done < rows.len() {
                // Enter, from habit, must not run code with the user's rights.
                let is_asked =
                    ui.add(Button::new(tr!("Check them")).selected(true)).clicked() || (is_enter && HAS_SANDBOX);
                requests.send_if(is_asked, MarkingAction::Start);
            }
            let save = ui.add_enabled(done > 0, Button::new(tr!("Save CSV…")).selected(done == rows.len()));
            requests.send_if(save.clicked() || (is_enter && done == rows.len()), MarkingAction::Save);
            requests.send_if(ui.button(tr!("Close")).clicked(), MarkingAction::Hide);
            match python::loading_share() {
                Some(share) => _ = ui.add(ProgressBar::new(share).text(tr!("Loading Python…")).desired_width(200.0)),
                None if done > 0 => _ = ui.label(marking.tally()),
                None => {}
            }
        });
        let width = ui.available_width();
        Grid::new("marks").striped(true).num_columns(3).show(ui, |ui| {
            for (index, Row { program, verdict }) in rows.iter().enumerate() {
                ui.scope(|ui| {
                    ui.set_width(0.2 * width);
                    let name = ui
                        .add(Button::new(Launcher::name_of(program)).truncate())
                        .on_hover_text(tr!("Open it in the editor"));
                    requests.send_if(name.clicked(), MarkingAction::Open(index));
                });
                if let Some(Verdict { score, fault, .. }) = verdict {
                    let (sign, colour) =
                        if fault.is_some() { ("🗙", palette.danger) } else { ("✔", palette.success) };
                    ui.scope(|ui| {
                        ui.set_width(0.26 * width);
                        ui.add(Label::new(RichText::new(format!("{sign}  {score}")).color(rgb(colour))).wrap());
                    });
                    let message = RichText::new(fault.as_ref().map_or("", |fault| &fault.message)).size(12.5);
                    ui.add(Label::new(message).wrap());
                }
                ui.end_row();
            }
        });
    });
    requests.send_if(is_closed, MarkingAction::Hide);
    Some(())
}
