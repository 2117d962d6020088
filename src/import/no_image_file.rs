//! Stands in for the texture decoders in a build that has none.

use std::fmt::Display;
use std::sync::Arc;

use super::ledger::Ledger;
use crate::diagnostic::Result;
use crate::scene::Image;

pub fn decode(_: &[u8], _: &Ledger, _: impl Display) -> Result<Result<Arc<Image>, String>> {
    Ok(Err("textures are decoded only with the feature \"render\"".into()))
}
