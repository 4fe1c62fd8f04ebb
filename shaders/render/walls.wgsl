// Drawing between steps, for an emitter with a module such as `bounds`. Here `first_contact` knows only walls.
#import "sim/collide.wgsl"

// A particle stores nothing of a bounce off these walls, so stepping back can cross them. The bounce is then undone: it
// came in faster, by the inverse of its restitution.
fn within_walls(stepped: Particle, end: vec3f) -> Particle {
  // A bounce that left almost no speed says too little of the speed before it.
  const LEAST_RESTITUTION = 0.1;
  var p = stepped;
  includes_walls = true;
  move_start = end;
  // Once for each axis; and again without restitution, for a particle that this has taken past the opposite wall.
  for (var i = 0u; i < 6u; i++) {
    let wall = first_contact(p);
    let rounding = 1e-6 * dot(abs(end), abs(wall.normal));
    if !wall.touches || dot(wall.point - end, wall.normal) > rounding {
      break;
    }
    let speed = dot(p.velocity, wall.normal);
    let gain = select(1.0, 1.0 + 1.0 / max(wall.bounce, LEAST_RESTITUTION), i < 3u && wall.bounce > 0.0 && speed > 0.0);
    p.position += wall.normal * (gain * dot(wall.point - p.position, wall.normal));
    p.velocity -= wall.normal * (gain * max(speed, 0.0));
  }
  return p;
}
