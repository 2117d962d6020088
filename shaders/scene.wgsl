// Instanced shapes in the lighting and fog model of ISO/IEC 19775-1, 17.2.2, in world space.
// As in that model, colours are lit as they are written, with no gamma.

const MAX_LIGHTS = 16;

struct Light {
    // w is the ambient intensity.
    colour: vec4f,
    // w is the radius; below zero for a directional light.
    location: vec4f,
    // w is the intensity.
    direction: vec4f,
    attenuation: vec4f,
    // A spot's inner and outer angles; y is zero for any other light.
    cone: vec4f,
}

struct Frame {
    world_to_clip: mat4x4f,
    // w is the number of lights.
    eye: vec4f,
    // w is the range: zero for no fog, and below zero for exponential fog.
    fog: vec4f,
    // The colour that the editor's haze fades into, by x + y × distance.
    background: vec4f,
    haze: vec4f,
    lights: array<Light, MAX_LIGHTS>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
}

struct Instance {
    // The rows of its local-to-world matrix.
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    // w is the opacity.
    @location(7) diffuse: vec4f,
    // w is the ambient share.
    @location(8) emissive: vec4f,
    // w is the exponent; below zero for an unlit surface.
    @location(9) specular: vec4f,
    @location(10) uv_axes: vec4f,
    // xy is the texture's offset, z has a bit for each light that reaches, and w is the least alpha of a texel, or
    // a mask's cutoff.
    @location(11) rest: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) diffuse: vec4f,
    @location(4) @interpolate(flat, either) emissive: vec4f,
    @location(5) @interpolate(flat, either) specular: vec4f,
    @location(6) @interpolate(flat, either) rest: vec2f,
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Surface {
    let local = vec4f(vertex.position, 1.0);
    let position = vec3f(dot(instance.x, local), dot(instance.y, local), dot(instance.z, local));
    // The cofactors carry normals through uneven scale; the determinant's sign keeps them outward in a mirror.
    let x = instance.x.xyz;
    let y = instance.y.xyz;
    let z = instance.z.xyz;
    let normal = vertex.normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let outward = normal * select(1.0, -1.0, dot(x, cross(y, z)) < 0.0) / max(length(normal), 1e-30);
    let uv = instance.uv_axes.xy * vertex.uv.x + instance.uv_axes.zw * vertex.uv.y + instance.rest.xy;
    return Surface(
        frame.world_to_clip * vec4f(position, 1.0),
        position,
        outward,
        uv,
        instance.diffuse * vertex.colour,
        instance.emissive,
        instance.specular,
        instance.rest.zw,
    );
}

fn lit(surface: Surface, diffuse: vec3f, is_front: bool) -> vec3f {
    let normal = surface.normal * select(-1.0, 1.0, is_front) / max(length(surface.normal), 1e-20);
    let to_eye = normalize(frame.eye.xyz - surface.position);
    var sum = surface.emissive.rgb;
    for (var index = 0u; index < u32(frame.eye.w); index++) {
        let light = frame.lights[index];
        var strength = f32((u32(surface.rest.x) >> index) & 1u);
        var to_light = -light.direction.xyz;
        if light.location.w >= 0.0 {
            let distance = max(length(light.location.xyz - surface.position), 1e-20);
            to_light = (light.location.xyz - surface.position) / distance;
            strength *= step(distance, light.location.w);
            strength /= max(dot(light.attenuation.xyz, vec3f(1.0, distance, distance * distance)), 1.0);
            if light.cone.y > 0.0 {
                let angle = acos(clamp(-dot(to_light, light.direction.xyz), -1.0, 1.0));
                strength *= saturate((light.cone.y - angle) / max(light.cone.y - light.cone.x, 1e-6));
            }
        }
        let facing = max(dot(normal, to_light), 0.0);
        let gleam = pow(max(dot(normal, normalize(to_light + to_eye)), 1e-6), surface.specular.w);
        let direct = diffuse * facing + surface.specular.rgb * gleam * sign(facing);
        let ambient = diffuse * surface.emissive.w;
        sum += strength * light.colour.rgb * (light.colour.w * ambient + light.direction.w * direct);
    }
    return sum;
}

fn shade(surface: Surface, diffuse: vec4f, is_front: bool) -> vec4f {
    var colour = diffuse.rgb;
    if surface.specular.w >= 0.0 {
        colour = saturate(lit(surface, colour, is_front));
    }
    if frame.fog.w != 0.0 {
        let depth = min(distance(frame.eye.xyz, surface.position) / abs(frame.fog.w), 0.9999);
        colour = mix(frame.fog.rgb, colour, select(1.0 - depth, exp(-depth / (1.0 - depth)), frame.fog.w < 0.0));
    }
    if frame.haze.y != 0.0 {
        colour = mix(colour, frame.background.rgb, saturate(frame.haze.x + frame.haze.y * distance(frame.eye.xyz, surface.position)));
    }
    return vec4f(colour, diffuse.a);
}

@fragment
fn plain(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade(surface, surface.diffuse, is_front);
}

@fragment
fn textured(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let texel = textureSample(image, image_sampler, surface.uv);
    let alpha = max(texel.a, surface.rest.y);
    // What is all but clear must not hide what is drawn behind it later.
    if alpha < 0.1 {
        discard;
    }
    return shade(surface, surface.diffuse * vec4f(texel.rgb, alpha), is_front);
}

@fragment
fn plain_mask(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    if surface.diffuse.a < surface.rest.y {
        discard;
    }
    return shade(surface, vec4f(surface.diffuse.rgb, 1.0), is_front);
}

@fragment
fn textured_mask(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let diffuse = surface.diffuse * textureSample(image, image_sampler, surface.uv);
    if diffuse.a < surface.rest.y {
        discard;
    }
    return shade(surface, vec4f(diffuse.rgb, 1.0), is_front);
}
