// A particle as it casts a shadow or emits light: a sprite of its size that always faces the light, or what it lights.
#import "shared/lights.wgsl"
#import "render/geometry/own_material.wgsl"

@binding(auto) var<uniform> lighting_params: LightingParams;

struct Caster {
  is_valid: bool,
  position: vec3f,
  // Half the side of a square with the sprite's area.
  radius: f32,
  material: MaterialInputs,
  emits_light: f32,
}

fn caster_of(item: u32) -> Caster {
  ignores_depth_range = true;
  let p = interpolated_particle(item);
  if !p.alive {
    return Caster();
  }
  let attributes = render_attributes_of(p);
  let position = to_world(vec4f(p.position, 1.0));
  let w = abs((view.clip_from_world * vec4f(position, 1.0)).w);
  var size = max(silhouette_size(attributes), vec2f()) * world_units_per_size(w);
  size.y += length(to_world(vec4f(p.velocity, 0.0))) * clamp(stretch_of(attributes), 0.0, p.age);
  if IS_POINT {
    size = vec2f(view.pixel_ratio * w / view.pixels_per_unit);
  }
  particle_varyings = material_varyings(p);
  let radius = 0.5 * sqrt(size.x * size.y);
  let material = material_inputs_of(attributes);
  // A ribbon can taper to nothing at the end of a segment that shows.
  let is_valid = all_finite(attributes) && is_finite(sum_of(position) + radius) && (IS_RIBBON || (radius > 0.0 && !is_invisible(material)));
  return Caster(is_valid, position, radius, material, max(attributes.emits_light, 0.0));
}

// The shape's mean coverage of one of `across` × `across` cells, whose centre is at `offset` in quad coordinates.
fn shape_coverage(offset: vec2f, across: u32) -> f32 {
  if IS_RIBBON {
    return select(1.0, 8.0 / 15.0, has(ALL_FLAGS, SOFT_SHAPE));
  }
  let is_sprite = MESH_VERTICES == 0u && !IS_SHEET && !IS_LIQUID;
  if is_sprite && has(ALL_FLAGS, SOFT_SHAPE) {
    let inside = saturate(1.0 - dot(offset, offset));
    return select(inside * inside, PI / 12.0, across == 1u);
  }
  if select(!IS_SHEET, has(ALL_FLAGS, DISC_SHAPE), is_sprite) {
    return select(saturate(0.5 + 0.5 * f32(across) * (1.0 - length(offset))), PI / 4.0, across == 1u);
  }
  return 1.0;
}

// In quad coordinates.
fn cell_center(index: u32, across: u32) -> vec2f {
  return (2.0 * vec2f(vec2u(index % across, index / across)) + 1.0) / f32(across) - 1.0;
}

// What such a cell emits, premultiplied, and its alpha. It has been through the texture and the material.
fn sample_caster(caster: Caster, offset: vec2f, across: u32) -> vec4f {
  let uv = 0.5 + vec2f(0.5, -0.5) * offset;
  let inputs = caster.material.surface;
  let start = Surface(
    uv, vec2f(1.0), view.origin + caster.position, to_camera(caster.position), view.right, view.up, true, inputs.color, inputs.glow, 0.0,
  );
  let footprint = 1.0 / f32(across);
  let surface = apply_own_material(start, caster.material, TexCoords(uv.xxxx, uv.yyyy, vec2f(footprint, 0.0), vec2f(0.0, footprint)));
  let straight = valid_color(vec4f(surface.glow + select(surface.color.rgb, vec3f(), IS_LIT), surface.color.a));
  let alpha = select(straight.a * inputs.coverage, select(step(caster.material.threshold, straight.a), straight.a, has(ALL_FLAGS, TEXTURED)), IS_OPAQUE);
  return vec4f(straight.rgb, select(1.0, inputs.occlusion, BLEND == PREMULTIPLIED)) * (alpha * shape_coverage(offset, across));
}
