//! A scene under construction, which pays for each thing that is added to it.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use super::ledger::{Cost, Ledger, check_depth};
use crate::diagnostic::Result;
use crate::scene::{Channel, Kind, Node, Scene, Skin, Target, Trigger};

/// Placing a skinned vertex costs about as much as parsing this many bytes.
const SKINNING_WORK: usize = 4;

pub struct Assembly<'a> {
    pub scene: Scene,
    pub ledger: &'a Ledger,
    depths: Vec<usize>,
    /// For each node, the one that it is a copy of, or itself. Animation names only these until the end.
    originals: Vec<usize>,
}

impl<'a> Assembly<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        Self { scene: Scene::default(), ledger, depths: Vec::new(), originals: Vec::new() }
    }

    pub fn push(&mut self, node: Node, place: impl Display) -> Result<usize> {
        let (index, depth) = (self.scene.nodes.len(), node.parent.map_or(0, |parent| self.depths[parent] + 1));
        check_depth(depth, &place)?;
        self.ledger.spend(Cost::Nodes, 1, &place)?;
        if let Kind::Shape(shape) = node.kind {
            let mesh = &self.scene.meshes[shape.mesh];
            self.ledger.spend(Cost::Drawn, mesh.triangles.len() + mesh.lines.len(), &place)?;
        }
        self.scene.nodes.push(node);
        self.depths.push(depth);
        self.originals.push(index);
        Ok(index)
    }

    /// Gives the shape at `node` a skin.
    pub fn bind(&mut self, node: usize, skin: Skin, place: impl Display) -> Result<()> {
        self.ledger.spend(Cost::Work, SKINNING_WORK * (skin.influences.len() + skin.joints.len()), place)?;
        if let Kind::Shape(shape) = &mut self.scene.nodes[node].kind {
            shape.skin = Some(self.scene.skins.len());
            self.scene.skins.push(skin);
        }
        Ok(())
    }

    /// Adds the subtree at `nodes` again, under `parent`. Meshes and materials are shared.
    pub fn repeat(&mut self, nodes: Range<usize>, parent: Option<usize>, place: impl Display) -> Result<()> {
        let shift = self.scene.nodes.len() - nodes.start;
        for index in nodes.clone() {
            let mut node = self.scene.nodes[index].clone();
            node.parent = if index == nodes.start { parent } else { node.parent.map(|parent| parent + shift) };
            let skin = if let Kind::Shape(shape) = &mut node.kind { shape.skin.take() } else { None };
            let copy = self.push(node, &place)?;
            self.originals[copy] = self.originals[index];
            // A skin that is used apart from its skeleton is a plain shape there.
            if let Some(mut skin) = skin.map(|skin| self.scene.skins[skin].clone()) {
                self.ledger.spend(Cost::Work, skin.joints.len(), &place)?;
                if skin.joints.iter().all(|joint| nodes.contains(joint)) {
                    skin.joints.iter_mut().for_each(|joint| *joint += shift);
                    self.bind(copy, skin, &place)?;
                }
            }
        }
        Ok(())
    }

    pub fn original(&self, node: usize) -> usize {
        self.originals[node]
    }

    /// Has whatever drives a node drive its copies too.
    pub fn finish(mut self, file: &str) -> Result<Scene> {
        let mut copies: HashMap<usize, Vec<usize>> = HashMap::new();
        for (node, &original) in self.originals.iter().enumerate().filter(|(node, original)| node != *original) {
            copies.entry(original).or_default().push(node);
        }
        let with_copies = |node: usize| {
            let copies = copies.get(&node).map_or(&[][..], Vec::as_slice);
            self.ledger.spend(Cost::Expanded, copies.len(), file).map(|()| copies.iter().copied().chain([node]))
        };
        let animation = &mut self.scene.animation;
        for channel in std::mem::take(&mut animation.channels) {
            let Target::Node(node, property) = channel.target else {
                animation.channels.push(channel);
                continue;
            };
            let retarget = |node| Channel { target: Target::Node(node, property), ..channel };
            animation.channels.extend(with_copies(node)?.map(retarget));
        }
        for trigger in std::mem::take(&mut animation.triggers) {
            animation.triggers.extend(with_copies(trigger.node)?.map(|node| Trigger { node, ..trigger }));
        }
        self.scene.warnings = self.ledger.take_warnings();
        Ok(self.scene)
    }
}
