//! Walks the graph, and adds its grouping nodes and shapes to the scene.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::appearance::Appearances;
use super::document::Value;
use super::expansion::{Content, Graph};
use super::fields::{Fields, Unit, strings};
use super::geometry::Geometries;
use super::{humanoid, routes, surroundings};
use crate::diagnostic::Result;
use crate::import::assembly::Assembly;
use crate::import::gltf;
use crate::import::ledger::Cost;
use crate::import::references::Files;
use crate::scene::{Kind, Node, Shape, Transform};

/// A body's names are a few words. This bounds what its copies share.
const MAX_BODY_NAME: usize = 256;

pub struct Builder<'a, 'b> {
    pub graph: &'a Graph,
    files: &'a Files<'a>,
    pub assembly: &'a mut Assembly<'b>,
    pub geometries: Geometries,
    pub appearances: Appearances,
    /// For each item, the nodes that it became where it first stood.
    pub built: Vec<Option<Range<usize>>>,
    /// The item that each joint's node was made from, copies aside.
    pub joints: HashMap<usize, usize>,
    /// For each TouchSensor, the nodes whose shapes set it off.
    pub touched: HashMap<usize, Vec<usize>>,
    has_navigation: bool,
}

pub fn build(graph: &Graph, files: &Files, assembly: &mut Assembly) -> Result<()> {
    let (geometries, appearances, joints, touched, has_navigation) = Default::default();
    let built = vec![None; graph.items.len()];
    let mut builder =
        Builder { graph, files, assembly, geometries, appearances, built, joints, touched, has_navigation };
    builder.children(&graph.roots, None)?;
    routes::connect(&mut builder)
}

impl<'a> Builder<'a, '_> {
    pub fn fields(&self, item: usize) -> Option<Fields<'a>> {
        Fields::of(self.graph, item, self.files.ledger)
    }

    pub fn children(&mut self, items: &[usize], parent: Option<usize>) -> Result<()> {
        for (branch, &item) in items.iter().enumerate() {
            let (Some(fields), first) = (self.fields(item), self.assembly.scene.nodes.len()) else { continue };
            fields.spend(Cost::Work, 16)?;
            match self.built[fields.id].clone() {
                _ if fields.type_name == "TouchSensor" => self.touched.entry(fields.id).or_default().extend(parent),
                Some(nodes) => self.assembly.repeat(nodes, parent, fields.place())?,
                None => {
                    self.node(fields, parent)?;
                    self.built[fields.id] = Some(first..self.assembly.scene.nodes.len());
                }
            }
            if let Some(node) = self.assembly.scene.nodes.get_mut(first) {
                node.branch = branch as u32;
                name(node, self.graph, item);
            }
        }
        Ok(())
    }

    fn node(&mut self, fields: Fields, parent: Option<usize>) -> Result<()> {
        let held = |names: &[&str]| -> Result<Vec<usize>> {
            let lists: Result<Vec<_>> = names.iter().map(|name| fields.items(name, name)).collect();
            Ok(lists?.concat())
        };
        let children = match fields.type_name {
            "Switch" => held(&["children", "choice"])?,
            "LOD" => held(&["children", "level"])?,
            "CADFace" => held(&["children", "shape"])?,
            _ => held(&["children"])?,
        };
        let Some(kind) = self.kind(fields, children.len())? else { return Ok(()) };
        let is_leaf =
            matches!(kind, Kind::Shape(_) | Kind::Light(_) | Kind::Viewpoint(_) | Kind::Fog(_) | Kind::Background(_));
        let node = Node {
            visible: fields.truth("visible", true)? && (!matches!(kind, Kind::Light(_)) || fields.truth("on", true)?),
            line: fields.place().line,
            limits: if fields.type_name == "HAnimJoint" { humanoid::limits(fields)? } else { None },
            ..Node::new(fields.type_name, kind, parent)
        };
        let node = self.assembly.push(node, fields.place())?;
        match &fields.item().content {
            Content::Model(file) => gltf::add(file, self.files, self.assembly, Some(node)),
            _ if fields.type_name == "HAnimHumanoid" => humanoid::add(self, fields, node),
            _ if is_leaf => Ok(()),
            _ => {
                self.joints.extend((fields.type_name == "HAnimJoint").then_some((node, fields.id)));
                self.children(&children, Some(node))
            }
        }
    }

    fn kind(&mut self, fields: Fields, children: usize) -> Result<Option<Kind>> {
        Ok(Some(match fields.type_name {
            "Transform" | "CADPart" | "HAnimHumanoid" => Kind::Transform(transform(fields)?),
            "HAnimJoint" => Kind::Joint(transform(fields)?),
            "HAnimSite" => Kind::Site(transform(fields)?),
            "Group" | "StaticGroup" | "Anchor" | "Collision" | "Inline" | "HAnimSegment" | "CADAssembly"
            | "CADLayer" | "CADFace" => Kind::Group,
            "Switch" => Kind::Switch(fields.integer("whichChoice", -1)?.try_into().ok()),
            "LOD" => {
                // Past the last range that has a level, the last level stays.
                let ranges = fields.numbers("range", Unit::Length)?.into_iter().take(children.saturating_sub(1));
                Kind::Lod { center: fields.vector("center", Unit::Length, Vec3::ZERO)?, ranges: ranges.collect() }
            }
            "Billboard" => Kind::Billboard { axis: fields.vector("axisOfRotation", Unit::Plain, Vec3::Y)? },
            "Shape" => return self.shape(fields),
            "NavigationInfo" => {
                if !fields.item().borrowed && !std::mem::replace(&mut self.has_navigation, true) {
                    self.assembly.scene.no_headlight = !fields.truth("headlight", true)?;
                }
                return Ok(None);
            }
            _ => return surroundings::read(fields),
        }))
    }

    fn shape(&mut self, fields: Fields) -> Result<Option<Kind>> {
        let scene = &mut self.assembly.scene;
        let Some(geometry) = fields.child("geometry")? else { return Ok(None) };
        let Some(mesh) = self.geometries.mesh(geometry, &mut scene.meshes)? else { return Ok(None) };
        let appearance = fields.child("appearance")?;
        let material = self.appearances.material(appearance, &scene.meshes[mesh], &mut scene.materials, self.files)?;
        Ok(Some(Kind::Shape(Shape { mesh, material, skin: None })))
    }
}

/// Names `node` after `item`, which is the instance where the node is the first of a prototype's body.
fn name(node: &mut Node, graph: &Graph, item: usize) {
    let item = &graph.items[item];
    if item.name.is_some() || !matches!(item.content, Content::Instance { .. }) {
        (node.name, node.borrowed) = (item.name.clone(), item.borrowed);
    } else if let Content::Instance { first, .. } = item.content {
        (node.name, node.borrowed) = (graph.items[first].name.clone(), graph.items[first].borrowed);
    }
    let type_name = match item.content {
        Content::Node(known) | Content::Instance { standard_form: Some(known), .. } => known.name,
        _ => return,
    };
    match (type_name, &node.kind) {
        ("HAnimJoint", &Kind::Transform(transform)) => node.kind = Kind::Joint(transform),
        ("HAnimSite", &Kind::Transform(transform)) => node.kind = Kind::Site(transform),
        _ => {}
    }
    if type_name.starts_with("HAnim")
        && let Some(field) = item.fields.iter().rfind(|field| &*field.name == "name")
        && let Value::Text(text) = &field.value
        && text.len() <= MAX_BODY_NAME
    {
        node.body_name = strings(text).first().map(|name| name.trim()).filter(|name| !name.is_empty()).map(Arc::from);
    }
}

fn transform(fields: Fields) -> Result<Transform> {
    Ok(Transform {
        translation: fields.vector("translation", Unit::Length, Vec3::ZERO)?,
        rotation: fields.rotation("rotation")?,
        scale: fields.vector("scale", Unit::Plain, Vec3::ONE)?,
        scale_orientation: fields.rotation("scaleOrientation")?,
        center: fields.vector("center", Unit::Length, Vec3::ZERO)?,
    })
}
