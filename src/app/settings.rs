//! What the user has chosen, in every part of the window.

use crate::export::ExportOptions;
use crate::render::{Appearance, Camera, View};
use crate::spell::Style;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub style: Style,
    pub appearance: Appearance,
    pub view: View,
    /// Set once the user has moved the camera from the view's own.
    pub camera: Option<Camera>,
    pub caption: bool,
}

impl Settings {
    pub fn new(style: Style, options: &ExportOptions) -> Self {
        Self {
            style,
            appearance: options.appearance,
            view: options.view,
            camera: options.camera,
            caption: options.caption,
        }
    }

    pub fn camera(&self) -> Camera {
        self.camera.unwrap_or(self.view.camera(self.style.hand))
    }

    /// The options that give an export this view.
    pub fn camera_options(&self) -> String {
        format!("{}--camera={}", if self.view == View::Mirror { "--view mirror " } else { "" }, self.camera())
    }

    /// `options`, with the picture as the window has it.
    pub fn applied_to(&self, options: &ExportOptions) -> ExportOptions {
        ExportOptions {
            appearance: self.appearance,
            view: self.view,
            camera: self.camera,
            caption: self.caption,
            ..options.clone()
        }
    }
}
