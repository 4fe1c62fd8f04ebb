// The inputs of a material, in a shader that all draws share, which finds them in the heap.
#import "render/shading/heap.wgsl"
#import "render/shading/material.wgsl"

struct MaterialAddresses {
  first_rect: u32,
  constants: u32,
  varyings: u32,
  // A ribbon's segment has each varying at both its ends.
  is_ribbon: bool,
  progress: f32,
}

// Set this before applying a material.
var<private> material_addresses: MaterialAddresses;

fn first_material_rect() -> u32 {
  return material_addresses.first_rect;
}

fn material_words(index: u32) -> vec4u {
  return heap_vector(material_addresses.constants + index);
}

fn material_varying(index: u32) -> vec4f {
  let first = material_addresses.varyings;
  if (ANY_FLAGS & RIBBON) != 0u && material_addresses.is_ribbon {
    let start = bitcast<vec4f>(heap_vector(first + 2u * index));
    return start + (bitcast<vec4f>(heap_vector(first + 2u * index + 1u)) - start) * material_addresses.progress;
  }
  return bitcast<vec4f>(heap_vector(first + index));
}
