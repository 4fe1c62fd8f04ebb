// Reads records.
#import "render/shading/flags.wgsl"
#import "render/shading/record.wgsl"

@binding(auto) var record_heap: texture_2d<u32>;

fn heap_vector(address: u32) -> vec4u {
  return textureLoad(record_heap, heap_texel(address), 0);
}

fn footprint_of(placement: vec4u, shading: vec4u) -> Footprint {
  return footprint_of_box(bitcast<vec2f>(placement.xy), unpack_bfloats(shading.w));
}

// A record's first vectors, which a rasteriser keeps at hand, and where the rest are.
struct Record {
  placement: vec4u,
  shading: vec4u,
  // Only if it is ORIENTED.
  matrix: vec4f,
  address: u32,
}

fn flags_of(record: Record) -> u32 {
  return record.shading.z;
}

fn origin_of(record: Record) -> vec2f {
  return bitcast<vec2f>(record.placement.xy);
}

fn geometry_words(record: Record, index: u32) -> vec4u {
  return heap_vector(record.address + geometry_slot(flags_of(record)) + index);
}

fn geometry_vector(record: Record, index: u32) -> vec4f {
  return bitcast<vec4f>(geometry_words(record, index));
}

fn load_record(address: u32) -> Record {
  var record = Record(heap_vector(address), heap_vector(address + 1u), vec4f(), address);
  if has(flags_of(record), ORIENTED) {
    record.matrix = bitcast<vec4f>(heap_vector(address + HEAD_VECTORS));
  }
  return record;
}

fn blur_of(record: Record) -> Blur {
  let vector = bitcast<vec4f>(heap_vector(record.address + blur_slot(flags_of(record))));
  return Blur(vector.xy, vector.z, vector.w);
}

// Across the narrow side of an ORIENTED or BLURRED record, which its bounding box may fit poorly.
fn slab_of(record: Record) -> Slab {
  if !has(flags_of(record), WIDENED) {
    return unblurred_slab_of(record);
  }
  let blur = blur_of(record);
  let normal = normalize_or(vec3f(-blur.motion.y, blur.motion.x, 0.0), vec3f(1.0, 0.0, 0.0)).xy;
  let along_motion = Slab(normal, 0.0, dot(abs(normal), unpack_bfloats(record.shading.w) - 0.5 * abs(blur.motion)));
  if has(flags_of(record), ORIENTED) {
    var own = unblurred_slab_of(record);
    own.half_width += blur.radius + 0.5 * abs(dot(own.normal, blur.motion));
    if own.half_width < along_motion.half_width {
      return own;
    }
  }
  return along_motion;
}

fn unblurred_slab_of(record: Record) -> Slab {
  if has(flags_of(record), IS_PROJECTIVE) {
    let slab = geometry_vector(record, 1u);
    return Slab(slab.xy, slab.z, slab.w);
  }
  let m = record.matrix;
  let gradient = select(m.zw, m.xy, dot(m.xy, m.xy) > dot(m.zw, m.zw));
  let half_width = inverseSqrt(dot(gradient, gradient));
  return Slab(gradient * half_width, 0.0, half_width + edge_margin(flags_of(record)));
}
