// Render interpolation for an emitter with a module such as `bounds`. Here `first_contact` tests only walls.
#import "sim/collide.wgsl"

// Bounces off these walls are not stored, so rewinding can cross them. The bounce is then undone: the incoming speed
// was the outgoing speed over the restitution.
fn within_walls(rewound: Particle, end: vec3f) -> Particle {
  // With less restitution than this, the outgoing speed is too poor an estimate of the incoming.
  const MIN_RESTITUTION = 0.1;
  var p = rewound;
  includes_walls = true;
  move_start = end;
  // Once for each axis; and again without restitution, for a particle that this has taken past the opposite wall.
  for (var i = 0u; i < 6u; i++) {
    let wall = first_contact(p);
    let tolerance = 1e-6 * dot(abs(end), abs(wall.normal));
    if !wall.touches || dot(wall.point - end, wall.normal) > tolerance {
      break;
    }
    let speed = dot(p.velocity, wall.normal);
    let gain = select(1.0, 1.0 + 1.0 / max(wall.bounce, MIN_RESTITUTION), i < 3u && wall.bounce > 0.0 && speed > 0.0);
    p.position += wall.normal * (gain * dot(wall.point - p.position, wall.normal));
    p.velocity -= wall.normal * (gain * max(speed, 0.0));
  }
  return p;
}
