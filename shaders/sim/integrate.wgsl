#import "lib/floating_origin.wgsl"

// The exact solution for linear drag, with z = drag * time: the velocity's decay exp(-z), and the factors φ₁ and φ₂ of
// an exponential integrator, which scale the terms v t and a t² of the position.
struct Damping {
  decay: f32,
  phi1: f32,
  phi2: f32,
}

fn damping(z: f32) -> Damping {
  if abs(z) < 0.25 {
    // The closed forms suffer cancellation near 0, so this is their Taylor series.
    let phi2 = 1.0 / 2.0 - z * (1.0 / 6.0 - z * (1.0 / 24.0 - z * (1.0 / 120.0 - z / 720.0)));
    let phi1 = 1.0 - z * phi2;
    return Damping(1.0 - z * phi1, phi1, phi2);
  }
  let decay = exp(-z);
  let phi1 = (1.0 - decay) / z;
  return Damping(decay, phi1, (1.0 - phi1) / z);
}

// Evaluates the forces at the midpoint of the last `steps` of the step.
fn sample_forces(start: Particle, steps: f32) -> Force {
  let h = steps * STEP_SECONDS;
  // A particle born as the step ends is updated too, and expressions may divide by dt.
  dt = max(h, 1e-12);
  set_clock(0.5 * steps);
  var midpoint = start;
  midpoint.position += start.velocity * (0.5 * h);
  midpoint.age += 0.5 * h;
  return forces(midpoint);
}

fn velocity_after(velocity: vec3f, force: Force, seconds: f32) -> vec3f {
  let damped = damping(force.drag * seconds);
  return velocity * damped.decay + force.acceleration * (seconds * damped.phi1);
}

// Integrates a particle through the last `steps` of the step, with midpoint forces in closed form. That is exact for
// constant acceleration and drag. Without drag it is drift-kick-drift leapfrog, which is symplectic and so keeps
// orbits.
fn integrate(start: Particle, steps: f32) -> Particle {
  let h = steps * STEP_SECONDS;
  let force = sample_forces(start, steps);
  let damped = damping(force.drag * h);

  var p = start;
  p.position = displaced(p.position, (start.velocity * damped.phi1 + force.acceleration * (h * damped.phi2)) * h);
  p.velocity = velocity_after(start.velocity, force, h);
  move_start = start.position;
  move_acceleration = force.acceleration - force.drag * p.velocity;
  set_clock(0.0);
  return p;
}
