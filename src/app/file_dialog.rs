//! The system's file dialogs, which must not hold up the window.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use egui::{Button, Context, Key, TextEdit, Ui};
use rfd::{AsyncFileDialog, FileHandle};

/// A dialog that ends sooner than this with no file was never shown.
const TOO_SOON: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct FileDialog {
    /// It gives the file, and whether the dialog can have been seen.
    waiting: Option<JoinHandle<(Option<PathBuf>, bool)>>,
    is_missing: bool,
}

impl FileDialog {
    pub fn open(&mut self) {
        self.wait_for(AsyncFileDialog::new().pick_file());
    }

    fn wait_for(&mut self, dialog: impl Future<Output = Option<FileHandle>> + Send + 'static) {
        let start = Instant::now();
        let wait = move || (pollster::block_on(dialog).map(|file| file.path().into()), start.elapsed() > TOO_SOON);
        self.waiting = Some(std::thread::spawn(wait));
    }

    /// Call it every frame. It gives the path once.
    pub fn chosen(&mut self, context: &Context) -> Option<PathBuf> {
        self.waiting.as_ref().inspect(|_| context.request_repaint_after(Duration::from_millis(200)));
        let (path, was_seen) = self.waiting.take_if(|dialog| dialog.is_finished())?.join().ok()?;
        self.is_missing = path.is_none() && !was_seen;
        path
    }

    /// If the system has shown no dialog, says so, and what to do `instead`.
    pub fn excuse(&self, ui: &mut Ui, instead: &str) {
        if self.is_missing {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("This system has no file dialog (on Linux, install zenity). {instead}"),
            );
        }
    }

    /// A path, typed or browsed for, of a file that it `writes` or reads. Returns whether Enter was pressed in it.
    pub fn path_field(&mut self, ui: &mut Ui, path: &mut String, takes_focus: bool, writes: bool) -> bool {
        if let Some(chosen) = self.chosen(ui.ctx()) {
            *path = chosen.display().to_string();
        }
        let row = ui.horizontal(|ui| self.field_and_button(ui, path, takes_focus, writes));
        self.excuse(ui, "Type the path.");
        row.inner
    }

    fn field_and_button(&mut self, ui: &mut Ui, path: &mut String, takes_focus: bool, writes: bool) -> bool {
        let name = if writes { "File to write" } else { "File to open" };
        let field = ui
            .add(TextEdit::singleline(path).desired_width((ui.available_width() - 108.0).clamp(80.0, 292.0)))
            .accessible_name(name);
        takes_focus.then(|| field.request_focus());
        if ui.add_enabled(self.waiting.is_none(), Button::new("Browse…")).clicked() {
            let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
            if writes { self.wait_for(AsyncFileDialog::new().set_file_name(name).save_file()) } else { self.open() }
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

/// The button that writes to `path`. Returns whether to: Enter alone, as `submitted`, never replaces a file.
pub fn write_button(ui: &mut Ui, name: &str, path: &str, submitted: bool) -> bool {
    let exists = Path::new(path).exists();
    ui.button(if exists { "Replace the file" } else { name }).clicked() || (submitted && !exists)
}

/// A path in the working folder.
pub fn offered_path(name: &str) -> String {
    std::env::current_dir().unwrap_or_default().join(name).display().to_string()
}
