// A checkered floor with a shadow on it. It is drawn first, so it needs no depth and no blending.

struct Floor {
    world_to_clip: mat4x4f,
    // w is the radius at which it has faded away.
    centre: vec4f,
    // w is one over the side of a square, or zero for none.
    eye: vec4f,
    // The shadow's first corner, one over its side, and its strength.
    shadow: vec4f,
    // Premultiplied.
    background: vec4f,
    // x + y × distance is how hazy a point is.
    haze: vec4f,
    // What the dark squares lean toward.
    ink: vec4f,
}

@group(0) @binding(0) var<uniform> own: Floor;
@group(0) @binding(1) var shadow: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Point {
    let position = own.centre.xyz + own.centre.w * vec3f(f32(index & 1u) * 2.0 - 1.0, 0.0, f32(index & 2u) - 1.0);
    let clip = own.world_to_clip * vec4f(position, 1.0);
    // The figure's near and far planes would cut it short.
    return Point(vec4f(clip.xy, 0.5 * clip.w, clip.w), position);
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    let squares = point.position.xz * own.eye.w;
    // A triangle wave over the size of a pixel is a square wave with smooth edges.
    let waves = clamp((abs(fract(0.5 * squares + 0.25) - 0.5) - 0.25) * 4.0 / max(fwidth(squares), vec2f(1e-5)), vec2f(-1.0), vec2f(1.0));
    let tint = (0.1 + 0.055 * waves.x * waves.y) * sign(own.eye.w);
    let shade = own.shadow.w * textureSampleLevel(shadow, smooth_sampler, (point.position.xz - own.shadow.xy) * own.shadow.z, 0.0).r;
    let near = saturate(2.2 - 2.2 * distance(point.position, own.centre.xyz) / own.centre.w);
    let clear = 1.0 - saturate(own.haze.x + own.haze.y * distance(point.position, own.eye.xyz));
    return mix(mix(own.background, own.ink, tint * near * clear), vec4f(0.0, 0.0, 0.0, 1.0), shade * clear);
}
