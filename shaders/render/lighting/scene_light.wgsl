// For a host: the light that particles emit onto the surfaces of its depth buffer, and their shadows on them.
#import "render/camera.wgsl"
#import "render/depth.wgsl"
#import "render/fog.wgsl"
#import "render/lights.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var scene_light: texture_storage_2d<rgba16float, write>;

fn scene_position(pixel: vec2i) -> vec3f {
  let inside = clamp(pixel, vec2i(), vec2i(view.size) - 1);
  return position_of_pixel(vec2f(inside) + 0.5, min(linear_depth(depth_at(vec2u(inside))), 1e15));
}

// The shorter of the two differences, which is the one that does not cross an edge.
fn scene_tangent(pixel: vec2i, axis: vec2i) -> vec3f {
  let ahead = scene_position(pixel + axis) - scene_position(pixel);
  let behind = scene_position(pixel) - scene_position(pixel - axis);
  let is_ahead = any(ahead != vec3f()) && (all(behind == vec3f()) || dot(ahead, ahead) < dot(behind, behind));
  return normalize_or(select(behind, ahead, is_ahead), vec3f());
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= view.size) {
    return;
  }
  var light = vec4f(0.0, 0.0, 0.0, 1.0);
  if depth_at(id.xy) < far_plane_depth() {
    let pixel = vec2i(id.xy);
    let position = scene_position(pixel);
    let normal = normalize_or(cross(scene_tangent(pixel, vec2i(1, 0)), scene_tangent(pixel, vec2i(0, 1))), -view.forward);
    let emitted = local_irradiance(light_table.header.first_emitted, position, faceForward(normal, -to_camera(position), normal));
    light = vec4f(min(emitted, vec3f(MAX_HALF_FLOAT)), shadow_at(position, 0.0));
  }
  textureStore(scene_light, id.xy + vec2u(viewport_corner.pixel), light);
}
