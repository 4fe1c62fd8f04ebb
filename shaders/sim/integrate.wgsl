#import "lib/effect.wgsl"

// With z = drag * time: what drag leaves of the velocity, and how it scales the terms v t and a t² of the path.
struct Damping {
  left: f32,
  first: f32,
  second: f32,
}

fn damping(z: f32) -> Damping {
  if abs(z) < 0.25 {
    // The closed forms below cancel here, so this is their series.
    let second = 1.0 / 2.0 - z * (1.0 / 6.0 - z * (1.0 / 24.0 - z * (1.0 / 120.0 - z / 720.0)));
    let first = 1.0 - z * second;
    return Damping(1.0 - z * first, first, second);
  }
  let left = exp(-z);
  let first = (1.0 - left) / z;
  return Damping(left, first, (1.0 - first) / z);
}

// Halfway through the last `steps` of the step.
fn sample_forces(start: Particle, steps: f32) -> Force {
  let h = steps * STEP_SECONDS;
  // A particle born as the step ends is updated too, and expressions may divide by dt.
  dt = max(h, 1e-12);
  set_clock(0.5 * steps);
  var halfway = start;
  halfway.position += start.velocity * (0.5 * h);
  halfway.age += 0.5 * h;
  return forces(halfway);
}

fn velocity_after(velocity: vec3f, force: Force, seconds: f32) -> vec3f {
  let damped = damping(force.drag * seconds);
  return velocity * damped.left + force.acceleration * (seconds * damped.first);
}

// Moves a particle through the last `steps` of the step. Forces are sampled halfway and then followed in closed form.
// That is exact for constant acceleration and drag; without drag it is drift-kick-drift, which keeps orbits.
fn integrate(start: Particle, steps: f32) -> Particle {
  let h = steps * STEP_SECONDS;
  let force = sample_forces(start, steps);
  let damped = damping(force.drag * h);

  var p = start;
  p.position += (start.velocity * damped.first + force.acceleration * (h * damped.second)) * h;
  p.velocity = velocity_after(start.velocity, force, h);
  move_start = start.position;
  move_acceleration = force.acceleration - force.drag * p.velocity;
  set_clock(0.0);
  return p;
}
