//! help = "Places a part of a firework in closed form, with no sub-emitters. Sets 'width', 'light' and 'flash'."
//! list = "update"

// A shell is STARS stars, of PARTS particles each: the segments of its streak, and then the glitter that it leaves.
const STARS = 128u;
const PARTS = 32u;
const SEGMENTS = 14u;
// In seconds. A segment's is its draw's `stretch`.
const SEGMENT_TIME = 0.045;
const CLIMB_TIME = 0.7;
const DRAG = 2.4;

fn rocket_at(p: Particle, t: f32) -> vec2f {
  let left = 1.0 - saturate(t / CLIMB_TIME);
  return p.center.xy + left * vec2f(0.12 * (0.5 * viewport.x - p.center.x), left * (viewport.y - p.center.y));
}

fn star_at(p: Particle, velocity: vec2f, t: f32) -> vec2f {
  let since = max(t, 0.0);
  let travel = 1.0 - exp(-DRAG * since);
  return p.center.xy + p.radius * (velocity * travel + vec2f(0.0, 0.26) * (since - travel / DRAG));
}

// On a tilted Fibonacci sphere. Every third star is in a slower, inner shell.
fn star_velocity(star: u32, tilt: f32) -> vec3f {
  let z = 1.0 - 2.0 * (f32(star) + 0.5) / f32(STARS);
  let azimuth = 2.399963 * f32(star);
  let direction = vec3f(sqrt(1.0 - z * z) * vec2f(cos(azimuth), sin(azimuth)), z);
  return rotate(direction, vec3f(50.0, 20.0, 360.0 * tilt)) * select(1.0, 0.52, star % 3u == 0u);
}

fn shell(particle: Particle) -> Particle {
  var p = particle;
  let part = p.id % PARTS;
  let star = p.id / PARTS % STARS;
  let luck = fract(43.7 * sin(f32(star) + 100.0 * p.seed));
  let velocity = star_velocity(star, p.seed) * (0.92 + 0.14 * luck);
  let burn_time = 1.35 + 0.5 * luck;
  let t = p.age - p.delay - CLIMB_TIME;
  let chance = vec4f(random(), random(), random(), random());
  let scatter = chance.zw - 0.5;
  var head: vec2f;
  var tail: vec2f;

  if t < 0.0 {
    // Until the burst, the first stars are the rocket's exhaust.
    let lag = 0.3 * chance.x * chance.x;
    let climbed = t + CLIMB_TIME - lag;
    head = rocket_at(p, climbed) + scatter * 30.0 * lag;
    tail = head + rocket_at(p, climbed - SEGMENT_TIME) - rocket_at(p, climbed);
    p.light = f32(star < 2u && climbed > 0.0) * (1.0 - lag / 0.3) * (0.3 + 0.7 * chance.y);
    p.width = 2.6 - 4.0 * lag;
  } else if part < SEGMENTS {
    let along = f32(part) / f32(SEGMENTS);
    let lag = f32(part) * SEGMENT_TIME;
    head = star_at(p, velocity.xy, t - lag);
    tail = star_at(p, velocity.xy, t - lag - SEGMENT_TIME);
    p.light = f32(t > lag) * (1.0 - along) * saturate(2.2 * (burn_time - t));
    p.width = (2.5 + 0.8 * velocity.z) * (1.0 - 0.7 * along);
  } else {
    let shed = burn_time * (0.12 + 0.88 * chance.x);
    let age = t - shed;
    let left = 1.0 - age / (0.3 + 0.45 * chance.y);
    head = star_at(p, velocity.xy, shed) + p.radius * age * (0.3 * scatter + vec2f(0.0, 0.16 * age));
    tail = head;
    let twinkle = 0.5 + 0.5 * sin(38.0 * age + 40.0 * chance.y);
    p.light = f32(age > 0.0) * saturate(2.0 * left) * twinkle;
    p.width = 1.8 + 2.6 * twinkle * chance.y * chance.y;
  }
  // One piece of glitter stands in for the burst's flash.
  if star == 1u && part == PARTS - 1u {
    head = p.center.xy;
    tail = head;
    p.light = 0.0;
    p.flash = f32(t > 0.0) * pow(saturate(1.0 - t / 1.2), 3.0);
  }
  p.width *= p.scale * f32(p.light > 0.0);
  p.position = vec3f(head, 0.0);
  p.velocity = vec3f((head - tail) / SEGMENT_TIME, 0.0);
  return p;
}
