//! help = "Whatever the camera sees of the scene, by its depth: a host's geometry, or the solids of [view]. What is off screen or hidden stops nothing."
//! keys.thickness = { default = 0.1, min = 0, help = "A particle that is further behind a surface than this passes behind it." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }

const MOST_LOOKS = 32.0;

fn collide_depth(p: Particle, thickness: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let first = seen_pixel(move_start);
  let last = seen_pixel(p.position);
  let pixels = select(MOST_LOOKS, distance(first.xy, last.xy), min(first.z, last.z) > 0.0);
  let looks = clamp(ceil(pixels / 2.0), 1.0, MOST_LOOKS);
  for (var i = 0.0; i <= looks; i += 1.0) {
    let pixel = seen_pixel(mix(move_start, p.position, i / looks));
    let seen = seen_surface(pixel);
    let height = dot(move_start - seen.spot, seen.outward);
    let depth = dot(seen.spot - p.position, seen.outward);
    if !seen.exists || depth <= 0.0 || height < -thickness {
      continue;
    }
    // The pixel stands for a plane, but only as far as the next look.
    let share = saturate(height / max(height + depth, 1e-30));
    let place = mix(move_start, p.position, share);
    if distance(seen_pixel(place).xy, pixel.xy) <= pixels / looks + 1.0 {
      return contact_at(share, place - seen.outward * dot(place - seen.spot, seen.outward), seen.outward, bounce, friction, kill);
    }
  }
  return Contact();
}
