//! A glTF file's JSON and buffers, and the numbers that its accessors point at.

use std::fmt::Display;
use std::rc::Rc;

use super::schema::{Root, SparsePart};
use crate::diagnostic::{Error, Result};
use crate::import::ledger::{Cost, excerpt};
use crate::import::references::{self, File, Files};

const EXTENSIONS: [&str; 4] =
    ["KHR_lights_punctual", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"];
/// Extensions without which there is no geometry to read.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub struct Asset<'a> {
    pub root: Root,
    pub file: &'a File,
    pub files: &'a Files<'a>,
    /// A GLB's own binary chunk.
    chunk: &'a [u8],
    /// `None` for a buffer that is that chunk.
    buffers: Vec<Option<Rc<File>>>,
}

/// The JSON and the binary chunk of a GLB.
fn chunks(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes.get(8..)?.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
    }
    let (json, rest) = chunk(bytes.get(12..)?)?;
    // Whatever follows the length that the header states is no part of it.
    let ends = u32::from_le_bytes(*bytes.get(8..)?.first_chunk()?) as usize == bytes.len() - rest.len();
    Some((json, if ends || rest.is_empty() { &[] } else { chunk(rest)?.0 }))
}

impl<'a> Asset<'a> {
    pub fn read(file: &'a File, files: &'a Files<'a>) -> Result<Self> {
        let (json, chunk) = match &file.bytes[..] {
            [b'g', b'l', b'T', b'F', 1, ..] => return Err(Error::at(&file.name, "is glTF 1, which is not supported")),
            bytes @ [b'g', b'l', b'T', b'F', ..] => {
                chunks(bytes).ok_or_else(|| Error::at(&file.name, "is cut short"))?
            }
            bytes => (bytes, &[][..]),
        };
        let json = references::decode(json, &file.name)?;
        files.ledger.spend(Cost::Work, json.len(), &file.name)?;
        files.ledger.spend(
            Cost::Written,
            json.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count(),
            &file.name,
        )?;
        files.ledger.spend(Cost::Work, 16 * json.bytes().filter(|&byte| byte == b',').count(), &file.name)?;
        let root: Root = serde_json::from_str(&json).map_err(|cause| {
            let message = cause.to_string();
            let brief = excerpt(message.split(" at line ").next().unwrap_or_default());
            Error::at(format!("{}:{}", file.name, cause.line()), format!("is not glTF 2: {brief}"))
        })?;
        if !root.asset.version.starts_with("2.") {
            return Err(Error::at(&file.name, "is JSON, but not glTF 2: asset.version must be 2.0"));
        }
        if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            return Err(Error::at(&file.name, format!("needs {name}, which is not supported; save it uncompressed")));
        }
        for name in root.extensions_used.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())) {
            files.ledger.warn(&file.name, format_args!("the extension {} is skipped", excerpt(name)));
        }
        let follow = |uri: &str| {
            let missing =
                |cause| Error::at(&file.name, format!("the buffer \"{}\" cannot be read: {cause}", excerpt(uri)));
            files.follow(uri, &file.path, &file.name)?.map_err(missing)
        };
        let buffers =
            root.buffers.iter().map(|buffer| buffer.uri.as_deref().map(follow).transpose()).collect::<Result<_>>()?;
        Ok(Self { root, file, files, chunk, buffers })
    }

    pub fn fault(&self, list: &str, index: usize, cause: impl Display) -> Error {
        Error::at(format!("{}: {list}[{index}]", self.file.name), cause)
    }

    pub fn warn(&self, cause: impl Display) {
        self.files.ledger.warn(&self.file.name, cause);
    }

    pub fn spend(&self, cost: Cost, amount: usize) -> Result<()> {
        self.files.ledger.spend(cost, amount, &self.file.name)
    }

    /// An entry of one of the file's lists, which is called `name`.
    pub fn entry<'b, T>(&self, list: &'b [T], name: &str, index: usize) -> Result<&'b T> {
        list.get(index).ok_or_else(|| self.fault(name, index, "is referred to, but is not there"))
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.entry(&self.root.buffer_views, "bufferViews", index)?;
        let buffer = self.entry(&self.buffers, "buffers", view.buffer)?.as_ref().map_or(self.chunk, |file| &file.bytes);
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        Ok((
            bytes.ok_or_else(|| self.fault("bufferViews", index, "runs past the end of its buffer"))?,
            view.byte_stride,
        ))
    }

    pub fn count(&self, accessor: usize) -> Result<usize> {
        Ok(self.entry(&self.root.accessors, "accessors", accessor)?.count)
    }

    /// An accessor's elements, which must be of `N` numbers.
    pub fn tuples<const N: usize, T: From<[f32; N]>>(&self, index: usize) -> Result<Vec<T>> {
        Ok(self.numbers(index, N)?.as_chunks::<N>().0.iter().map(|&tuple| tuple.into()).collect())
    }

    pub fn width(&self, accessor: usize) -> Result<usize> {
        Ok(match self.entry(&self.root.accessors, "accessors", accessor)?.kind.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        })
    }

    /// An accessor's numbers, `width` to an element. Indices are exact: the limits keep them below 2²⁴.
    pub fn numbers(&self, index: usize, width: usize) -> Result<Vec<f32>> {
        let accessor = self.entry(&self.root.accessors, "accessors", index)?;
        let refuse = |cause: &str| self.fault("accessors", index, cause);
        if self.width(index)? != width {
            return Err(refuse(&format!("must have {width} numbers to an element")));
        }
        self.spend(Cost::Work, accessor.count.saturating_mul(2 * width))?;
        let read = |part: &SparsePart, component, count, width, normalized| {
            let (bytes, stride) = self.view(part.buffer_view)?;
            let layout = Layout { component, normalized, count, width, stride };
            layout.read(bytes.get(part.byte_offset..).unwrap_or_default()).map_err(refuse)
        };
        let (component, normalized) = (accessor.component_type, accessor.normalized);
        let mut numbers = match accessor.buffer_view {
            Some(buffer_view) => {
                let whole = SparsePart { buffer_view, byte_offset: accessor.byte_offset, component_type: component };
                read(&whole, component, accessor.count, width, normalized)?
            }
            None => vec![0.0; accessor.count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let count = sparse.count.min(accessor.count);
            let elements = read(&sparse.indices, sparse.indices.component_type, count, 1, false)?;
            for (element, value) in
                elements.iter().zip(read(&sparse.values, component, count, width, normalized)?.chunks(width))
            {
                let slot = numbers.chunks_mut(width).nth(*element as usize);
                slot.ok_or_else(|| refuse("replaces an element that it does not have"))?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }
}

struct Layout {
    component: u32,
    normalized: bool,
    count: usize,
    width: usize,
    stride: Option<usize>,
}

impl Layout {
    fn read(&self, bytes: &[u8]) -> Result<Vec<f32>, &'static str> {
        type Decode = fn(&[u8]) -> f32;
        let (size, largest, decode): (usize, f32, Decode) = match self.component {
            5120 => (1, 127.0, |b| b[0].cast_signed().into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, 1.0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
            _ => return Err("has an unknown componentType"),
        };
        let (length, mut numbers) = (size * self.width, Vec::new());
        for element in 0..self.count {
            let start = element.saturating_mul(self.stride.unwrap_or(length).max(length));
            let element =
                bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or("runs past the end of its view")?;
            numbers.extend(element.chunks_exact(size).map(decode));
        }
        if self.normalized && size < 4 {
            numbers.iter_mut().for_each(|number| *number = (*number / largest).max(-1.0));
        }
        if numbers.iter().all(|number| number.is_finite()) {
            Ok(numbers)
        } else {
            Err("holds a number that is not finite")
        }
    }
}
