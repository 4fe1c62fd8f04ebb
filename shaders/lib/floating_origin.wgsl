// Large worlds. At 100 km a float's last bit is 8 mm, which is more than a slow particle moves in a step. So positions
// are stored, integrated and drawn relative to an origin near their instance, while effects see them in world space.
#import "lib/effect.wgsl"

// The latest position that was loaded or displaced, and the relative one that it was rounded from.
struct PrecisePosition {
  rounded: vec3f,
  relative: vec3f,
}

var<private> precise_position: PrecisePosition;

fn storage_origin() -> vec3f {
  return select(table.rows[instance_index].instance.storage_origin, vec3f(), LOCAL_SPACE);
}

fn position_from_relative(relative: vec3f) -> vec3f {
  precise_position = PrecisePosition(storage_origin() + relative, relative);
  return precise_position.rounded;
}

// It keeps its precision along each axis on which no module or collider has moved it.
fn relative_position(position: vec3f) -> vec3f {
  return select(position - storage_origin(), precise_position.relative, position == precise_position.rounded);
}

fn displaced(position: vec3f, displacement: vec3f) -> vec3f {
  return position_from_relative(relative_position(position) + displacement);
}
