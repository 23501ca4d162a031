//! The strip over the stage: the mode's status, and the notices, which so never cover a board.

use bevy::prelude::*;
use bevy_egui::egui::{Align, FontId, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui, text::LayoutJob};

use super::{facade, fold::SidePanel, side};
use crate::app::{
    capture::panels::progress_ui,
    core::{
        job::{self, Doing, Errand, WORTH_CANCELLING, Writing},
        notices::{self, Notices},
        requests::{Request, Requests},
        settings::Settings,
    },
    platform::Platform,
    ui::{
        slots::{self, Status},
        theme::ink,
        widgets::{badge_ui, named, shrinking_label_ui, text_size, with_wait},
    },
};

/// It never depends on what the strip says, so the board stays put.
const HEIGHT: f32 = 52.0;
/// A badge or a second button gives way to the headline in less room than this.
const LEAST_WIDTH_FOR_BADGE: f32 = 600.0;
const LEAST_WIDTH_FOR_SCORE: f32 = 260.0;
const LEAST_HEADLINE: f32 = 12.0;

pub fn strip_ui(ui: &mut Ui, world: &mut World) {
    let Status { title, headline, detail, detail_for_touch, colour, badge, score, buttons } = slots::status(world);
    let detail = detail_for_touch.filter(|_| world.resource::<Platform>().is_handheld).unwrap_or(&detail);
    facade::tell(world, &title, &headline);
    let mut errands = world.query::<(&Errand, &Doing)>();
    let doing = errands.iter(world).next().map(|(errand, doing)| with_wait(&doing.0, errand.age()));
    let news = world.resource::<Notices>().news().map(str::to_owned);
    let news = doing.or(news);
    let score = score.filter(|_| !world.resource::<SidePanel>().is_open(world.resource()));
    let background = world.resource::<Settings>().palette().background;
    let fill = ink(colour.map_or(background, |colour| background.mix(colour, 0.2)));

    let panel = Panel::top("status").resizable(false).exact_size(HEIGHT).show_separator_line(false);
    panel.frame(Frame::new().fill(fill).inner_margin(Margin::symmetric(12, 5))).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            slots::run(ui, world, side::unfold_ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let most = if ui.available_width() >= LEAST_WIDTH_FOR_BADGE { buttons.len() } else { 1 };
                for button in buttons.into_iter().take(most).rev() {
                    if ui.button(button.text).on_hover_text(button.tooltip).clicked() {
                        world.resource_mut::<Requests>().send(button.request);
                    }
                }
                slots::run(ui, world, progress_ui);
                slots::run(ui, world, cancel_ui);
                if let Some(badge) = badge.filter(|_| ui.available_width() >= LEAST_WIDTH_FOR_BADGE)
                    && badge_ui(ui, badge.text, ink(badge.colour)).on_hover_text(badge.meaning).clicked()
                {
                    world.resource_mut::<Requests>().send(badge.request.then(notices::news(badge.meaning.to_owned())));
                }
                if let Some(score) = score.filter(|_| ui.available_width() >= LEAST_WIDTH_FOR_SCORE) {
                    ui.label(RichText::new(score).size(16.0));
                    ui.add_space(6.0);
                }
                ui.vertical(|ui| lines_ui(ui, &headline, detail, news));
            });
        });
    });
    slots::run(ui, world, failures_ui);
}

type Cancellable = (With<Doing>, Without<Writing>);

fn cancel_ui(InMut(ui): InMut<Ui>, errands: Query<(Entity, &Errand), Cancellable>, mut requests: ResMut<Requests>) {
    if let Some((errand, _)) = errands.iter().find(|(_, errand)| errand.age() >= WORTH_CANCELLING)
        && ui.button("Cancel").clicked()
    {
        requests.send(job::cancel(errand));
    }
}

/// News takes the place of the detail for a while, and so does a headline that needs both lines.
fn lines_ui(ui: &mut Ui, headline: &str, detail: &str, news: Option<String>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let least = text_size(ui, headline, FontId::proportional(LEAST_HEADLINE));
    if news.is_none() && least.x > ui.available_width() {
        let mut both_lines = LayoutJob::simple(
            headline.to_owned(),
            FontId::proportional(13.0),
            ui.visuals().text_color(),
            ui.available_width(),
        );
        both_lines.wrap.max_rows = 2;
        ui.add_space(4.0);
        ui.label(ui.painter().layout_job(both_lines));
        return;
    }
    shrinking_label_ui(ui, headline, 18.0, LEAST_HEADLINE);
    ui.visuals_mut().override_text_color =
        Some(if news.is_some() { ui.visuals().hyperlink_color } else { ui.visuals().weak_text_color() });
    shrinking_label_ui(ui, news.as_deref().unwrap_or(detail), 14.0, 11.0);
}

/// A failure is to be read whole, so the stage makes room for it.
fn failures_ui(InMut(ui): InMut<Ui>, notices: Res<Notices>, settings: Res<Settings>, mut requests: ResMut<Requests>) {
    if notices.failures().is_empty() {
        return;
    }
    let (palette, most) = (settings.palette(), ui.available_height() / 3.0);
    let frame =
        Frame::new().fill(ink(palette.background.mix(palette.danger, 0.28))).inner_margin(Margin::symmetric(12, 5));
    Panel::top("failures").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
            for (index, notice) in notices.failures().iter().enumerate() {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if named(ui.button("×"), "Dismiss").on_hover_text("Dismiss  [ Escape ]").clicked() {
                        requests.send(dismiss(index, false));
                    }
                    ui.vertical(|ui| {
                        ui.add_space(3.0);
                        ui.add(Label::new(RichText::new(&notice.text)).wrap());
                        if notice.offer.as_ref().is_some_and(|(text, _)| ui.button(*text).clicked()) {
                            requests.send(dismiss(index, true));
                        }
                    });
                });
            }
        });
    });
}

fn dismiss(index: usize, takes_offer: bool) -> Request {
    Request::new(move |world| {
        let offer = world.resource_mut::<Notices>().dismiss(index).and_then(|notice| notice.offer);
        if let Some((_, request)) = offer.filter(|_| takes_offer) {
            request.apply(world);
        }
    })
}
