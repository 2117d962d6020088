//! A glTF file's JSON and buffers, and the numbers that its accessors point at.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::rc::Rc;

use bytes::Bytes;

use super::meshopt;
use super::schema::{Root, SparsePart};
use crate::diagnostic::{Error, Result};
use crate::import::ledger::{Cost, excerpt};
use crate::import::references::{self, File, Files};
use crate::scene::Original;

const EXTENSIONS: [&str; 10] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_mtoon",
    "VRMC_vrm",
];
/// Where a file requires it, there is no geometry to read.
const DRACO: &str = "KHR_draco_mesh_compression";

pub struct Asset<'a> {
    pub root: Root,
    json: String,
    pub file: &'a File,
    pub files: &'a Files<'a>,
    /// A GLB's own binary chunk.
    chunk: Bytes,
    /// `None` for the first if it is that chunk, and for one that only stands for packed views.
    buffers: Vec<Option<Rc<File>>>,
    /// Each packed view, once it has been wanted.
    unpacked: Vec<OnceCell<Vec<u8>>>,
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
        if root.extensions_required.iter().any(|name| name == DRACO) {
            let cause = format!("needs {DRACO}, which is not supported; save it uncompressed, or with meshopt");
            return Err(Error::at(&file.name, cause));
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
        let unpacked = vec![OnceCell::new(); root.buffer_views.len()];
        Ok(Self { root, json, file, files, chunk: file.bytes.slice_ref(chunk), buffers, unpacked })
    }

    /// `placed` gives the scene's node for each of the file's.
    pub fn into_original(self, placed: &[Option<usize>]) -> Original {
        let (mut contents, mut known) = (Vec::new(), HashMap::new());
        let mut keep = |bytes: &Bytes| {
            *known.entry((bytes.as_ptr(), bytes.len())).or_insert_with(|| {
                contents.push(bytes.clone());
                contents.len() - 1
            })
        };
        let buffers = (0..self.buffers.len()).map(|buffer| self.buffer(buffer).map(&mut keep)).collect();
        // One that cannot be read keeps its address.
        let beside = |uri: &str| self.files.follow(uri, &self.file.path, "").ok()?.ok();
        let uris = self.root.images.iter().map(|image| image.uri.as_deref().filter(|uri| !uri.starts_with("data:")));
        let images = uris.enumerate().filter_map(|(index, uri)| Some((index, keep(&beside(uri?)?.bytes)))).collect();
        let nodes = placed.iter().enumerate().filter_map(|(own, node)| Some(((*node)?, own))).collect();
        Original { json: self.json, contents, buffers, images, nodes }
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

    fn buffer(&self, index: usize) -> Option<&Bytes> {
        let own = self.buffers.get(index)?.as_ref().map(|file| &file.bytes);
        own.or(Some(&self.chunk).filter(|_| index == 0))
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = self.entry(&self.root.buffer_views, "bufferViews", index)?;
        let refuse = |cause: &str| self.fault("bufferViews", index, cause);
        let part = |buffer: usize, offset: usize, length: usize| {
            self.entry(&self.buffers, "buffers", buffer)?;
            let bytes = self.buffer(buffer).and_then(|all| all.get(offset..)?.get(..length));
            bytes.ok_or_else(|| refuse("runs past the end of its buffer"))
        };
        let bytes = match (&view.extensions.meshopt, self.unpacked[index].get()) {
            (None, _) => part(view.buffer, view.byte_offset, view.byte_length)?,
            (Some(_), Some(known)) => known,
            (Some(packed), None) => {
                self.spend(Cost::Bytes, packed.count.saturating_mul(packed.byte_stride.max(4)))?;
                let bytes = part(packed.buffer, packed.byte_offset, packed.byte_length)?;
                let bytes = meshopt::unpack(packed, bytes).map_err(refuse)?;
                self.unpacked[index].get_or_init(|| bytes)
            }
        };
        Ok((bytes, view.byte_stride))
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
