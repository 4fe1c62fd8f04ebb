// A pixel of a mesh or a sheet. The compute and hardware rasterisers share this file, so their images agree.
#import "render/fog.wgsl"
#import "render/shading/alpha_test.wgsl"
#import "render/shading/face_material.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/shading/material.wgsl"

struct Face {
  material: FaceMaterial,
  pixel: vec2f,
  depth: f32,
  // The matrices have the value, and its derivatives in x and y.
  position: mat3x3f,
  uv: mat3x2f,
  normal: vec3f,
  color: vec4f,
  glow: vec3f,
}

fn face_texture(face: Face) -> DrawTexture {
  let flags = face.material.flags;
  let uv = select(face.uv[0], fract(face.uv[0]), has(flags, REPEATS));
  return DrawTexture(has(flags, TEXTURED), face.material.frames, face.material.options, TexCoords(uv.xxxx, uv.yyyy, face.uv[1], face.uv[2]));
}

// Before its texture and its material. The normal is flipped to the side that faces the camera.
fn face_surface(face: Face) -> Surface {
  let p = face.position;
  let uv = face.uv;
  let face_normal = cross(p[1], p[2]);
  let is_front = (dot(face_normal, face.normal) < 0.0) == (dot(face_normal, to_camera(p[0])) < 0.0);
  let normal = normalize_or(face.normal, vec3f()) * select(-1.0, 1.0, is_front);
  let orientation = sign(uv[1].x * uv[2].y - uv[1].y * uv[2].x);
  let along_u = (p[1] * uv[2].y - p[2] * uv[1].y) * orientation;
  let against_v = (p[1] * uv[2].x - p[2] * uv[1].x) * orientation;
  let tangent = normalize_or(along_u - normal * dot(along_u, normal), vec3f());
  let bitangent = normalize_or(against_v - normal * dot(against_v, normal), vec3f());
  return Surface(uv[0], vec2f(1.0), view.origin + p[0], normal, tangent, bitangent, is_front, max(face.color, vec4f()), max(face.glow, vec3f()), 0.0);
}

fn face_irradiance(face: Face, surface: Surface) -> vec3f {
  if !has(face.material.flags, LIT) {
    return vec3f(1.0);
  }
  let response = select(LAMBERT, TRANSLUCENT, has(face.material.flags, SHEET));
  let receiver = Receiver(face.position[0], surface.normal, 0.0, response, face.material.scattering_or_distortion);
  var light = pixel_light(receiver, all_local_lights(receiver));
  if face.material.shadow_bias > 0.0 {
    light.shadow = shadow_at(receiver.position, face.material.shadow_bias);
  }
  return reflected_light(light, response, surface.normal, surface.bands, vec2f());
}

fn face_distortion(face: Face, surface: Surface) -> vec4f {
  let w = (view.clip_from_world * vec4f(face.position[0], 1.0)).w;
  // Light passes both faces of a mesh.
  let share = select(select(-0.5, 0.5, surface.front), 1.0, has(face.material.flags, SHEET)) * face.material.coverage;
  let strength = face.material.scattering_or_distortion * view.pixels_per_unit / w * share;
  return distortion_of(surface, strength, face.pixel, face.depth) * f32(face.depth <= depth_at(vec2u(face.pixel)));
}

// Radiance, and the fraction of the background that it occludes. Blended draws: premultiplied. Opaque: straight.
fn shade_face(face: Face) -> vec4f {
  let flags = face.material.flags;
  let start = face_surface(face);
  let result = apply_material(face.material.id, start, face_texture(face));
  if has(flags, DISTORTS) {
    return face_distortion(face, result.surface);
  }
  let irradiance = face_irradiance(face, result.surface);
  var color = blended_color(result.surface, irradiance, face.material.occlusion) * face.material.coverage;
  if !has(flags, MATERIAL) {
    let texel = select(result.texel, vec4f(result.texel.rgb / max(result.texel.a, 1e-6), 1.0), IS_OPAQUE);
    color = vec4f(start.color.rgb * irradiance + start.glow, start.color.a) * texel;
  }
  color = vec4f(fogged(vec4f(color.rgb, select(saturate(color.a), 1.0, IS_OPAQUE)), face.pixel, face.depth).rgb, color.a);
  if !IS_OPAQUE && has(flags, DEPTH_FADE) {
    color *= depth_fade(vec4f(face.depth), vec4f(depth_behind(vec2u(face.pixel), face.depth)), face.material.threshold).x;
  }
  return vec4f(min(color.rgb, vec3f(MAX_HALF_FLOAT)), select(saturate(color.a), color.a, IS_OPAQUE));
}

// The mask of the samples that pass an opaque draw's alpha test. `alpha` is that of `shade_face`.
fn alpha_tested_samples(face: Face, alpha: f32) -> u32 {
  let material = face.material;
  if has(material.flags, TEXTURED) && !has(material.flags, MATERIAL) {
    let coords = addressed(face_texture(face).coords, material.frames, material.options);
    let passing = alpha_coverage(material.frames, coords, material.threshold / max(face.color.a, 1e-30));
    return cut_out_masks(vec4f(1.0), passing, face.pixel.xxxx, face.pixel.yyyy, material.options & 255u).x;
  }
  return select(0u, ~0u, alpha >= material.threshold);
}
