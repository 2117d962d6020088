//! Small versioned records, as JSON to store, or packed into text for a link or a message.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostic::{Error, Result};

/// Bytes of JSON that a packed record may hold.
const MAX_UNPACKED: usize = 1 << 20;

/// Where a packed record goes, which decides its two signs beside letters and digits.
#[derive(Clone, Copy)]
pub enum Carrier {
    Link,
    /// Chat programs take `_` for italics, and drop it.
    Message,
}

impl Carrier {
    fn base64(self) -> GeneralPurpose {
        match self {
            Self::Link => URL_SAFE_NO_PAD,
            Self::Message => STANDARD_NO_PAD,
        }
    }
}

pub trait Versioned: Serialize + DeserializeOwned {
    const FORMAT: &str;
    const VERSION: u64;

    /// With its format and its version.
    fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Headed<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            contents: T,
        }
        serde_json::to_string(&Headed { format: Self::FORMAT, version: Self::VERSION, contents: self })
            .unwrap_or_default()
    }

    /// `name` stands for the `text` in faults.
    fn from_json(text: &str, name: &str) -> Result<Self> {
        let document = super::json::parse(text, name, Self::FORMAT, Self::VERSION)?;
        serde_json::from_value(document.into()).map_err(|cause| Error::at(name, format!("is damaged: {cause}")))
    }

    /// Its version, a dot, and its JSON in zlib and base64. That is no secret. zlib's checksum shows any damage.
    fn packed(&self, carrier: Carrier) -> String {
        let bytes = deflate::compress_to_vec_zlib(&serde_json::to_vec(self).unwrap_or_default(), 9);
        format!("{}.{}", Self::VERSION, carrier.base64().encode(bytes))
    }

    #[cfg(any(test, feature = "web"))]
    fn unpacked(packed: &str, carrier: Carrier) -> Result<Self> {
        Self::of_inflated(&Self::inflated(packed, carrier)?)
    }

    /// The JSON of a packed record. What follows a second dot is taken for the end of a sentence.
    fn inflated(packed: &str, carrier: Carrier) -> Result<Vec<u8>> {
        let mut parts = packed.split('.');
        let (version, base64) = parts.next().zip(parts.next()).ok_or_else(damaged)?;
        if version.parse::<u64>().map_err(|_| damaged())? > Self::VERSION {
            return Err(Error::new("is from a newer Fingerspell than this one"));
        }
        // zlib knows where it ends, so words that have run on after it do no harm once they make whole bytes.
        let base64 = base64.trim_end_matches('=');
        let bytes = carrier.base64().decode([base64, &"AAA"[..base64.len().wrapping_neg() % 4]].concat());
        let (bytes, whole) = (bytes.map_err(|_| damaged())?, base64.len() * 3 / 4);
        inflate::decompress_to_vec_zlib_with_limit(&bytes[..whole], MAX_UNPACKED).map_err(|cause| match cause.status {
            inflate::TINFLStatus::HasMoreOutput => Error::new("unpacks to more than the limit of 1 MiB"),
            _ => damaged(),
        })
    }

    fn of_inflated(json: &[u8]) -> Result<Self> {
        // By way of a `Value`, as stored records come, so that the page's download has one reader for each.
        serde_json::from_slice(json).and_then(serde_json::from_value).map_err(|_| damaged())
    }
}

fn damaged() -> Error {
    Error::new("is damaged, perhaps cut short")
}
