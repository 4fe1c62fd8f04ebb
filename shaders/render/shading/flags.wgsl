// The generated code declares ANY_FLAGS and ALL_FLAGS: the union and the intersection of the flags that this shader
// can meet. So only a feature that some records have and others lack costs a branch.
#import "shared/records.wgsl"

// Whether any of the flags in `wanted` is set.
fn has(flags: u32, wanted: u32) -> bool {
  return (ANY_FLAGS & wanted) != 0u && ((ALL_FLAGS & wanted) != 0u || (flags & wanted) != 0u);
}

// An opaque record is blurred afterwards, with its layer.
const WIDENED = select(BLURRED, 0u, IS_OPAQUE);

// Where a record's optional parts are. See record.wgsl.
fn texture_slot(flags: u32) -> u32 {
  return HEAD_VECTORS + u32(has(flags, ORIENTED));
}

fn lighting_slot(flags: u32) -> u32 {
  return texture_slot(flags) + u32(has(flags, TEXTURED));
}

fn blur_slot(flags: u32) -> u32 {
  return lighting_slot(flags) + u32(has(flags, HAS_LIGHTING_PART));
}

fn geometry_slot(flags: u32) -> u32 {
  return blur_slot(flags) + u32(has(flags, BLURRED));
}

fn per_pixel_slot(flags: u32) -> u32 {
  return geometry_slot(flags) + u32(has(flags, PERSPECTIVE)) * PERSPECTIVE_VECTORS + u32(has(flags, RIBBON)) * RIBBON_VECTORS;
}

// Pixels by which antialiasing extends past a shape's edge.
fn edge_margin(flags: u32) -> f32 {
  return select(0.5, 0.0, has(flags, SOFT_SHAPE));
}
