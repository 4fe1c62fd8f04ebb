// What a module returns to make its emitter's particles one body. See modules/cloth.wgsl and modules/fluid.wgsl.

struct Cloth {
  stretch_stiffness: f32,
  bend_stiffness: f32,
  pinned: bool,
  pin_offset: vec3f,
  wind: vec3f,
  drag: f32,
  planar: bool,
}

struct Fluid {
  spacing: f32,
  viscosity: f32,
  planar: bool,
}
