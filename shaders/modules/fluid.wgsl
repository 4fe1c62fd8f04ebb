//! help = "Makes the particles a liquid that keeps its volume (SPH). Colliders and bounds are its walls."
//! keys.spacing = { default = 0.05, min = 1e-9, help = "The distance between particles at rest: each takes up a cube of this side. A grid with the same spacing starts at rest." }
//! keys.viscosity = { default = 0, min = 0, help = "Kinematic, in square units a second. In metres, oil has 0.0001 and honey 0.01." }
//! keys.planar = { default = false, help = "The particles lie in the xy plane, for 2D, and each takes up a square." }
fn fluid(p: Particle, spacing: f32, viscosity: f32, planar: bool) -> Fluid {
  return Fluid(spacing, viscosity, planar);
}
