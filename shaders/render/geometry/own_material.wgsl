// The inputs of a material, in a shader that belongs to its draw and so can read the particle.
#import "render/geometry/material.wgsl"
#import "render/shading/material.wgsl"

// Set this to `material_varyings(p)` before applying the material.
var<private> particle_varyings: array<vec4f, MAX_VARYINGS>;

fn first_material_rect() -> u32 {
  return draw_params().first_material_rect;
}

fn material_words(index: u32) -> vec4u {
  return tunable_words(FIRST_MATERIAL_TUNABLE + index);
}

fn material_varying(index: u32) -> vec4f {
  return particle_varyings[index];
}

// For one pixel. `coords` are where the draw's texture is sampled.
fn apply_own_material(surface: Surface, material: MaterialInputs, coords: TexCoords) -> Surface {
  let texture = DrawTexture(has(ALL_FLAGS, TEXTURED), frames_of(material), material.options, coords);
  return apply_material(MATERIAL_ID, surface, texture).surface;
}
