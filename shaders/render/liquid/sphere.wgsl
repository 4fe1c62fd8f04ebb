// Screen-space fluid rendering: van der Laan, Green and Sainz, "Screen Space Fluid Rendering with Curvature Flow",
// 2009. Particles are sphere impostors, which give each pixel its nearest surface and its thickness.
#import "render/depth.wgsl"
#import "render/linear_depth.wgsl"

// A sphere is a vec4f: linear depth, radius in world units, radius in pixels, and optical depth through the centre. The
// surface texture holds the nearest, with the linear depth of its surface; zeros mean no liquid. The thickness texture
// holds colour times optical depth, and optical depth.

// `inside` is 1 - r², for four pixels. A sphere that contains the camera is clamped to the near plane.
fn surface_distances(sphere: vec4f, inside: vec4f) -> vec4f {
  return max(sphere.x - sphere.y * sqrt(inside), vec4f(linear_depth(near_plane_depth())));
}

// `scene_distances` are the linear depths of what is opaque.
fn optical_depths(sphere: vec4f, inside: vec4f, scene_distances: vec4f) -> vec4f {
  var weights = inside * inside * sphere.w;
  if view.has_depth != 0u {
    weights *= saturate(1.0 + (scene_distances - sphere.x) / sphere.y);
  }
  return weights;
}
