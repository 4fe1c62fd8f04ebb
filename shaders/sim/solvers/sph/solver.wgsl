//! returns = "Fluid"
//! state_words = 2
//! needs_depth = true

// See modules/fluid.wgsl.
struct Fluid {
  spacing: f32,
  viscosity: f32,
  planar: bool,
}

// The state is `density_offset` and `is_spray` of progress.wgsl.
fn initial_solver_state(local: Particle) -> vec4u {
  return vec4u();
}
