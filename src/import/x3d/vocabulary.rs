//! The node types that are read, and the field that each one fills in its parent.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Nodes that say nothing about what is drawn, and so are passed over without a warning.
pub fn is_remark(type_name: &str) -> bool {
    type_name == "WorldInfo" || type_name.starts_with("Metadata")
}

const SUPPORTED: [(&str, &str); 10] = [
    (
        "children",
        "Transform Group StaticGroup Switch LOD Billboard Anchor Collision Inline Shape \
         CADAssembly CADLayer CADPart CADFace HAnimHumanoid HAnimJoint HAnimSegment HAnimSite \
         DirectionalLight PointLight SpotLight Fog Background Viewpoint NavigationInfo \
         TimeSensor TouchSensor ProximitySensor EaseInEaseOut PositionInterpolator OrientationInterpolator \
         ScalarInterpolator ColorInterpolator CoordinateInterpolator SplinePositionInterpolator \
         SplineScalarInterpolator SquadOrientationInterpolator",
    ),
    (
        "geometry",
        "Sphere Box Cylinder Cone IndexedFaceSet TriangleSet TriangleStripSet TriangleFanSet QuadSet \
         IndexedTriangleSet IndexedTriangleStripSet IndexedTriangleFanSet IndexedQuadSet LineSet IndexedLineSet \
         ElevationGrid Extrusion NurbsPatchSurface",
    ),
    ("appearance", "Appearance"),
    ("material", "Material TwoSidedMaterial UnlitMaterial PhysicalMaterial"),
    ("texture", "ImageTexture PixelTexture"),
    ("textureTransform", "TextureTransform"),
    ("coord", "Coordinate CoordinateDouble"),
    ("normal", "Normal"),
    ("color", "Color ColorRGBA"),
    ("texCoord", "TextureCoordinate"),
];

#[derive(Clone, Copy)]
pub struct NodeType {
    pub name: &'static str,
    /// Its default `containerField`.
    pub container: &'static str,
}

pub fn supported(type_name: &str) -> Option<NodeType> {
    static TYPES: LazyLock<HashMap<&str, NodeType>> = LazyLock::new(|| {
        let types =
            |(container, names): (_, &'static str)| names.split(' ').map(move |name| NodeType { name, container });
        SUPPORTED.into_iter().flat_map(types).map(|known| (known.name, known)).collect()
    });
    TYPES.get(type_name).copied()
}

/// The node that a prototype of H-Anim 1, or one that is named after a supported node, stands for.
pub fn standard_form(prototype: &str) -> Option<NodeType> {
    match prototype {
        "Humanoid" | "Joint" | "Segment" | "Site" => supported(&format!("HAnim{prototype}")),
        _ => supported(prototype),
    }
}

/// A field's name without the `set_` or `_changed` of its events.
pub fn event_field(name: &str) -> &str {
    name.strip_prefix("set_").or(name.strip_suffix("_changed")).unwrap_or(name)
}
