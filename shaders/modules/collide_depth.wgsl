//! help = "Depth buffer collision with a host's geometry, or the solids of [view]. Surfaces that are off screen or occluded do not collide."
//! keys.thickness = { default = 0.1, min = 0, help = "A particle that is further behind a surface than this passes behind it." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }

// The move is ray-marched in screen space, with a sample every two pixels up to this limit.
const MAX_SAMPLES = 32.0;

fn collide_depth(p: Particle, thickness: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let first = seen_pixel(move_start);
  let last = seen_pixel(p.position);
  let pixels = select(MAX_SAMPLES, distance(first.xy, last.xy), min(first.z, last.z) > 0.0);
  let samples = clamp(ceil(pixels / 2.0), 1.0, MAX_SAMPLES);
  for (var i = 0.0; i <= samples; i += 1.0) {
    let pixel = seen_pixel(mix(move_start, p.position, i / samples));
    let surface = seen_surface(pixel);
    let height = dot(move_start - surface.spot, surface.outward);
    let depth = dot(surface.spot - p.position, surface.outward);
    if !surface.exists || depth <= 0.0 || height < -thickness {
      continue;
    }
    // The pixel's plane is valid only as far as the next sample.
    let toi = saturate(height / max(height + depth, 1e-30));
    let point = mix(move_start, p.position, toi);
    if distance(seen_pixel(point).xy, pixel.xy) <= pixels / samples + 1.0 {
      return contact_at(toi, point - surface.outward * dot(point - surface.spot, surface.outward), surface.outward,
        bounce, friction, kill);
    }
  }
  return Contact();
}
