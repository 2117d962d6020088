//! Follows a file's references, never out of the scene's folder.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use bytes::Bytes;
use flate2::read::GzDecoder;
use percent_encoding::percent_decode_str;

use super::ledger::{Cost, Ledger, MAX_BYTES, MAX_TEXT_BYTES, excerpt};
use crate::diagnostic::{Error, Result};
use crate::store;

/// Gives the bytes at a path, or says why not. The path is relative to the scene's folder, is parted by `/`, and
/// holds no `..`.
pub type Resolver<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A file, or the reason why a reference leads to none.
pub type Lookup = Result<Rc<File>, String>;

/// The resolver for a folder on disk.
pub fn read_under(folder: &Path, path: &str) -> Result<Vec<u8>, String> {
    let real = |path: &Path| path.canonicalize().map_err(|_| "there is no such file".to_owned());
    let (folder, path) = (real(folder)?, real(&folder.join(path))?);
    if !path.starts_with(folder) {
        return Err(OUTSIDE.into());
    }
    if !path.is_file() {
        return Err("it is not a regular file".into());
    }
    let mut bytes = Vec::new();
    // One byte too many is enough to have the scene refused.
    let read = store::open(&path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| cause.kind().to_string())
}

const OUTSIDE: &str = "it is outside the scene's folder";

pub struct File {
    /// What faults call it.
    pub name: String,
    /// From the scene's folder. Its own references start here.
    pub path: String,
    /// Unzipped.
    pub bytes: Bytes,
}

impl File {
    pub fn text(&self) -> Result<String> {
        decode(&self.bytes, &self.name)
    }
}

pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(Error::at(name, format!("is larger than the limit of {} MiB of text", MAX_TEXT_BYTES >> 20)));
    }
    store::decode(bytes, name)
}

/// Reads each file once.
pub struct Files<'a> {
    /// The scene's name, parted into its folder and the rest.
    name: (&'a str, &'a str),
    resolver: Resolver<'a>,
    pub ledger: &'a Ledger,
    seen: RefCell<HashMap<String, Lookup>>,
}

impl<'a> Files<'a> {
    pub fn new(name: &'a str, resolver: Resolver<'a>, ledger: &'a Ledger) -> Self {
        let name = name.split_at(name.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
        Self { name, resolver, ledger, seen: RefCell::default() }
    }

    pub fn root(&self, bytes: Vec<u8>) -> Result<Rc<File>> {
        let file = self.admit(bytes, self.name.1)?;
        self.seen.borrow_mut().insert(file.path.clone(), Ok(file.clone()));
        Ok(file)
    }

    /// Follows `url`, which stands at `place` in the file whose path is `from`. Only a passed limit or a damaged
    /// archive is an error.
    pub fn follow(&self, url: &str, from: &str, place: impl Display) -> Result<Lookup> {
        self.ledger.spend(Cost::Work, url.len() + from.len(), &place)?;
        let is_data = url.starts_with("data:");
        let key = match if is_data { Ok(url.to_owned()) } else { local_path(url, from) } {
            Ok(key) => key,
            Err(cause) => return Ok(Err(cause)),
        };
        if let Some(known) = self.seen.borrow().get(&key) {
            return Ok(known.clone());
        }
        self.ledger.spend(Cost::Files, usize::from(!is_data), &place)?;
        let lookup = match if is_data { embedded(url) } else { (self.resolver)(&key) } {
            Ok(bytes) => Ok(self.admit(bytes, if is_data { from } else { &key })?),
            Err(cause) => Err(cause),
        };
        self.seen.borrow_mut().insert(key, lookup.clone());
        Ok(lookup)
    }

    /// What `take` makes of the first of `urls` that it can use. If there is none, a warning says why.
    pub fn first<T>(
        &self,
        urls: &[String],
        from: &str,
        place: impl Display,
        mut take: impl FnMut(Rc<File>, &str) -> Result<Result<T, String>>,
    ) -> Result<Option<T>> {
        let mut complaint = None;
        for url in urls.iter().map(|url| url.trim()).filter(|url| !url.is_empty()) {
            match self.follow(url, from, &place)?.map_or_else(|cause| Ok(Err(cause)), |file| take(file, url))? {
                Ok(found) => return Ok(Some(found)),
                Err(cause) => _ = complaint.get_or_insert_with(|| format!("\"{}\" is skipped: {cause}", excerpt(url))),
            }
        }
        complaint.into_iter().for_each(|complaint| self.ledger.warn(&place, complaint));
        Ok(None)
    }

    fn admit(&self, mut bytes: Vec<u8>, path: &str) -> Result<Rc<File>> {
        let name = format!("{}{path}", self.name.0);
        if bytes.starts_with(&[0x1f, 0x8b]) && !store::IS_FIRST_MODULE {
            let mut unzipped = Vec::new();
            let mut stream = GzDecoder::new(&*bytes).take(self.ledger.left(Cost::Bytes) as u64 + 1);
            let outcome = stream.read_to_end(&mut unzipped);
            outcome.map_err(|cause| Error::at(&name, format!("cannot be unzipped: {cause}")))?;
            bytes = unzipped;
        }
        self.ledger.spend(Cost::Bytes, bytes.len(), &name)?;
        Ok(Rc::new(File { name, path: path.into(), bytes: bytes.into() }))
    }
}

fn local_path(url: &str, from: &str) -> Result<String, String> {
    let url = percent_decode_str(url.split(['#', '?']).next().unwrap_or_default()).decode_utf8_lossy();
    if url.contains(':') || url.starts_with(['/', '\\']) {
        return Err(if url.contains("//") { "nothing is fetched from an address" } else { OUTSIDE }.into());
    }
    if url.is_empty() {
        return Ok(from.into());
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in url.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or(OUTSIDE)?,
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// The bytes of a `data:` URL (RFC 2397).
fn embedded(url: &str) -> Result<Vec<u8>, String> {
    let (header, data) = url.split_once(',').ok_or("it has no comma before its data")?;
    let mut bytes: Vec<u8> = percent_decode_str(data).collect();
    if !header.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(bytes).map_err(|_| "it is not valid base64".into())
}
