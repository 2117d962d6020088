//! Type large enough to project, on a light or a dark background.

use egui::{Color32, Context, FontId, Frame, Stroke, TextStyle, Theme, vec2};

use crate::render::Colour;

pub fn install(context: &Context) {
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Small, 13.0), (TextStyle::Body, 16.0), (TextStyle::Button, 16.0), (TextStyle::Heading, 24.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(7.0, 7.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 28.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        // A blinking caret would keep the processor awake.
        visuals.text_cursor.blink = false;
        visuals.slider_trailing_fill = true;
        let gray = |light, dark| Color32::from_gray(if visuals.dark_mode { dark } else { light });
        let (ink, weak, button, rail, line) =
            (gray(20, 236), gray(84, 176), gray(255, 58), gray(200, 84), gray(196, 74));
        visuals.weak_text_color = Some(weak);
        visuals.widgets.noninteractive.fg_stroke.color = ink;
        visuals.widgets.noninteractive.bg_stroke.color = line;
        visuals.widgets.inactive.fg_stroke.color = ink;
        visuals.widgets.inactive.weak_bg_fill = button;
        visuals.widgets.inactive.bg_fill = rail;
        visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, line);
        visuals.selection.bg_fill =
            if visuals.dark_mode { Color32::from_rgb(38, 92, 176) } else { Color32::from_rgb(176, 208, 255) };
        visuals.selection.stroke.color = ink;
        visuals.warn_fg_color =
            if visuals.dark_mode { Color32::from_rgb(255, 196, 96) } else { Color32::from_rgb(140, 72, 0) };
        visuals.error_fg_color =
            if visuals.dark_mode { Color32::from_rgb(255, 140, 130) } else { Color32::from_rgb(176, 24, 24) };
        for widget in [
            &mut visuals.widgets.inactive,
            &mut visuals.widgets.hovered,
            &mut visuals.widgets.active,
            &mut visuals.widgets.open,
        ] {
            widget.corner_radius = 6.into();
        }
    });
}

pub fn follow(context: &Context, background: Colour) {
    context.set_theme(if background.is_dark() { Theme::Dark } else { Theme::Light });
}

/// Panels have no fill: the hand's background is already there, and filling is slow in software.
pub fn panel() -> Frame {
    Frame::NONE.inner_margin(12)
}

pub fn bar() -> Frame {
    Frame::NONE.inner_margin(egui::Margin::symmetric(12, 6))
}

/// Says how a job went.
pub fn outcome(ui: &mut egui::Ui, outcome: &Result<String, impl ToString>) {
    _ = match outcome {
        Ok(message) => ui.label(message),
        Err(error) => ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
    };
}
