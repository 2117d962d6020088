//! The system's file dialogs, which must not hold up the window.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Button, Context, Key, TextEdit, Ui};
use rfd::{AsyncFileDialog, FileHandle};

#[derive(Default)]
pub struct FileDialog(Option<JoinHandle<Option<PathBuf>>>);

impl FileDialog {
    pub fn open(&mut self) {
        self.wait_for(AsyncFileDialog::new().pick_file());
    }

    fn wait_for(&mut self, dialog: impl Future<Output = Option<FileHandle>> + Send + 'static) {
        self.0 = Some(std::thread::spawn(move || pollster::block_on(dialog).map(|file| file.path().into())));
    }

    /// Call it every frame. It gives the path once.
    pub fn chosen(&mut self, context: &Context) -> Option<PathBuf> {
        self.0.as_ref().inspect(|_| context.request_repaint_after(Duration::from_millis(200)));
        self.0.take_if(|dialog| dialog.is_finished())?.join().ok()?
    }

    /// A path, typed or browsed for, of a file that it `writes` or reads. Returns whether Enter was pressed in it.
    pub fn path_field(&mut self, ui: &mut Ui, path: &mut String, takes_focus: bool, writes: bool) -> bool {
        if let Some(chosen) = self.chosen(ui.ctx()) {
            *path = chosen.display().to_string();
        }
        let name = if writes { "File to write" } else { "File to open" };
        let field = ui.add(TextEdit::singleline(path).desired_width(292.0)).accessible_name(name);
        takes_focus.then(|| field.request_focus());
        if ui.add_enabled(self.0.is_none(), Button::new("Browse…")).clicked() {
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
