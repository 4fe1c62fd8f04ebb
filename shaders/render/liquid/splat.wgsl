// A liquid is drawn in the screen: van der Laan, Green and Sainz, "Screen Space Fluid Rendering with Curvature Flow",
// 2009. Its particles are balls, drawn twice: once for the nearest surface, and once to add up what is behind it.
#import "render/material.wgsl"

struct Ball {
  @builtin(position) position: vec4f,
  @location(0) at: vec2f,
  @location(1) @interpolate(flat) color: vec3f,
  // Its distance, its radius in the world and in pixels, and its murk: how much it hides through its middle.
  @location(2) @interpolate(flat) measures: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ball {
  let p = interpolated_particle(index / QUAD_VERTICES);
  let attributes = render_attributes_of(p);
  let center = to_world(vec4f(p.position, 1.0));
  let clip = view.clip_from_world * vec4f(center, 1.0);
  let alpha = attributes.color.a * attributes.opacity;
  if !p.alive || !all_finite(attributes) || attributes.size <= 0.0 || alpha <= 0.0 || !(clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w) {
    return Ball(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(), vec3f(), vec4f());
  }
  let radius = 0.5 * attributes.size * world_scale();
  let at = select(vec2f(-1.0), vec2f(1.0), quad_corner(index));
  // Balls of the default size overlap so that this adds up to the liquid's thickness over its clarity.
  let murk = clamp(0.24 * alpha * attributes.size / max(attributes.clarity, 1e-9), 1e-3, 16.0);
  let measures = vec4f(distance_at(view.depth_sign * clip.z / clip.w), radius, radius * view.pixels_per_unit / clip.w, murk);
  let corner = center + (view.right * at.x + view.up * at.y) * radius;
  return Ball(view.clip_from_world * vec4f(corner, 1.0), at, clamp(attributes.color.rgb, vec3f(), vec3f(64.0)), measures);
}

struct Front {
  // The distance, the ball's radius in the world and in pixels, and its murk. Zeros are no liquid.
  @location(0) measures: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn solid_fragment(ball: Ball) -> Front {
  let inside = 1.0 - dot(ball.at, ball.at);
  if inside <= 0.0 {
    discard;
  }
  // A ball that the camera is in begins at the near plane.
  let distance = max(ball.measures.x - ball.measures.y * sqrt(inside), distance_at(min(view.depth_sign, 0.0)));
  return Front(vec4f(distance, ball.measures.yzw), depth_for(distance));
}

// Colour times murk, and murk.
@fragment
fn fragment(ball: Ball) -> @location(0) vec4f {
  let inside = max(1.0 - dot(ball.at, ball.at), 0.0);
  var share = inside * inside;
  if view.has_depth != 0u {
    share *= saturate(1.0 + (distance_at(depth_at(vec2u(ball.position.xy))) - ball.measures.x) / ball.measures.y);
  }
  return vec4f(ball.color, 1.0) * (ball.measures.w * share);
}
