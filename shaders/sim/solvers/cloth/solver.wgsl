//! returns = "Cloth"
//! state_words = 4
//! joins_grid = true

// See modules/cloth.wgsl.
struct Cloth {
  stretch_stiffness: f32,
  bend_stiffness: f32,
  pinned: bool,
  pin_offset: vec3f,
  wind: vec3f,
  drag: f32,
  planar: bool,
}

// The state is the node's anchor, and 1 if it was not pinned in the last step. The anchor is where it is held if it is
// pinned: in the instance's space, and before `pin_offset`.
fn initial_solver_state(local: Particle) -> vec4u {
  return vec4u(bitcast<vec3u>(local.position), 0u);
}
