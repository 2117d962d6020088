//! X3D in its XML encoding: Transform, Group, Shape, Sphere and Material, with DEF and USE.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use roxmltree::{Document, NodeId, ParsingOptions};

use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::scene::{Kind, Material, Node, Scene, Transform};
use crate::store;

pub const MAX_BYTES: usize = 16 << 20;
const MAX_DEPTH: usize = 200;
/// Counted after USE has been expanded.
const MAX_NODES: usize = 100_000;
/// Nodes that are no part of a shape or a skeleton, and so are passed over without a warning.
const SETTINGS: [&str; 9] = [
    "WorldInfo",
    "NavigationInfo",
    "Viewpoint",
    "Background",
    "DirectionalLight",
    "MetadataSet",
    "MetadataString",
    "MetadataFloat",
    "MetadataInteger",
];

type Element<'a> = roxmltree::Node<'a, 'a>;

/// Reads `bytes`; `file` names them in faults.
pub fn read(bytes: &[u8], file: &str) -> Result<Scene> {
    let text = store::decode(bytes, file)?;
    let mut reader = Reader {
        file,
        line_starts: text.match_indices('\n').map(|(at, _)| at + 1).collect(),
        used: HashMap::new(),
        skipped: HashSet::new(),
        visits: 0,
        scene: Scene::default(),
    };
    // The parser does not bound what entities expand to.
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Error::at(reader.place_of(at), "entity declarations are not allowed"));
    }
    let start = text.len() - text.trim_start().len();
    let padded = if text[start..].starts_with("<?xml") { without_declaration(&text, start) } else { text };
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 10 * MAX_NODES as u32, ..Default::default() };
    let document = Document::parse_with_options(&padded, options)
        .map_err(|cause| Error::at(format!("{file}:{}", cause.pos().row), format!("is not X3D in XML: {cause}")))?;
    let root = document.root_element();
    let scene = root.children().find(|child| root.has_tag_name("X3D") && child.has_tag_name("Scene"));
    let scene = scene.ok_or_else(|| reader.fault(root, "expected <X3D> with a <Scene> in it"))?;
    reader.resolve_uses(scene)?;
    reader.read_children(scene, None, 0)?;
    Ok(reader.scene)
}

/// Blanks the XML declaration, which the parser refuses after a blank line. The text is already decoded.
fn without_declaration(text: &str, start: usize) -> String {
    let end = text.find("?>").map_or(start, |at| at + 2);
    let blank: String = text[..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    blank + &text[end..]
}

struct Reader<'a> {
    file: &'a str,
    line_starts: Vec<usize>,
    /// From each USE to its DEF.
    used: HashMap<NodeId, NodeId>,
    skipped: HashSet<String>,
    visits: usize,
    scene: Scene,
}

impl Reader<'_> {
    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }

    fn place_of(&self, offset: usize) -> String {
        format!("{}:{}", self.file, self.line_of(offset))
    }

    fn fault(&self, element: Element, cause: impl std::fmt::Display) -> Error {
        Error::at(self.place_of(element.range().start), cause)
    }

    /// A USE means the last DEF of that name before it.
    fn resolve_uses(&mut self, scene: Element) -> Result<()> {
        let mut defined: HashMap<&str, Element> = HashMap::new();
        for element in scene.descendants().filter(Element::is_element) {
            if let Some(name) = element.attribute("USE").map(str::trim) {
                let Some(original) = defined.get(name) else {
                    let hint = suggestion(name, defined.keys().copied());
                    return Err(self.fault(element, format!("USE \"{name}\" has no DEF before it{hint}")));
                };
                if original.range().contains(&element.range().start) {
                    return Err(self.fault(element, format!("USE \"{name}\" is inside its own DEF")));
                }
                self.used.insert(element.id(), original.id());
            } else if let Some(name) = element.attribute("DEF") {
                defined.insert(name.trim(), element);
            }
        }
        Ok(())
    }

    /// The child elements, each USE replaced by its DEF.
    fn children<'a>(&mut self, parent: Element<'a>) -> Result<Vec<Element<'a>>> {
        let original = |child: Element<'a>| self.used.get(&child.id()).and_then(|&id| child.document().get_node(id));
        let children: Vec<_> =
            parent.children().filter(Element::is_element).map(|child| original(child).unwrap_or(child)).collect();
        self.visits += children.len();
        if self.visits > MAX_NODES {
            return Err(self.fault(parent, format!("the scene passes the limit of {MAX_NODES} nodes")));
        }
        Ok(children)
    }

    fn read_children(&mut self, element: Element, parent: Option<usize>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.fault(element, format!("nodes nest deeper than the limit of {MAX_DEPTH}")));
        }
        for child in self.children(element)? {
            let kind = match child.tag_name().name() {
                "Transform" => Some(Kind::Transform(self.transform(child)?)),
                "Group" => Some(Kind::Group),
                "Shape" => self.shape(child)?,
                _ => self.skip(child),
            };
            let Some(kind) = kind else { continue };
            let has_children = !matches!(kind, Kind::Sphere { .. });
            let name = child.attribute("DEF").map(|name| name.trim().to_owned());
            self.scene.nodes.push(Node { name, parent, kind, line: self.line_of(child.range().start) });
            if has_children {
                self.read_children(child, Some(self.scene.nodes.len() - 1), depth + 1)?;
            }
        }
        Ok(())
    }

    fn skip(&mut self, element: Element) -> Option<Kind> {
        let tag = element.tag_name().name();
        if !SETTINGS.contains(&tag) && self.skipped.insert(tag.to_owned()) {
            let warning = Fault::new(self.place_of(element.range().start), format!("{tag} nodes are skipped"));
            self.scene.warnings.push(warning);
        }
        None
    }

    fn transform(&self, element: Element) -> Result<Transform> {
        let rotation = |field| self.numbers(element, field, [0.0, 0.0, 1.0, 0.0]).map(Transform::rotation_from);
        Ok(Transform {
            translation: self.numbers(element, "translation", [0.0; 3])?.into(),
            rotation: rotation("rotation")?,
            scale: self.numbers(element, "scale", [1.0; 3])?.into(),
            scale_orientation: rotation("scaleOrientation")?,
            center: self.numbers(element, "center", [0.0; 3])?.into(),
        })
    }

    fn shape(&mut self, element: Element) -> Result<Option<Kind>> {
        let (mut radius, mut material) = (None, Material::default());
        for child in self.children(element)? {
            match child.tag_name().name() {
                "Sphere" => match self.numbers(child, "radius", [1.0])? {
                    [found] if found > 0.0 => radius = Some(found),
                    _ => return Err(self.fault(child, "radius must be above zero")),
                },
                "Appearance" => {
                    if let Some(&found) = self.children(child)?.iter().find(|node| node.has_tag_name("Material")) {
                        let diffuse = Vec3::from(self.numbers(found, "diffuseColor", material.diffuse.into())?);
                        material.diffuse = diffuse.clamp(Vec3::ZERO, Vec3::ONE);
                    }
                }
                _ => drop(self.skip(child)),
            }
        }
        Ok(radius.map(|radius| Kind::Sphere { radius, material }))
    }

    /// A field of exactly `N` numbers, parted by spaces or commas.
    fn numbers<const N: usize>(&self, element: Element, field: &str, default: [f32; N]) -> Result<[f32; N]> {
        let Some(text) = element.attribute(field) else { return Ok(default) };
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok().filter(|n: &f32| n.is_finite())).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            let shown: String = text.chars().take(60).collect();
            self.fault(element, format!("{field} must be {N} number{}, not \"{shown}\"", if N == 1 { "" } else { "s" }))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene(body: &str) -> Result<Scene> {
        read(format!("<X3D><Scene>\n{body}</Scene></X3D>").as_bytes(), "f.x3d")
    }

    fn carried(body: &str, point: [f32; 3]) -> Vec3 {
        scene(body).unwrap().world_matrices().last().unwrap().transform_point3(point.into())
    }

    #[test]
    fn transform_follows_the_formula_of_the_specification() {
        // (2,1,0) − C = (1,0,0); −SR (0,−1,0); S (0,−3,0); SR (3,0,0); R (0,0,−3); + C + T = (11,21,27).
        let whole = "<Transform translation='10 20 30' center='1,1,0' rotation='0 2 0 1.5707963' scale='2 3 4' scaleOrientation='0 0 1 1.5707963'/>";
        assert!(carried(whole, [2.0, 1.0, 0.0]).abs_diff_eq(Vec3::new(11.0, 21.0, 27.0), 1e-4));
        // Doubling along the diagonal shears: (1,0,0) = (½,½,0) + (½,−½,0) becomes (1,1,0) + (½,−½,0).
        let shear = "<Transform scale='2 1 1' scaleOrientation='0 0 1 0.7853982'/>";
        assert!(carried(shear, [1.0, 0.0, 0.0]).abs_diff_eq(Vec3::new(1.5, 0.5, 0.0), 1e-5));
        let nested = "<Transform rotation='0 0 1 1.5707963'><Group><Transform translation='1 0 0' rotation='0 0 0 2'/></Group></Transform>";
        assert!(carried(nested, [1.0, 0.0, 0.0]).abs_diff_eq(Vec3::new(0.0, 2.0, 0.0), 1e-5));
    }

    #[test]
    fn use_repeats_shapes_and_materials() {
        let scene = scene(
            "<Shape DEF='s'><Appearance><Material DEF='m' diffuseColor='1 0 0'/></Appearance><Sphere radius='2'/></Shape>
             <Shape USE='s'/><Shape><Appearance><Material USE='m'/></Appearance><Sphere/></Shape><Text/><Text/>",
        )
        .unwrap();
        let spheres: Vec<_> = scene
            .nodes
            .iter()
            .map(|node| match node.kind {
                Kind::Sphere { radius, material } => (radius, material.diffuse),
                _ => panic!("{node:?}"),
            })
            .collect();
        assert_eq!(spheres, [(2.0, Vec3::X), (2.0, Vec3::X), (1.0, Vec3::X)]);
        assert_eq!(scene.warnings, [Fault::new("f.x3d:3", "Text nodes are skipped")]);
    }

    #[test]
    fn faults_have_a_line_and_a_cause() {
        let doubling: String = (1..40)
            .map(|n| format!("<Group DEF='g{n}'><Group USE='g{0}'/><Group USE='g{0}'/></Group>", n - 1))
            .collect();
        for (body, expected) in [
            ("<Transform scale='1 NaN 1'/>".to_owned(), "f.x3d:2: scale must be 3 numbers"),
            (
                "<Group DEF='palm'/>\n<Group USE='plam'/>".into(),
                "f.x3d:3: USE \"plam\" has no DEF before it; did you mean \"palm\"?",
            ),
            ("<Group DEF='a'><Group USE='a'/></Group>".into(), "f.x3d:2: USE \"a\" is inside its own DEF"),
            ("<Group>".repeat(300) + &"</Group>".repeat(300), "f.x3d:2: nodes nest deeper"),
            (format!("<Group DEF='g0'/>{doubling}"), "f.x3d:2: the scene passes the limit"),
            ("<!ENTITY a 'b'>".into(), "f.x3d:2: entity declarations"),
            ("<Group>".into(), "f.x3d:2: is not X3D in XML"),
        ] {
            let message = scene(&body).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
