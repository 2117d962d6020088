//! A scene's tree of nodes, as text, as JSON or as an SVG drawing.

use std::fmt::Write;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::scene::{Kind, Node, Scene};
use crate::store::as_markup;

/// A drawing of more rows than this is of no use to anyone, and few programs would open it.
const MAX_DRAWN_ROWS: usize = 5_000;
/// Pixels.
const ROW_HEIGHT: usize = 22;
const INDENT: usize = 20;
const CHARACTER_WIDTH: usize = 8;

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn depths(scene: &Scene) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::with_capacity(scene.nodes.len());
    scene.nodes.iter().for_each(|node| depths.push(node.parent.map_or(0, |parent| depths[parent] + 1)));
    depths
}

fn label(scene: &Scene, node: &Node, is_shown: bool) -> String {
    let mut label = node.type_name.to_owned();
    node.name.iter().for_each(|name| _ = write!(label, " {name}"));
    node.body_name.iter().filter(|_| node.body_name != node.name).for_each(|name| _ = write!(label, " \"{name}\""));
    if let Kind::Shape(shape) = node.kind {
        let mesh = &scene.meshes[shape.mesh];
        label += ": ";
        label += &match mesh.triangles.len() {
            0 => counted(mesh.lines.len(), "line", "lines"),
            triangles => counted(triangles, "triangle", "triangles"),
        };
        label.extend(scene.materials[shape.material].texture.as_ref().map(|_| ", textured"));
        label.extend(shape.skin.map(|_| ", skinned"));
    }
    label.extend((!is_shown).then_some(" (hidden)"));
    label.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// What the scene holds, in one line.
pub fn summary(scene: &Scene) -> String {
    let drawn = scene.shapes().map(|(_, shape)| scene.meshes[shape.mesh].triangles.len()).sum();
    let joints = scene.nodes.iter().filter(|node| matches!(node.kind, Kind::Joint(_))).count();
    let counts = [
        counted(scene.nodes.len(), "node", "nodes"),
        counted(joints, "joint", "joints"),
        counted(scene.shapes().count(), "shape", "shapes"),
        counted(scene.meshes.len(), "mesh", "meshes"),
        counted(drawn, "triangle", "triangles"),
        counted(scene.animation.clocks.len(), "animation", "animations"),
    ];
    counts.join(", ")
}

/// One line for each node, and then the summary.
pub fn text(scene: &Scene) -> impl Iterator<Item = String> + '_ {
    let rows = scene.nodes.iter().zip(depths(scene)).zip(scene.shown());
    rows.map(|((node, depth), is_shown)| "  ".repeat(depth) + &label(scene, node, is_shown)).chain([summary(scene)])
}

/// The scene's own named transforms, joints and sites, where they are in the world.
pub fn json(scene: &Scene) -> Value {
    // By way of its shortest decimal, so that 0.1 is not written as 0.10000000149.
    let number = |number: f32| json!((number + 0.0).to_string().parse::<f64>().ok());
    let point = |point: Vec3| point.to_array().map(number);
    let world = scene.world_matrices();
    let entry = |(node, matrix): (&Node, &glam::Affine3A)| {
        let (name, transform) = (node.name.as_deref().filter(|_| !node.borrowed)?, node.transform()?);
        Some(json!({
            "name": name,
            "type": node.type_name,
            "center": point(matrix.transform_point3(transform.center)),
            "matrix": Mat4::from(*matrix).to_cols_array().map(number),
        }))
    };
    json!({
        "nodes": scene.nodes.iter().zip(&world).filter_map(entry).collect::<Vec<_>>(),
        "bounds": scene.bounds(&world).map(|bounds| json!({ "min": point(bounds.min), "max": point(bounds.max) })),
        "warnings": scene.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

/// The tree with one row for each node, and a line from each to its parent.
pub fn svg(scene: &Scene) -> String {
    let (depths, shown, rows) = (depths(scene), scene.shown(), scene.nodes.len().min(MAX_DRAWN_ROWS));
    let dot = |node: usize| (INDENT * (depths[node] + 1), ROW_HEIGHT * (node + 2));
    let mut title = summary(scene);
    title.extend((rows < scene.nodes.len()).then(|| format!("; the first {rows} nodes are drawn")));
    let (mut lines, mut marks, mut width) = (String::new(), String::new(), title.len() * CHARACTER_WIDTH);
    for (index, node) in scene.nodes.iter().enumerate().take(rows) {
        let ((x, y), label) = (dot(index), label(scene, node, shown[index]));
        node.parent.map(dot).into_iter().for_each(|(from_x, from_y)| _ = write!(lines, "M{from_x} {from_y}V{y}H{x}"));
        let colour = match node.kind {
            Kind::Joint(_) | Kind::Site(_) => "#c2410c",
            Kind::Transform(_) => "#1d4ed8",
            Kind::Shape(_) => "#15803d",
            _ => "#57534e",
        };
        width = width.max(x + label.chars().count() * CHARACTER_WIDTH);
        let label = as_markup(&label);
        _ = write!(marks, "<circle cx='{x}' cy='{y}' r='4' fill='{colour}'/>");
        _ = writeln!(marks, "<text x='{}' y='{}'>{label}</text>", x + 10, y + 4);
    }
    let (width, height) = (width + 2 * INDENT, ROW_HEIGHT * (rows + 2));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='monospace' font-size='13'>\n<title>{title}</title>\n\
         <rect width='100%' height='100%' fill='white'/>\n<text x='{INDENT}' y='{ROW_HEIGHT}'>{title}</text>\n\
         <path d='{lines}' fill='none' stroke='#a8a29e'/>\n{marks}</svg>\n"
    )
}
