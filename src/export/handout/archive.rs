//! The zip file that slides, decks and SCORM packages each are.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::diagnostic::{Error, Result};

pub struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub fn add(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let is_packed = contents.as_ref().starts_with(b"GIF8");
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.0.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method)).map_err(Error::new)?;
        self.0.write_all(contents.as_ref()).map_err(Error::new)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.0.finish().map(Cursor::into_inner).map_err(Error::new)
    }
}
