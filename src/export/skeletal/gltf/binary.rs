//! A glTF file's one buffer.

use std::io::{self, Write};

use base64::Engine;
use bytemuck::Pod;
use serde_json::{Value, json};

use crate::export::skeletal::tracks::Track;

pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;
pub const ARRAY_BUFFER: u32 = 34962;
pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The file's one buffer, and what points into it.
#[derive(Default)]
pub struct Binary {
    pub bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
    /// The buffers after it, which hold nothing and only stand for packed views.
    pub stand_ins: Vec<Value>,
}

impl Binary {
    /// Returns the accessor's index. Every element here is a multiple of four bytes, so all stay aligned.
    pub fn add<T: Pod>(&mut self, items: &[T], kind: &str, component: u32, target: Option<u32>) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.accessors.push(
            json!({ "bufferView": self.views.len(), "componentType": component, "count": items.len(), "type": kind }),
        );
        self.views.push(view);
        self.bytes.extend_from_slice(bytes);
        self.accessors.len() - 1
    }

    pub fn bound(&mut self, accessor: usize, least: &[f32], most: &[f32]) {
        self.accessors[accessor]["min"] = least.into();
        self.accessors[accessor]["max"] = most.into();
    }

    pub fn sampler<T: Pod>(&mut self, track: &Track<T>, kind: &str) -> Value {
        let input = self.add(&track.times, "SCALAR", FLOAT, None);
        self.bound(input, &track.times[..1], &track.times[track.times.len() - 1..]);
        json!({ "input": input, "output": self.add(&track.values, kind, FLOAT, None), "interpolation": "LINEAR" })
    }

    /// Writes the `document` with this as its one buffer.
    pub fn finish(self, mut document: Value, as_glb: bool, out: &mut dyn Write) -> io::Result<()> {
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = self.views.into();
        document["buffers"] = [json!({ "byteLength": self.bytes.len() })].into_iter().chain(self.stand_ins).collect();
        if as_glb {
            return write_glb(&document, &self.bytes, out);
        }
        let encoded = base64::engine::general_purpose::STANDARD.encode(&self.bytes);
        document["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{encoded}").into();
        Ok(serde_json::to_writer(out, &document)?)
    }
}

fn write_glb(document: &Value, binary: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut text = serde_json::to_vec(document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| {
        u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| io::Error::other("a .glb file cannot pass 4 GiB"))
    };
    out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), length(28 + text.len() + binary.len())?].concat())?;
    for (kind, chunk) in [(b"JSON", &text[..]), (b"BIN\0", binary)] {
        out.write_all(&[length(chunk.len())?, *kind].concat())?;
        out.write_all(chunk)?;
    }
    Ok(())
}
