// Lights the solids, with four samples to a pixel. It comes after the particles' shadows and light are known.
#import "lib/fog.wgsl"
#import "lib/msaa.wgsl"
#import "render/lights.wgsl"
#import "stage/ray_cast.wgsl"

// Where there are meshes: each sample's normal, and its solid's index + 1; and its depth.
@binding(auto) var mesh_samples: texture_multisampled_2d<f32>;
@binding(auto) var mesh_depth: texture_multisampled_2d<f32>;
// Where any has colours: each sample's, with an alpha of 1.
@binding(auto) var mesh_albedo: texture_multisampled_2d<f32>;
@binding(auto) var backdrop_target: texture_storage_2d<rgba16float, write>;
// For the lens: no velocity, and the depth of a pixel's nearest sample. Without one it is a placeholder.
@binding(auto) var layer_motion: texture_storage_2d<rgba32float, write>;

fn hit_at(pixel: vec2u, sample: u32, ray: Ray) -> SolidHit {
  if backdrop.has_meshes != 0u {
    let mesh = textureLoad(mesh_samples, pixel, sample);
    if mesh.w > 0.0 {
      // Solves for the point of the ray that has this depth.
      let depth = textureLoad(mesh_depth, pixel, sample).x;
      let start = backdrop.clip_from_world * vec4f(ray.origin, 1.0);
      let along = backdrop.clip_from_world * vec4f(ray.direction, 0.0);
      return SolidHit((depth * start.w - start.z) / (along.z - depth * along.w), u32(mesh.w) - 1u, mesh.xyz);
    }
  }
  return cast_ray(ray);
}

// Lambert; or without a light, a headlight, under which a face that is square to the camera shows its own colour.
fn light_on(normal: vec3f, shadow: f32) -> vec3f {
  if backdrop.has_light == 0u {
    return vec3f(mix(0.25, 1.0, shadow * abs(dot(normal, normalize(backdrop.direction[2].xyz)))));
  }
  return backdrop.ambient + backdrop.light_color * (shadow * saturate(-dot(normal, backdrop.light_direction)));
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(vec2f(id.xy) >= backdrop.size) {
    return;
  }
  var positions = transpose(sample_positions(id.xy, 4u));
  let is_orthographic = all(backdrop.direction[0] == vec4f());
  var sum = vec4f();
  var nearest = 1.0;
  var lit = SolidHit(MISS, MAX_SOLIDS, vec3f());
  var local_light = vec4f();
  for (var sample = 0u; sample < 4u; sample++) {
    let ray = ray_through(positions[sample]);
    let hit = hit_at(id.xy, sample, ray);
    if hit.distance == MISS {
      continue;
    }
    let clip = backdrop.clip_from_world * vec4f(ray.origin + hit.distance * ray.direction, 1.0);
    nearest = min(nearest, saturate(clip.z / max(clip.w, 1e-12)));
    // The local lights are evaluated once for the samples of one surface.
    if hit.solid != lit.solid || dot(hit.normal, lit.normal) < 0.98 {
      let center = ray_through(vec2f(id.xy) + 0.5);
      let slope = dot(center.direction, hit.normal);
      let along = dot(ray.origin - center.origin + hit.distance * ray.direction, hit.normal) / slope;
      let position = center.origin - backdrop.light_origin + center.direction * select(hit.distance, along, slope < -0.05);
      local_light = vec4f(local_irradiance(0u, position, hit.normal), shadow_at(position, 0.0));
      lit = hit;
    }
    var albedo = backdrop.solids[hit.solid].color;
    if backdrop.has_albedo != 0u {
      let own = textureLoad(mesh_albedo, id.xy, sample);
      albedo *= select(vec3f(1.0), own.rgb, own.a > 0.0);
    }
    let color = albedo * (light_on(hit.normal, local_light.a) + local_light.rgb);
    let distance = select(hit.distance, max(hit.distance + backdrop.near, 0.0), is_orthographic);
    let cosine = dot(ray.direction, normalize(backdrop.direction[2].xyz));
    let kept = transmittances_at(vec4f(distance * cosine), 1.0 / cosine, backdrop.fog_type, backdrop.fog.a, backdrop.fog_start);
    sum += vec4f(mix(backdrop.fog.rgb, color, kept.x), 1.0);
  }
  textureStore(backdrop_target, id.xy, min(sum / 4.0, vec4f(MAX_HALF_FLOAT)));
  if all(id.xy < textureDimensions(layer_motion)) {
    textureStore(layer_motion, id.xy, vec4f(vec3f(), nearest));
  }
}
