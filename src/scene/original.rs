//! The glTF file that a scene came from, for an export to add to.

use std::collections::BTreeMap;

use bytes::Bytes;

#[derive(Debug)]
pub struct Original {
    pub json: String,
    /// What its buffers hold, and the images that lie in files beside it. Each is here once.
    pub contents: Vec<Bytes>,
    /// Which of those each buffer is. One that only stands for packed views holds nothing.
    pub buffers: Vec<Option<usize>>,
    /// The same for such images, by their index.
    pub images: BTreeMap<usize, usize>,
    /// Its own index of each of the scene's nodes that it has.
    pub nodes: BTreeMap<usize, usize>,
}
