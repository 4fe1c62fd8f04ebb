// From a particle in the simulation's buffer to a sprite on the screen. Declares what every drawing of an effect binds.
#import "lib/launch.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "draw/sprite.wgsl"

@group(0) @binding(2) var<storage> list: BlockList;
@group(0) @binding(3) var<storage> state: array<vec4u>;
@group(0) @binding(4) var<uniform> view: View;
@group(0) @binding(5) var sprite_layers: texture_2d_array<f32>;
@group(0) @binding(6) var sprite_sampler: sampler;

// Beyond this a sprite is flat across any screen, and its square would soon overflow.
const WIDEST_RADIUS = 1e7;

// A thinned sprite's extra light widens it up to this radius before it brightens it, so that less of it clips. A lower
// resolution has widened it already.
const WIDEST_GROWN = 1.5;

// The share of the particles like this one that are drawn.
var<private> sampled: f32;

struct Look {
  color: vec4f,
  opacity: f32,
  size: f32,
  layer: u32,
}

fn is_visible(sprite: Sprite) -> bool {
  return sprite.radius > 0.0;
}

// The particle as it was at the time shown, which is up to a step before its state. It is not `alive` if it was not then.
fn particle_shown(item: u32) -> Particle {
  let block = list.blocks[item / BLOCK_SLOTS];
  let lane = item % BLOCK_SLOTS;
  if lane >= block.filled {
    return Particle();
  }
  enter_instance(block.instance);
  let lead = table.rows[block.instance].instance.lead;
  set_clock(lead);
  let stored = load_particle(block.index * BLOCK_SLOTS + lane, block.side);
  let age = abs(stored.age_in_steps) - lead;
  var p = stored.particle;
  p.position -= p.velocity * (lead * STEP_SECONDS);
  p.age = age / STEPS_PER_SECOND;
  p.alive = age >= 0.0 && (table.rows[block.instance].instance.flags & SHOWN) != 0u;
  if stored.age_in_steps < 0.0 {
    p.alive = p.alive && lead > 0.0 && stored.age_in_steps != KILLED && age < to_steps(p.lifetime);
  }
  sampled = max(view.drawn_share, block.thinning.least_drawn);
  if min(sampled, block.thinning.earlier_share) < 1.0 {
    if can_be_thinned(p) {
      let is_older = abs(stored.age_in_steps) >= block.thinning.since;
      sampled = min(sampled, select(block.thinning.share, block.thinning.earlier_share, is_older));
    }
    p.alive = p.alive && rank() < sampled;
  }
  return p;
}

// A point is a logical pixel's light, on a square of whole pixels.
fn fit_point(ideal: Sprite) -> Sprite {
  var point = ideal;
  let width = f32(view.point_width);
  point.radius = 0.5 * width;
  point.center = floor(ideal.center - (point.radius - 0.5)) + point.radius;
  point.light = min(ideal.light * (view.pixel_ratio * view.pixel_ratio / (width * width)), vec3f(BRIGHTEST));
  return point;
}

fn covered_by(sprite: Sprite) -> Footprint {
  if IS_POINT {
    return pixels_within(sprite.center, sprite.radius);
  }
  return footprint_of(sprite);
}

// `item` counts lanes through the list of blocks.
fn sprite_of(item: u32) -> Sprite {
  let p = particle_shown(item);
  let clip = view.clip_from_world * vec4f(p.position, 1.0);
  if !p.alive || !(clip.w > 0.0 && clip.z >= 0.0 && clip.z <= clip.w) {
    return Sprite();
  }
  let look = look_of(p);
  let center = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
  if !is_finite(center.x + center.y + sum_of(look.color.rgb) + look.color.a + look.opacity + look.size) {
    return Sprite();
  }
  let alpha = max(look.color.a, 0.0) * max(look.opacity, 0.0);
  let light = min(max(look.color.rgb, vec3f()) * (alpha / sampled), vec3f(FOREVER));
  let scale = select(view.pixels_per_unit / clip.w, view.pixel_ratio, SIZE_IN_PIXELS);
  let radius = min(0.5 * look.size * scale, WIDEST_RADIUS);
  if largest_of(light) <= 0.0 || (radius <= 0.0 && !IS_POINT) {
    return Sprite();
  }
  // Multiples of the golden ratio spread evenly, so the rounding of many faint particles cancels.
  var sprite = Sprite(center, radius, clip.z / clip.w, light, look.layer, unit_float(p.id * 0x9e3779b9u));
  if IS_POINT {
    sprite = fit_point(sprite);
  } else {
    sprite = fit_to_pixels(sprite, min(radius * inverseSqrt(sampled), select(0.0, WIDEST_GROWN * min(view.pixel_ratio, 1.0), sampled < 1.0)));
  }
  let footprint = covered_by(sprite);
  if any(footprint.low >= footprint.high) {
    return Sprite();
  }
  return sprite;
}
