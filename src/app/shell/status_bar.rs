//! The status bar over the stage: the mode's status, and the notices, which so never cover a board.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Align2, Area, Button, FontId, Frame, Label, Layout, Margin, Order, Panel, Rect, RichText, ScrollArea,
    Ui, UiBuilder,
};

use super::{
    side_panel::{self, SidePanel},
    window_info,
};
use crate::app::{
    board::setup::{PLAY, WatchAi},
    capture::panels::{is_capturing, progress_ui},
    core::{
        job::{self, BackgroundJob, JobLabel, WORTH_CANCELLING, WritesFile},
        notices::{Notices, Notify},
        requests::{Request, Requests},
        settings::Settings,
    },
    platform::Platform,
    ui::{
        alerts,
        slots::{self, Badge, Status, StatusButton},
        theme::rgb,
        widgets::{Fitting, badge_ui, fitted_ui, named, text_size, with_wait},
    },
};

/// It never depends on what the status bar says, so the board stays put.
const HEIGHT: f32 = 52.0;
/// A narrow status bar has this height if the window is high enough.
const TALL_HEIGHT: f32 = 80.0;
/// Over it then stands a row with the ways to elsewhere.
const WAYS_HEIGHT: f32 = 40.0;
/// Under and over the narrow width.
const MIN_HEIGHT_FOR_TALL: [f32; 2] = [310.0, 480.0];
const NARROW_WIDTH: f32 = 520.0;
/// In a narrower status bar a badge is a symbol, and the buttons stand one above the other.
const ROOMY_WIDTH: f32 = 680.0;
const MIN_WIDTH_FOR_SCORE: f32 = 420.0;
const NEWS_WIDTH: f32 = 280.0;
const MIN_HEADLINE: f32 = 12.0;

pub fn status_bar_ui(ui: &mut Ui, world: &mut World) {
    let Status { title, headline, detail, detail_for_touch, colour, badge, score, back, buttons } =
        slots::status(world);
    let detail = detail_for_touch.filter(|_| world.resource::<Platform>().is_handheld).unwrap_or(&detail);
    window_info::set_text(world, &title, &headline);
    let news = news(world);
    let score = score.filter(|_| !world.resource::<SidePanel>().is_open(world.resource()));
    let background = world.resource::<Settings>().palette().background;
    let fill = rgb(colour.map_or(background, |colour| background.mix(colour, 0.2)));

    let is_roomy = ui.available_width() >= ROOMY_WIDTH;
    let is_tall =
        !is_roomy && ui.available_height() >= MIN_HEIGHT_FOR_TALL[usize::from(ui.available_width() >= NARROW_WIDTH)];
    let height = if is_tall { TALL_HEIGHT } else { HEIGHT };
    let mut ways = Some(back);
    let (mut badge, mut score) = (badge, score);
    if let Some(back) = ways.take_if(|_| is_tall) {
        let row = Panel::top("ways").resizable(false).exact_size(WAYS_HEIGHT).show_separator_line(false);
        row.frame(Frame::new().inner_margin(Margin::symmetric(12, 3))).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ways_ui(ui, world, back);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    figures_ui(ui, world, badge.take(), score.take(), false)
                });
            });
        });
    }
    let panel = Panel::top("status").resizable(false).exact_size(height).show_separator_line(false);
    panel.frame(Frame::new().fill(fill).inner_margin(Margin::symmetric(12, 4))).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ways.into_iter().for_each(|back| ways_ui(ui, world, back));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons_ui(ui, buttons, is_tall, &mut world.resource_mut::<Requests>());
                slots::run(ui, world, progress_ui);
                slots::run(ui, world, cancel_ui);
                let beside = score.take_if(|_| ui.available_width() >= MIN_WIDTH_FOR_SCORE);
                figures_ui(ui, world, badge, beside, is_roomy);
                ui.vertical(|ui| lines_ui(ui, &headline, score, detail, news));
            });
        });
    });
    slots::run(ui, world, failures_ui);
}

/// The way back from a review and, while the tabs are folded away, the ways to playing and to watching.
fn ways_ui(ui: &mut Ui, world: &mut World, back: Option<Request>) {
    slots::run(ui, world, side_panel::open_button_ui);
    let has_tabs =
        world.resource::<SidePanel>().is_open(world.resource()) && !world.resource::<SidePanel>().is_drawer();
    let ways = [
        back.map(|back| (tr!("‹ Back"), tr!("Go back"), back)),
        (!has_tabs).then(|| (tr!("Play"), PLAY.what(), PLAY.event.into())),
        (!has_tabs).then(|| (tr!("Watch"), tr!("Watch the AI"), WatchAi(None).into())),
    ];
    for (text, name, request) in ways.into_iter().flatten() {
        let button = named(ui.add(Button::new(text).min_size(egui::vec2(0.0, 30.0))), name);
        world.resource_mut::<Requests>().send_if(button.on_hover_text(name).clicked(), request);
    }
}

fn buttons_ui(ui: &mut Ui, buttons: Vec<StatusButton>, is_stacked: bool, requests: &mut Requests) {
    let width =
        buttons.iter().map(|button| text_size(ui, button.text, FontId::proportional(14.0)).x).fold(0.0, f32::max);
    let mut button_ui = |ui: &mut Ui, button: StatusButton| {
        requests.send_if(ui.button(button.text).on_hover_text(button.tooltip).clicked(), button.request);
    };
    if !is_stacked || buttons.len() < 2 {
        return buttons.into_iter().rev().for_each(|button| button_ui(ui, button));
    }
    let size = egui::vec2(width + 2.0 * ui.spacing().button_padding.x + 1.0, ui.available_height());
    ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = (size.y - ui.spacing().item_spacing.y) / 2.0;
        buttons.into_iter().for_each(|button| button_ui(ui, button));
    });
}

fn figures_ui(ui: &mut Ui, world: &mut World, badge: Option<Badge>, score: Option<String>, is_roomy: bool) {
    if let Some(badge) = badge {
        let pill = badge_ui(ui, if is_roomy { badge.text } else { badge.symbol }, rgb(badge.colour));
        let is_clicked = named(pill, badge.text).on_hover_text(badge.meaning).clicked();
        let request = badge.request.then(Notify::News(badge.meaning.to_owned()));
        world.resource_mut::<Requests>().send_if(is_clicked, request);
    }
    let fits = |score: &String| text_size(ui, score, FontId::proportional(16.0)).x < ui.available_width();
    if let Some(score) = score.filter(fits) {
        ui.label(RichText::new(score).size(16.0));
        ui.add_space(6.0);
    }
}

/// What is left of the status bar while the stage fills the window: the drawer's button, and whatever is going on.
pub fn floating_ui(ui: &mut Ui, world: &mut World) {
    let Status { title, headline, .. } = slots::status(world);
    window_info::set_text(world, &title, &headline);
    slots::run(ui, world, failures_ui);
    let (stage, news) = (ui.available_rect_before_wrap(), news(world));
    let corner = Rect::from_min_size(stage.min, egui::Vec2::splat(slots::CORNER)).shrink(7.0);
    slots::run(&mut ui.new_child(UiBuilder::new().max_rect(corner)), world, side_panel::open_button_ui);
    let has_buttons = is_capturing(world) || world.query::<&JobLabel>().iter(world).next().is_some();
    if news.is_none() && !has_buttons {
        return;
    }
    let toast = Area::new("news".into()).anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0]).order(Order::Tooltip);
    // Mere news must not catch a swipe or a click.
    toast.interactable(has_buttons).fade_in(false).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
            ui.set_max_width(NEWS_WIDTH.min(stage.width() - 36.0));
            news.into_iter().for_each(|news| _ = ui.add(Label::new(RichText::new(news)).wrap()));
            slots::run(ui, world, progress_ui);
            slots::run(ui, world, cancel_ui);
        });
    });
}

/// What a job is doing, or else the latest news.
fn news(world: &mut World) -> Option<String> {
    let mut jobs = world.query::<(&BackgroundJob, &JobLabel)>();
    let label = jobs.iter(world).next().map(|(job, label)| with_wait(&label.0, job.age()));
    label.or_else(|| world.resource::<Notices>().news().map(str::to_owned))
}

type Cancellable = (With<JobLabel>, Without<WritesFile>);

fn cancel_ui(InMut(ui): InMut<Ui>, jobs: Query<(Entity, &BackgroundJob), Cancellable>, mut requests: ResMut<Requests>) {
    if let Some((job, _)) = jobs.iter().find(|(_, job)| job.age() >= WORTH_CANCELLING) {
        requests.send_if(ui.button(tr!("Cancel")).clicked(), job::Cancel(job));
    }
}

/// News takes the place of the detail for a while, and of the headline too if there is no room for both.
/// A score that has no room beside these lines follows the headline.
fn lines_ui(ui: &mut Ui, headline: &str, score: Option<String>, detail: &str, news: Option<String>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let visuals = ui.visuals();
    let headline = score.map_or_else(|| headline.to_owned(), |score| format!("{headline} · {score}"));
    let headline = Fitting { text: &headline, sizes: MIN_HEADLINE..=18.0, colour: visuals.text_color() };
    let (text, colour) =
        news.as_deref().map_or((detail, visuals.weak_text_color()), |news| (news, visuals.hyperlink_color));
    let is_too_long = text_size(ui, headline.text, FontId::proportional(MIN_HEADLINE)).x > ui.available_width();
    let lines = [headline, Fitting { text, sizes: 10.0..=14.0, colour }];
    let lines = &lines[usize::from(news.is_some() && is_too_long)..];
    if !fitted_ui(ui, lines) {
        ui.add(Label::new(lines[0].text).truncate());
    }
}

/// A failure is to be read whole, so the stage makes room for it.
fn failures_ui(InMut(ui): InMut<Ui>, notices: Res<Notices>, settings: Res<Settings>, mut requests: ResMut<Requests>) {
    if notices.failures().is_empty() {
        return;
    }
    let (palette, most) = (settings.palette(), ui.available_height() / 3.0);
    let frame =
        Frame::new().fill(rgb(palette.background.mix(palette.danger, 0.28))).inner_margin(Margin::symmetric(12, 5));
    Panel::top("failures").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
            for (index, notice) in notices.failures().iter().enumerate() {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if named(ui.button("×"), tr!("Dismiss")).on_hover_text(tr!("Dismiss  [ Escape ]")).clicked() {
                        requests.send(Notify::Dismiss(index));
                    }
                    ui.vertical(|ui| {
                        ui.add_space(3.0);
                        alerts::label_ui(ui, &notice.text);
                        if let Some((_, offer)) = notice.offer.as_ref().filter(|(text, _)| ui.button(*text).clicked()) {
                            requests.send(Request::from(Notify::Dismiss(index)).then(offer.clone()));
                        }
                    });
                });
            }
        });
    });
}
