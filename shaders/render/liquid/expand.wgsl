// Expands a liquid's spheres to records, for tiles.wgsl here. Each has a head, and in a view with blur its velocity:
//   origin in pixels; linear depth; radius in pixels
//   colour and optical depth, as half floats; radius in world units; half extents
#import "render/geometry/expand.wgsl"
#import "render/geometry/no_splats.wgsl"
#import "render/liquid/drop.wgsl"

struct Primitive {
  is_visible: bool,
  bounds: ScreenBounds,
  view_depth: f32,
  flags: u32,
  colors: RecordColors,
  sphere: vec4f,
  velocity: vec3f,
}

fn block_count() -> u32 {
  return block_list.args.count;
}

fn primitive_of(block: u32, lane: u32) -> Primitive {
  let drop = liquid_sphere_of(block * BLOCK_SLOTS + lane);
  let survives = survives_overflow();
  var out = Primitive();
  out.bounds.origin = pixel_of_clip(drop.clip);
  out.bounds.extents = drop.sphere.zz;
  out.colors.base = vec4f(drop.color, drop.sphere.w / drawn_fraction);
  out.sphere = drop.sphere;
  out.velocity = drop.velocity;
  out.is_visible = drop.is_visible && survives && is_on_screen(out.bounds)
    && is_finite(sum_of(drop.sphere.xyz) + out.bounds.origin.x + out.bounds.origin.y);
  return out;
}

fn write_primitive(address: u32, drop: Primitive) {
  write_vector(address, vec4f(drop.bounds.origin, drop.sphere.xz));
  write_words(address + 1u, vec4u(pack_halves(drop.colors.base), bitcast<u32>(drop.sphere.y), pack_extents(drop.bounds.extents)));
  if view.is_blurred != 0u {
    write_vector(address + HEAD_VECTORS, vec4f(drop.velocity, 0.0));
  }
}
