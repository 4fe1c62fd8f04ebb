// The usual WebGPU particle system: an array of structs in two buffers, an atomic append of each survivor to an
// indirect draw, and instanced quads blended by the hardware. It plays ../scene.toml. This file heads the next two.

struct Particle {
  position: vec3f,
  age: f32,
  velocity: vec3f,
  lifetime: f32,
}

struct Uniforms {
  viewport: vec2f,
  // In pixels; 0 for points.
  sprite_width: f32,
  frame: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
