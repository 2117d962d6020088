//! The type scale and the colours, on a light or a dark background. They are those of the page's `base.css`.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, FontData, FontFamily, FontId, Frame, Stroke, TextStyle, Theme, Ui, vec2};

use crate::render::Colour;

/// Sizes of type above the body's 16 points.
pub const LARGE: f32 = 20.0;
pub const HEADING: f32 = 25.0;
pub const DISPLAY: f32 = 31.0;

/// Each pair is an ink, and a tint to stand behind it.
#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub chosen: Color32,
    pub right: [Color32; 2],
    pub wrong: [Color32; 2],
    pub again: [Color32; 2],
}

impl Palette {
    pub fn of(ui: &Ui) -> Self {
        Self::new(ui.visuals().dark_mode)
    }

    fn new(is_dark: bool) -> Self {
        let pick = |light: u32, dark: u32| {
            let [_, red, green, blue] = if is_dark { dark } else { light }.to_be_bytes();
            Color32::from_rgb(red, green, blue)
        };
        Self {
            paper: pick(0xffffff, 0x14161b),
            accent: pick(0x1054cc, 0x8ab4ff),
            on_accent: pick(0xffffff, 0x0c1830),
            chosen: pick(0xd9e6ff, 0x24406e),
            right: [pick(0x146c2e, 0x7fdc98), pick(0xdff5e4, 0x14321f)],
            wrong: [pick(0xb01818, 0xff9a90), pick(0xfde7e5, 0x401c1c)],
            again: [pick(0x854400, 0xffc460), pick(0xfff1d4, 0x3a2c10)],
        }
    }
}

pub fn install(context: &Context) {
    let families = vec![InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest }];
    context.add_font(FontInsert::new("icons", FontData::from_static(epaint_default_fonts::EMOJI_ICON), families));
    super::fonts::install(context);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 14.0),
            (TextStyle::Body, 16.0),
            (TextStyle::Button, 16.0),
            (TextStyle::Heading, HEADING),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(7.0, 7.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 28.0;
        // A scroll bar has room of its own, so that it covers no button's edge.
        style.spacing.scroll.floating_allocated_width = style.spacing.scroll.bar_width;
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
        let palette = Palette::new(visuals.dark_mode);
        visuals.selection.bg_fill =
            if visuals.dark_mode { Color32::from_rgb(38, 92, 176) } else { Color32::from_rgb(176, 208, 255) };
        visuals.selection.stroke.color = ink;
        (visuals.warn_fg_color, visuals.error_fg_color) = (palette.again[0], palette.wrong[0]);
        visuals.faint_bg_color = gray(240, 36);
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

/// A panel beside the hand, whose picture is kept between frames.
pub fn sheet(ui: &Ui) -> Frame {
    Frame::NONE.inner_margin(16).fill(Palette::of(ui).paper)
}

/// Has the widgets grow with a window as large as a projector's. The user's own zoom holds until the size changes.
pub fn scale_to_window(context: &Context) {
    let size = context.content_rect().size() * context.zoom_factor();
    let scale = ((size.x / 1280.0).min(size.y / 720.0) * 4.0).floor().clamp(4.0, 8.0) / 4.0;
    let last = context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(egui::Id::unique("scale"), 1.0), scale));
    (scale != last).then(|| context.set_zoom_factor(scale));
}

/// Has the widgets go back to their usual size.
pub fn unscale(context: &Context) {
    let last = context.data_mut(|data| data.remove_temp::<f32>(egui::Id::unique("scale")));
    last.filter(|&scale| scale != 1.0).inspect(|_| context.set_zoom_factor(1.0));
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
