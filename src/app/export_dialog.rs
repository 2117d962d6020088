//! Exports what the window shows, in the background.

use std::path::{Path, PathBuf};

use egui::{ComboBox, Context, DragValue, Key, Ui};

use super::background::Background;
use super::export_preview::Preview;
pub use super::export_source::{Source, Subject};
use super::file_dialog::{self, FileDialog};
use super::settings_panel::{menu, name_of};
use crate::controller::ExportRequest;
use crate::diagnostic::Result;
use crate::export::{Arm, ExportOptions, Exporter, Format, Preset, Split};
use crate::render::{CaptionStyle, Size};
use crate::store::FileNames;

#[derive(Default)]
pub struct ExportDialog {
    pub is_open: bool,
    path: String,
    /// The path that was last offered. One that the user has changed is left alone.
    offered: String,
    request: ExportRequest,
    last_format: Option<Format>,
    takes_focus: bool,
    browser: FileDialog,
    job: Background,
    preview: Preview,
}

impl ExportDialog {
    pub fn open(&mut self, text: &str) {
        if self.path == self.offered {
            let format = Format::of(Path::new(&self.path)).unwrap_or(Format::Gif);
            let name = format!("{}.{}", FileNames::default().stem_for(text), format.extension());
            self.offered = file_dialog::offered_path(&name);
            self.path = self.offered.clone();
        }
        (self.is_open, self.takes_focus) = (true, true);
    }

    /// For an animation, whose own frame rate is offered.
    pub fn open_on(&mut self, name: &str, fps: f64) {
        self.open(name);
        self.request.options.fps = fps;
    }

    pub fn show(&mut self, context: &Context, source: Source) {
        self.is_open |= self.job.poll(context);
        let mut is_open = self.is_open && !context.input(|input| input.key_pressed(Key::Escape));
        let window = egui::Window::new("Export")
            .id(egui::Id::unique(("export", matches!(source.subject, Subject::Text(..)))))
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false)
            .default_pos([16.0, 84.0]);
        window.show(context, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(400.0);
                    let is_text = matches!(source.subject, Subject::Text(..));
                    let submitted = ui.add_enabled_ui(!self.job.is_running(), |ui| self.form(ui, is_text)).inner;
                    ui.separator();
                    self.status(ui, source, submitted);
                });
                if let Some(format) = Format::of(Path::new(&self.path)).ok().filter(|format| format.is_picture()) {
                    self.preview.show(ui, source, &self.request, format);
                }
            });
        });
        self.is_open = is_open;
        if !is_open {
            // It has a renderer of its own.
            self.preview = Preview::default();
        }
    }

    /// Returns whether Enter was pressed in the file's name.
    fn form(&mut self, ui: &mut Ui, is_text: bool) -> bool {
        let format = Format::of(Path::new(&self.path)).ok();
        if std::mem::replace(&mut self.last_format, format) != format && format == Some(Format::Mov) {
            (self.request.is_transparent, self.request.options.arm) = (true, Some(Arm::Fade));
        }
        let purpose = format.map_or("Choose a format", |format| Format::ALL[format as usize].2);
        ComboBox::from_label("Format").width(300.0).height(480.0).selected_text(purpose).show_ui(ui, |ui| {
            for (choice, _, purpose) in Format::ALL {
                if ui.selectable_label(format == Some(choice), purpose).clicked() {
                    self.set_format(choice);
                }
            }
        });
        let takes_focus = std::mem::take(&mut self.takes_focus);
        let submitted = self.browser.path_field(ui, &mut self.path, takes_focus, true);
        format.inspect(|&format| self.format_options(ui, format, is_text));
        submitted
    }

    fn set_format(&mut self, format: Format) {
        const NUMBER: &str = "-%04d";
        let was_offered = self.path == self.offered;
        let stem = Path::new(&self.path).with_extension("").display().to_string().replace(NUMBER, "");
        self.path = format!("{stem}{}.{}", if format == Format::PngSequence { NUMBER } else { "" }, format.extension());
        if was_offered {
            self.offered = self.path.clone();
        }
    }

    fn format_options(&mut self, ui: &mut Ui, format: Format, is_text: bool) {
        let options = &mut self.request.options;
        if format.is_picture() {
            ui.horizontal(|ui| {
                let before = options.size;
                ui.add(DragValue::new(&mut options.size.width).range(Size::SIDES)).accessible_name("Width");
                ui.label("×");
                ui.add(DragValue::new(&mut options.size.height).range(Size::SIDES)).accessible_name("Height");
                options.margins = if options.size == before { options.margins } else { [0.0; 3] };
                ui.label("pixels");
                for preset in [Preset::Wide, Preset::Vertical] {
                    ui.button(name_of(&preset)).clicked().then(|| preset.apply(options));
                }
            });
        }
        if format != Format::Png && (format.is_picture() || matches!(format, Format::Bvh | Format::Json | Format::Csv))
        {
            ui.horizontal(|ui| {
                let rate = ui.add(DragValue::new(&mut options.fps).range(ExportOptions::FRAME_RATES).max_decimals(3));
                rate.labelled_by(ui.label("frames a second").id);
                for (name, frames) in [("23.976", 24_000.0), ("29.97", 30_000.0), ("59.94", 60_000.0)] {
                    if matches!(format, Format::Mp4 | Format::Webm | Format::Mov) && ui.small_button(name).clicked() {
                        options.fps = frames / 1001.0;
                    }
                }
            });
        }
        if format.is_picture() && format != Format::Mp4 {
            ui.checkbox(&mut self.request.is_transparent, "Transparent background");
        }
        format.is_film().then(|| ui.checkbox(&mut options.motion_blur, "Motion blur, as a camera has"));
        if format.is_picture() && is_text {
            let mut fades = options.arm.map_or(options.margins[1] > 0.0, |arm| arm == Arm::Fade);
            if ui.checkbox(&mut fades, "Fade the arm out").changed() {
                options.arm = Some(if fades { Arm::Fade } else { Arm::Whole });
            }
        }
        if format.is_film() && is_text {
            let entrance = egui::Checkbox::new(&mut self.request.has_entrance, "An entrance and an exit");
            ui.add_enabled(!self.request.without_neutral, entrance);
        }
        format.is_picture().then(|| ui.collapsing("Caption", |ui| caption(ui, &mut options.caption_style)));
        match format {
            Format::Gif | Format::Apng | Format::X3d | Format::Wrl => _ = ui.checkbox(&mut options.looping, "Repeat"),
            Format::Bvh => _ = menu(ui, "Unit", &mut options.unit),
            Format::Glb | Format::Gltf if is_text => {
                for (split, name) in [
                    (None, "One animation"),
                    (Some(Split::Lines), "One for each line"),
                    (Some(Split::Words), "One for each word"),
                    (Some(Split::Signs), "One for each sign"),
                ] {
                    ui.radio_value(&mut options.split, split, name);
                }
            }
            _ => {}
        }
        if format != Format::Png && is_text {
            ui.checkbox(&mut self.request.without_neutral, "Start and end on a sign, so that clips join");
        }
        ui.weak(if is_text {
            "The speed, manner, signer, hand, view, look and caption are the window's."
        } else {
            "The view, look and caption are the Spell page's."
        });
    }

    fn status(&mut self, ui: &mut Ui, source: Source, submitted: bool) {
        if !self.job.show(ui) && file_dialog::write_button(ui, "Export", &self.path, submitted) {
            self.start(source).unwrap_or_else(|error| self.job.refuse(error));
            ui.ctx().request_repaint();
        }
    }

    fn start(&mut self, source: Source) -> Result<()> {
        let path = PathBuf::from(&self.path);
        let (clip, options) = source.prepare(&self.request, Format::of(&path)?)?;
        let mut exporter = Exporter::new(options)?.with_gpu(source.gpu.cloned());
        let progress = exporter.progress();
        let export = move || {
            exporter
                .export(&clip, &path)
                .map(|notices| format!("Wrote {}. {}", path.display(), notices.join(" ")).trim_end().into())
        };
        self.job.start(progress, export);
        Ok(())
    }
}

fn caption(ui: &mut Ui, style: &mut CaptionStyle) {
    menu(ui, "Place", &mut style.place);
    ui.add(egui::Slider::new(&mut style.size, CaptionStyle::SIZES).max_decimals(1).text("Size"));
    ui.horizontal(|ui| {
        ui.color_edit_button_srgb(&mut style.unlit).labelled_by(ui.label("Text").id);
        ui.color_edit_button_srgb(&mut style.lit).labelled_by(ui.label("Signed letter").id);
        ui.color_edit_button_srgba_unmultiplied(&mut style.plate.0).labelled_by(ui.label("Plate").id);
    });
}
