// Draws a character in its own materials. It follows `hand.wgsl`, whose vertices then have the mesh's own colour in
// `colour`, as sRGB with alpha, and their place in the image in `marks.xy`.

struct Material {
    // sRGB, with the opacity.
    diffuse: vec4f,
    // rgb: a cartoon's colour away from the light. w: 1 for a cartoon or an unlit surface.
    shade: vec4f,
    // rgb: sRGB. w: the alpha from which the surface is solid.
    emissive: vec4f,
    // xy: the cosines to the light between which the shade gives way.
    edge: vec4f,
    // x: 1 if alpha counts. y: 1 if the image's does. z: 1 if it blends.
    alpha: vec4f,
}

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;
@group(1) @binding(2) var<uniform> material: Material;

// A pure white surface would show no shading, and be lost on a light background.
const BRIGHTEST = 0.78;
// The opacity below which a part that is fading out no longer hides what is behind it.
const FAINT = 0.7;

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) tint: vec4f,
    // rgb: linear light. w: what the surface's shine adds.
    @location(1) light: vec4f,
    // xy: the place in the image. z: how much it is lit up. w: opacity.
    @location(2) place: vec4f,
    // x: the cosine to the light, less in shadow. y: how open it is to light from all round. z: haze.
    @location(3) cartoon: vec4f,
}

@vertex
fn painted(vertex: Vertex) -> Painted {
    let posed = skin(vertex);
    let open = open_near_hand(vertex, posed);
    let all = lighting(posed, open);
    return Painted(
        scene.to_clip * vec4f(posed.position, 1.0),
        vertex.colour * material.diffuse,
        vec4f(all.light, 0.03 * all.sheen + all.rim),
        vec4f(vertex.marks.xy, 0.8 * posed.highlight, opacity(vertex, posed.position)),
        vec4f(mix(-0.5, posed.normal.z, open.y), open.x, haze(posed.position), 0.0),
    );
}

// Ready for the screen, with the material's own alpha.
fn surface(in: Painted) -> vec4f {
    let texel = textureSample(image, image_sampler, in.place.xy);
    let own = in.tint.rgb * texel.rgb;
    let linear = own * (own * (own * 0.3053 + 0.6822) + 0.0125);
    let lit = encode(mix(min(linear, vec3f(BRIGHTEST)), HIGHLIGHT, in.place.z) * in.light.rgb + in.light.w);
    // One flat colour would make a fist a blot, so even an unlit hand darkens where its fingers meet.
    let toward_light = saturate((in.cartoon.x - material.edge.x) / (material.edge.y - material.edge.x));
    let two_toned = mix(material.shade.rgb * texel.rgb, own, toward_light);
    let flat_colour = mix(two_toned, sqrt(HIGHLIGHT), in.place.z) * (0.62 + 0.38 * in.cartoon.y);
    let colour = min(mix(lit, flat_colour, material.shade.w) + material.emissive.rgb * texel.rgb, vec3f(1.0));
    let alpha = mix(1.0, in.tint.a * mix(1.0, texel.a, material.alpha.y), material.alpha.x);
    return vec4f(mix(colour, scene.background.rgb, in.cartoon.z), alpha);
}

@fragment
fn solid(in: Painted) -> @location(0) vec4f {
    let colour = surface(in);
    if colour.a < material.emissive.w || in.place.w < FAINT {
        discard;
    }
    return vec4f(colour.rgb, 1.0) * in.place.w;
}

// What `solid` left out.
@fragment
fn see_through(in: Painted) -> @location(0) vec4f {
    let colour = surface(in);
    let alpha = select(f32(in.place.w < FAINT), colour.a * material.alpha.z, colour.a < material.emissive.w);
    return vec4f(colour.rgb, 1.0) * alpha * in.place.w;
}

struct Line {
    @builtin(position) clip: vec4f,
    // Its shade of grey, and its opacity.
    @location(0) ink: vec2f,
}

// A thin line round the fingers of a flat-coloured hand, as a cartoon has.
@vertex
fn contour(vertex: Vertex) -> Line {
    let posed = skin(vertex);
    let on_hand = 1.0 - smoothstep(-0.2, 0.15, vertex.arm.x);
    let width = clamp(1.1 * scene.eye.w, 0.6, 1.6) * scene.fill.w;
    let nearer = normalize(scene.eye.xyz - posed.position) * 2.0 * scene.fill.w;
    let clip = scene.to_clip * vec4f(posed.position + (posed.normal * width + nearer) * on_hand, 1.0);
    let own = vertex.colour.rgb * material.diffuse.rgb * textureSampleLevel(image, image_sampler, vertex.marks.xy, 0.0).rgb;
    // It is pale on a black glove.
    let ink = select(0.0, 0.72, dot(own, vec3f(0.3, 0.6, 0.1)) < 0.2);
    return Line(clip, vec2f(ink, 0.75 * on_hand * opacity(vertex, posed.position)));
}

@fragment
fn drawn(in: Line) -> @location(0) vec4f {
    if in.ink.y < 0.004 {
        discard;
    }
    return vec4f(vec3f(in.ink.x), 1.0) * in.ink.y;
}
