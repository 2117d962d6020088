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

    /// What follows a second dot is taken for the end of a sentence.
    fn unpacked(packed: &str, carrier: Carrier) -> Result<Self> {
        let damaged = || Error::new("is damaged, perhaps cut short");
        let [version, base64, ..] = packed.split('.').collect::<Vec<_>>()[..] else { return Err(damaged()) };
        if version.parse::<u64>().map_err(|_| damaged())? > Self::VERSION {
            return Err(Error::new("is from a newer Fingerspell than this one"));
        }
        let bytes = carrier.base64().decode(base64.trim_end_matches('=')).map_err(|_| damaged())?;
        let json = inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED).map_err(|_| damaged())?;
        // By way of a `Value`, as stored records come, so that the page's download has one reader for each.
        serde_json::from_slice(&json).and_then(serde_json::from_value).map_err(|_| damaged())
    }
}
