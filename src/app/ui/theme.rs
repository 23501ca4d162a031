//! The panels' colours, type and spacing, taken from the board's palette.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, style::ScrollStyle, vec2};
use tailchaser_render::scene::{Colour, Palette};

pub fn rgb(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of the line or lane with this number.
pub fn series_rgb(palette: &Palette, index: usize) -> Color32 {
    rgb(palette.series(index))
}

pub fn install(context: &egui::Context, palette: &Palette, is_for_fingers: bool) {
    context.set_theme(if palette.is_light() { egui::Theme::Light } else { egui::Theme::Dark });
    // The UI scale is a setting, and these keys change the speed.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        restyle(style, palette);
        style.spacing.interact_size.y = if is_for_fingers { 34.0 } else { 24.0 };
    });
}

/// Round a question or a prompt.
pub fn dialog_frame(context: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&context.global_style()).inner_margin(16).corner_radius(10)
}

fn restyle(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Heading, FontId::proportional(22.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.window_margin = egui::Margin::same(12);
    style.spacing.icon_width = 19.0;
    style.spacing.icon_width_inner = 11.0;
    style.spacing.slider_rail_height = 5.0;
    // A bar that is always there, and wide enough to catch, is how one knows that there is more.
    style.spacing.scroll =
        ScrollStyle { bar_width: 7.0, bar_inner_margin: 2.0, bar_outer_margin: 2.0, ..ScrollStyle::solid() };
    // Blended in linear light, the fade at the edge is a grey smear.
    style.spacing.scroll.fade.strength = 0.0;
    style.always_scroll_the_only_direction = true;
    style.spacing.menu_margin = egui::Margin::same(6);

    let raised = |share: f32| rgb(palette.surface.mix(palette.faint_text, share));
    let visuals = &mut style.visuals;
    // bevy_egui blends in linear light, which thins dark text on a light ground.
    if palette.is_light() {
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.55);
    }
    visuals.panel_fill = rgb(palette.surface);
    visuals.window_fill = raised(0.04);
    visuals.window_stroke = Stroke::new(1.0, raised(0.3));
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = rgb(palette.background);
    visuals.faint_bg_color = raised(0.06);
    visuals.weak_text_color = Some(rgb(palette.faint_text));
    visuals.hyperlink_color = rgb(palette.accent);
    visuals.error_fg_color = rgb(palette.danger);
    visuals.selection.bg_fill = rgb(palette.surface.mix(palette.accent, 0.42));
    visuals.selection.stroke = Stroke::new(1.0, rgb(palette.text));
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep the window from sleeping.
    visuals.text_cursor.blink = false;
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    for (widget, share) in [
        (&mut widgets.noninteractive, 0.08),
        (&mut widgets.inactive, 0.15),
        (&mut widgets.open, 0.2),
        (&mut widgets.hovered, 0.27),
        (&mut widgets.active, 0.38),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (raised(share), raised(share));
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = rgb(palette.text);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
    // The handle of a scroll bar, and the rail of a slider.
    for (widget, share) in [(&mut widgets.inactive, 0.36), (&mut widgets.hovered, 0.5), (&mut widgets.active, 0.62)] {
        widget.bg_fill = raised(share);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, raised(0.14));
}
