//! The kinds of file that can be written.

use std::path::Path;

use crate::diagnostic::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Apng,
    Mp4,
    Webm,
    Mov,
    Png,
    PngSequence,
    Glb,
    Gltf,
    Vrma,
    X3d,
    Wrl,
    Bvh,
    Json,
    Csv,
    Vtt,
    Srt,
}

impl Format {
    /// Each with its extension, and what it is for.
    pub const ALL: [(Self, &str, &str); 17] = [
        (Self::Gif, "gif", "GIF, for slides and chat"),
        (Self::Apng, "apng", "Animated PNG, for web pages"),
        (Self::Mp4, "mp4", "MP4 video (needs ffmpeg)"),
        (Self::Webm, "webm", "WebM video (needs ffmpeg)"),
        (Self::Mov, "mov", "ProRes 4444 video (needs ffmpeg)"),
        (Self::Png, "png", "PNG still"),
        (Self::PngSequence, "png", "Numbered PNG frames"),
        (Self::Glb, "glb", "glTF binary, for Blender and games"),
        (Self::Gltf, "gltf", "glTF text"),
        (Self::Vrma, "vrma", "VRM animation, for any avatar"),
        (Self::X3d, "x3d", "X3D"),
        (Self::Wrl, "wrl", "VRML97"),
        (Self::Bvh, "bvh", "BVH motion"),
        (Self::Json, "json", "Landmarks as JSON"),
        (Self::Csv, "csv", "Landmarks as CSV"),
        (Self::Vtt, "vtt", "WebVTT captions"),
        (Self::Srt, "srt", "SubRip captions"),
    ];

    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match Self::named(&extension).map_err(|error| Error::at(path.display(), error))? {
            Self::Png if Numbering::of(path).is_some() => Ok(Self::PngSequence),
            format => Ok(format),
        }
    }

    pub fn named(extension: &str) -> Result<Self> {
        let extension = extension.trim_start_matches('.');
        let found = Self::ALL.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(extension));
        found.map(|&(format, ..)| format).ok_or_else(|| {
            let mut known = Self::ALL.map(|(_, known, _)| format!(".{known}")).to_vec();
            known.dedup();
            let fault =
                if extension.is_empty() { "no extension".into() } else { format!("unknown extension .{extension}") };
            Error::new(format!("{fault}; the known ones are {}", known.join(" ")))
        })
    }

    pub fn extension(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn is_picture(self) -> bool {
        self == Self::Png || self.is_film()
    }

    /// Whether it is a picture that moves.
    pub fn is_film(self) -> bool {
        matches!(self, Self::Gif | Self::Apng | Self::Mp4 | Self::Webm | Self::Mov | Self::PngSequence)
    }

    /// Whether it holds a skeleton and its motion.
    pub fn is_skeletal(self) -> bool {
        matches!(self, Self::Glb | Self::Gltf | Self::Vrma | Self::X3d | Self::Wrl | Self::Bvh)
    }
}

/// A file name with a place for a frame's number, as in `f%04d.png`.
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "a build that cannot draw only refuses such a name"))]
pub struct Numbering {
    before: String,
    digits: usize,
    after: String,
}

impl Numbering {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.parse().ok().filter(|&digits| digits <= 12)? };
            Some(Self { before: name[..at].into(), digits, after: after.into() })
        })
    }

    #[cfg(feature = "render")]
    pub fn name(&self, frame: usize) -> String {
        format!("{}{frame:0digits$}{}", self.before, self.after, digits = self.digits)
    }
}
