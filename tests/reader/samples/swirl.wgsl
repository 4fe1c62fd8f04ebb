//! help = "Turns particles about an axis."
//! list = "update"
//! keys.axis = { help = "Through the origin." }
//! keys.speed = { default = 2, min = 0, max = 100 }
//! keys.turns = { default = 1 }

/* Names that the engine /* also */ uses. */
const hash = 0.5f;
alias Direction = vec3<f32>;

struct Orbit {
  target: Direction,
  reach: f32,
}

fn widen(orbit: ptr<function, Orbit>, turns: u32) {
  for (var i = 0u; i < (turns & 0xfu); i++) {
    (*orbit).reach += 1e-3 * random();
  }
}

@must_use
fn swirl(p: Particle, axis: vec3f, speed: f32, turns: u32) -> Force {
  var orbit = Orbit(cross(axis, p.position), hash);
  widen(&orbit, turns);
  if orbit.reach > 1.0 {
    return Force();
  } else {
    return Force(orbit.target * speed, 0.0);
  }
}
