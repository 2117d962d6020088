// Draws egui's triangles. Colours are premultiplied and stay in sRGB throughout, as egui expects.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var sampling: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn place(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(clip, 0.0, 1.0), uv, colour);
}

@fragment
fn textured(in: Corner) -> @location(0) vec4f {
    return in.colour * textureSampleLevel(image, sampling, in.uv, 0.0);
}

@fragment
fn plain(in: Corner) -> @location(0) vec4f {
    return in.colour;
}
