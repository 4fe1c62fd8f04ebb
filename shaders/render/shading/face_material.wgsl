#import "shared/atlas.wgsl"

// What is the same all over a triangle of a mesh or a sheet.
struct FaceMaterial {
  flags: u32,
  id: u32,
  frames: Frames,
  // How its texture is addressed, and the dither seed.
  options: u32,
  // These are as in MaterialInputs and SurfaceInputs.
  threshold: f32,
  coverage: f32,
  occlusion: f32,
  // For `blend = "distort"`, its strength in world units.
  scattering_or_distortion: f32,
  // How far towards the light its shadow is looked up, so that a caster does not shade itself.
  shadow_bias: f32,
}
