// Draws the skinned hand. Everything is in light space: metres, with z toward the key light.
// Light is worked out at the vertices, since a software adapter can afford little for each pixel.

struct Capsule {
    // The first ball's centre, and its radius.
    start: vec4f,
    // The way to the second ball, and how much larger that one is.
    axis: vec4f,
    // One over the axis's squared length: in space, and as the light sees it. Then how much it occludes.
    scales: vec4f,
}

struct Scene {
    to_clip: mat4x4f,
    // xyz: the eye. w: the size of a pixel at the hand, in the millimetres that marks use.
    eye: vec4f,
    // xyz: toward the fill light. w: metres in one of those millimetres.
    fill: vec4f,
    // xyz: the viewer's up. w: an outline's width in metres.
    up: vec4f,
    // rgb: a nail's colour. w: how much rim light parts the hand from its background.
    nail: vec4f,
    // The background's colour, for the screen, which the hand fades into by x + y × distance.
    background: vec4f,
    // z: how far the forearm fades out toward the elbow, from 0 to 1.
    haze: vec4f,
    // The plane across the forearm at which that fade is complete, scaled so that it begins at 1. A figure's is its waist.
    elbow: vec4f,
    // The upper arm's bone, its opacity, and the lengths along it between which it fades out.
    upper_arm: vec4f,
    // xy: the hand lengths from the wrist between which an arm fades out. z: 1 to leave out a figure's other arm.
    // w: the cosine to the eye below which a vertex is on no triangle that can be seen.
    cuff: vec4f,
    // Each bone's rotation as a quaternion, and then its translation and how much it is lit up.
    bones: array<vec4f, 160>,
    capsules: array<Capsule, 128>,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) bones: vec4u,
    @location(3) weights: vec4f,
    // rgb: linear albedo. w: the share along a nail.
    @location(4) colour: vec4f,
    // The distance to a crease, its depth, its spread, and the distance to a nail's edge.
    @location(5) marks: vec4f,
    // x: hand lengths from the wrist toward the elbow. y: 1 on a figure's other arm.
    @location(6) arm: vec2f,
}

// What a lit-up digit is tinted toward, in linear light. No skin tone is near it.
const HIGHLIGHT = vec3f(0.12, 0.42, 0.95);

struct Skinned {
    position: vec3f,
    normal: vec3f,
    highlight: f32,
}

struct Shaded {
    @builtin(position) clip: vec4f,
    // rgb: the lit skin, ready for the screen. w: the share along a nail.
    @location(0) skin: vec4f,
    // rgb: a lit nail. w: opacity.
    @location(1) nail: vec4f,
    @location(2) marks: vec4f,
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn follow(sum: Skinned, vertex: Vertex, bone: u32, weight: f32) -> Skinned {
    let rotation = scene.bones[2u * bone];
    let rest = scene.bones[2u * bone + 1u];
    let position = sum.position + weight * (rotate(rotation, vertex.position) + rest.xyz);
    return Skinned(position, sum.normal + weight * rotate(rotation, vertex.normal), sum.highlight + weight * rest.w);
}

// Linear blend skinning with four weights, as glTF has it.
fn skin(vertex: Vertex) -> Skinned {
    var sum = Skinned(vec3f(0.0), vec3f(0.0), 0.0);
    sum = follow(sum, vertex, vertex.bones.x, vertex.weights.x);
    sum = follow(sum, vertex, vertex.bones.y, vertex.weights.y);
    sum = follow(sum, vertex, vertex.bones.z, vertex.weights.z);
    sum = follow(sum, vertex, vertex.bones.w, vertex.weights.w);
    return Skinned(sum.position, normalize(sum.normal), sum.highlight);
}

// What one capsule lets through: x of the light from all round, y of the key light.
// `shadow` has the least softness of a shadow's edge, and one over the depth at which it is whole.
fn past(capsule: Capsule, point: vec3f, normal: vec3f, shadow: vec2f) -> vec2f {
    let offset = point - capsule.start.xyz;

    // The capsule's nearest ball covers (r/d)² of the sky, less as it sinks toward the horizon.
    let share = saturate(dot(offset, capsule.axis.xyz) * capsule.scales.x);
    let toward = capsule.axis.xyz * share - offset;
    let per_distance = inverseSqrt(dot(toward, toward) + 1e-10);
    let size = min((capsule.start.w + capsule.axis.w * share) * per_distance, 1.0);
    let height = saturate((dot(normal, toward) * per_distance + 0.35 * size) / (1.0 + 0.35 * size));
    // A character's palm may lie inside the capsules that stand in for it. The program says whether it is one.
    var outside = 1.0;
    if IS_CHARACTER {
        outside = 1.0 - smoothstep(0.72, 0.98, size);
    }
    let ambient = 1.0 - outside * capsule.scales.z * size * size * height;

    // Seen from the light, a shadow is a flat capsule whose edge softens with depth.
    let flat_share = saturate(dot(offset.xy, capsule.axis.xy) * capsule.scales.y);
    let beside = capsule.axis.xyz * flat_share - offset;
    let radius = capsule.start.w + capsule.axis.w * flat_share;
    let softness = shadow.x + 0.2 * abs(beside.z);
    let inside = saturate(0.5 + 0.5 * (radius - length(beside.xy)) / softness);
    let in_front = outside * saturate(beside.z * shadow.y - 0.1);
    return vec2f(ambient, 1.0 - in_front * inside * inside * (3.0 - 2.0 * inside));
}

fn visibility(point: vec3f, normal: vec3f) -> vec2f {
    if dot(normal, normalize(scene.eye.xyz - point)) < scene.cuff.w {
        return vec2f(0.5);
    }
    var open = vec2f(1.0);
    let shadow = vec2f(2.5 * scene.fill.w, 1.0 / (9.0 * scene.fill.w));
    // The program puts the count of capsules before this file.
    for (var index = 0u; index < CAPSULES; index++) {
        let one = past(scene.capsules[index], point, normal, shadow);
        open = vec2f(open.x * one.x, min(open.y, one.y));
    }
    return open;
}

// A figure's vertices lie too far apart to take the shadows of fingers.
fn open_near_hand(vertex: Vertex, posed: Skinned) -> vec2f {
    if vertex.arm.x > 2.5 {
        return vec2f(1.0);
    }
    return visibility(posed.position + posed.normal * scene.fill.w, posed.normal);
}

// Linear light to the screen's: a soft shoulder, then a close fit to the sRGB curve.
fn encode(light: vec3f) -> vec3f {
    let toned = light * inverseSqrt(1.0 + 0.22 * light * light);
    return sqrt(toned) * 1.14 - toned * 0.14;
}

fn haze(point: vec3f) -> f32 {
    return saturate(scene.haze.x + scene.haze.y * distance(point, scene.eye.xyz));
}

fn hazed(colour: vec3f, point: vec3f) -> vec3f {
    return mix(colour, scene.background.rgb, haze(point));
}

fn opacity(vertex: Vertex, point: vec3f) -> f32 {
    let arm = scene.upper_arm;
    let of_forearm = mix(1.0, smoothstep(0.0, 1.0, dot(scene.elbow, vec4f(point, 1.0))), scene.haze.z);
    let of_upper_arm = arm.y * (1.0 - smoothstep(arm.z, arm.w, vertex.position.y));
    let of_cuff = (1.0 - smoothstep(scene.cuff.x, scene.cuff.y, vertex.arm.x)) * (1.0 - vertex.arm.y * scene.cuff.z);
    return of_cuff * select(of_forearm, of_upper_arm, f32(vertex.bones.x) == arm.x);
}

struct Lighting {
    // What falls on the surface, in linear light.
    light: vec3f,
    rim: f32,
    sheen: f32,
}

// `open` is as `visibility` gives it.
fn lighting(posed: Skinned, open: vec2f) -> Lighting {
    let normal = posed.normal;
    let view = normalize(scene.eye.xyz - posed.position);

    // Red travels furthest under skin, so it wraps further round a finger and lingers in shadow.
    let wrap = vec3f(0.36, 0.2, 0.16);
    let shadow = mix(vec3f(0.3, 0.2, 0.18), vec3f(1.0), open.y);
    let key = saturate((normal.z + wrap) / (1.0 + wrap)) * shadow * vec3f(0.86, 0.83, 0.79);
    let occlusion = mix(vec3f(open.x * open.x), vec3f(open.x), vec3f(0.85, 0.35, 0.25));
    let sky = mix(vec3f(0.15, 0.13, 0.12), vec3f(0.29, 0.3, 0.32), 0.5 + 0.5 * dot(normal, scene.up.xyz));
    let fill = saturate(dot(normal, scene.fill.xyz)) * vec3f(0.2, 0.21, 0.23);
    let light = key * (0.35 + 0.65 * open.x) + (sky + fill) * occlusion;

    let grazing = 1.0 - saturate(dot(normal, view));
    let rim = grazing * grazing * grazing * open.x * open.x * scene.nail.w;
    let mirror = saturate(dot(normal, normalize(view + vec3f(0.0, 0.0, 1.0))));
    return Lighting(light, rim, pow(mirror, 14.0) * open.y * open.x);
}

@vertex
fn lit(vertex: Vertex) -> Shaded {
    let posed = skin(vertex);
    let all = lighting(posed, visibility(posed.position + posed.normal * scene.fill.w, posed.normal));
    let light = all.light;
    let rim = all.rim;
    let sheen = all.sheen;
    let gloss = sheen * sheen * sheen;

    let albedo = mix(vertex.colour.rgb, HIGHLIGHT, 0.8 * posed.highlight);
    let skin = hazed(encode(albedo * light + 0.04 * sheen + 0.025 * gloss + rim), posed.position);
    let nail = hazed(encode(scene.nail.rgb * light + 0.03 * sheen + 0.2 * gloss + rim), posed.position);
    let clip = scene.to_clip * vec4f(posed.position, 1.0);
    return Shaded(clip, vec4f(skin, vertex.colour.w), vec4f(nail, opacity(vertex, posed.position)), vertex.marks);
}

// How much of a pixel a line covers, at `distance` from its middle.
fn line(distance: f32, half_width: f32) -> f32 {
    let blur = scene.eye.w * 0.7 + half_width;
    return saturate(1.0 - abs(distance) / blur) * min(1.6 * half_width / blur, 1.0);
}

// A crease, and the finer wrinkles beside it.
fn crease(marks: vec4f, half_width: f32) -> f32 {
    let spacing = 2.4;
    let nearest = marks.x - spacing * round(marks.x / spacing);
    return marks.y * line(nearest, half_width) * saturate(1.0 - abs(marks.x) / marks.z);
}

@fragment
fn natural(in: Shaded) -> @location(0) vec4f {
    let furrow = in.marks.y * saturate(1.0 - abs(in.marks.x) * 0.4);
    let fold = 0.8 * crease(in.marks, 0.55) + 0.16 * furrow + 0.55 * line(in.marks.w - 0.15, 0.5);
    // A nail is paler at its root and along its free edge.
    let pale = 0.07 * saturate(2.2 - 9.0 * in.skin.w) + 0.13 * saturate(12.0 * in.skin.w - 10.0);
    let nail = in.nail.rgb * (1.0 + pale * vec3f(0.5, 1.1, 1.1));
    let colour = mix(in.skin.rgb, nail, saturate(0.5 - in.marks.w / scene.eye.w));
    return vec4f(colour * (1.0 - fold * vec3f(0.26, 0.4, 0.42)), 1.0) * in.nail.w;
}

// High contrast: a white hand, inked where it folds and wherever one part meets another.

@vertex
fn paper(vertex: Vertex) -> Shaded {
    let posed = skin(vertex);
    let open = open_near_hand(vertex, posed);
    let sheet = mix(vec3f(1.0), sqrt(HIGHLIGHT), 0.8 * posed.highlight);
    let clip = scene.to_clip * vec4f(posed.position, 1.0);
    return Shaded(clip, vec4f(sheet, open.x), vec4f(opacity(vertex, posed.position)), vertex.marks);
}

@fragment
fn inked(in: Shaded) -> @location(0) vec4f {
    // A figure that has faded out must not hide its hand.
    if in.nail.w < 0.004 {
        discard;
    }
    let width = 0.22 * scene.up.w / scene.fill.w;
    let edge = saturate((width - abs(in.marks.w)) / scene.eye.w + 0.5);
    let fold = saturate((width - abs(in.marks.x)) / scene.eye.w + 0.5) * saturate(6.0 * in.marks.y - 2.7);
    let shade = 0.35 + 0.65 * smoothstep(0.05, 0.55, in.skin.w);
    return vec4f(in.skin.rgb * shade * (1.0 - max(edge, 0.75 * fold)), 1.0) * in.nail.w;
}

struct Outline {
    @builtin(position) clip: vec4f,
    @location(0) opacity: f32,
}

// The far side of a slightly swollen hand shows as its outline.
@vertex
fn swollen(vertex: Vertex) -> Outline {
    let posed = skin(vertex);
    // Drawn a little nearer, it also shows between fingers that touch.
    let nearer = normalize(scene.eye.xyz - posed.position) * 3.0 * scene.fill.w;
    let clip = scene.to_clip * vec4f(posed.position + posed.normal * scene.up.w + nearer, 1.0);
    return Outline(clip, opacity(vertex, posed.position));
}

@fragment
fn black(in: Outline) -> @location(0) vec4f {
    if in.opacity < 0.004 {
        discard;
    }
    return vec4f(0.0, 0.0, 0.0, in.opacity);
}
