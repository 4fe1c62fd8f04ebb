//! help = "Joins the particles of a grid into a sheet, or into a rope if the grid is a line."
//! keys.pinned = { default = false, help = "These nodes are fixed, and move with the instance: \"shape.grid.x == 0\" is the left edge, or a rope's end." }
//! keys.pin_offset = { default = [0, 0, 0], help = "Moves pins, in the instance's space." }
//! keys.stretch_stiffness = { default = inf, min = 0, infinite = true, help = "A length L that hangs under gravity g stretches by the fraction g L / (2 × this). inf keeps that under 2%." }
//! keys.bend_stiffness = { default = 0, min = 0, help = "A length L that is held out level droops by g L⁴ / (8 × this)." }
//! keys.wind = { default = [0, 0, 0], help = "The air's velocity. Unlike the wind module's, it pushes on the cloth's face, and so makes it flutter." }
//! keys.drag = { default = 2, min = 0, help = "Aerodynamic drag: its speed relative to the air, face on, falls as exp(-drag × t). Light cloth has 20." }
//! keys.planar = { default = false, help = "For 2D: a sheet in the xy plane does not fold out of it." }
fn cloth(p: Particle, pinned: bool, pin_offset: vec3f, stretch_stiffness: f32, bend_stiffness: f32, wind: vec3f, drag: f32, planar: bool) -> Cloth {
  return Cloth(stretch_stiffness, bend_stiffness, pinned, pin_offset, wind, drag, planar);
}
