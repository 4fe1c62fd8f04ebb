// Draws a list of records on the hardware rasteriser, back to front, each as a rectangle that bounds it on the screen.
// The generated code declares IS_OPAQUE and HAS_SPLIT.
#import "lib/indirect.wgsl"
#import "render/layer_params.wgsl"
#import "render/shading/shade.wgsl"
#import "render/shading/split.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var<storage> record_order: array<vec2u>;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) placement: vec4u,
  @location(1) @interpolate(flat) shading: vec4u,
  @location(2) @interpolate(flat) address: u32,
}

// In pixels from the origin.
fn corner_of(record: Record, sides: vec2<bool>) -> vec2f {
  // Under MSAA a pixel gets its full colour only if the geometry covers every sample.
  let margin = select(0.02, 0.75, view.samples > 1u);
  let footprint = footprint_of(record.placement, record.shading);
  let low = vec2f(footprint.low) - origin_of(record);
  let high = vec2f(footprint.high) - origin_of(record);
  if has(flags_of(record), ORIENTED | WIDENED) {
    let slab = slab_of(record);
    let direction = vec2f(slab.normal.y, -slab.normal.x);
    let half_length = dot(0.5 * (high - low), abs(direction));
    // Thin and diagonal, it fills little of its box.
    if 4.0 * half_length * (slab.half_width + margin) < (high.x - low.x) * (high.y - low.y) {
      let signs = select(vec2f(-1.0), vec2f(1.0), sides);
      let along = dot(0.5 * (low + high), direction) + signs.x * half_length;
      return direction * along + slab.normal * (slab.offset + signs.y * (slab.half_width + margin));
    }
  }
  return select(low, high, sides);
}

fn vertex_at(record: Record, offset: vec2f) -> VertexOutput {
  let clip = ((origin_of(record) + offset) / vec2f(view.size) - 0.5) * vec2f(2.0, -2.0);
  let depth = dot(depth_plane(record), vec3f(offset, 1.0)) * view.depth_sign;
  return VertexOutput(vec4f(clip, depth, 1.0), record.placement, record.shading, record.address);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let record = load_record(record_order[index / QUAD_VERTICES].y);
  return vertex_at(record, corner_of(record, quad_corner(index)));
}

// For a list of nothing but points of one pixel.
@vertex
fn point_vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  return vertex_at(load_record(record_order[index].y), vec2f());
}

fn shade_fragment(in: VertexOutput) -> Shaded {
  var record = Record(in.placement, in.shading, vec4f(), in.address);
  if has(flags_of(record), ORIENTED) {
    record.matrix = bitcast<vec4f>(heap_vector(in.address + HEAD_VECTORS));
  }
  let pixel = vec2u(view_pixel(in.position));
  let max_depth = select(far_plane_depth(), depth_at(pixel), layer_params.tests_depth != 0u);
  let center = vec2f(pixel) + 0.5;
  distinct_pixels = 1u;
  let fade_depth = depth_behind(pixel, in.position.z * view.depth_sign);
  var shaded = shade_record(record, mat2x4f(center.xxxx, center.yyyy), vec4f(max_depth), vec4f(fade_depth));
  if HAS_SPLIT && layer_params.side != ALL_SIDES {
    let texels = surface_texels(pixel);
    let surfaces = surfaces_of(texels, texels, texels, texels);
    shaded.weight *= f32(is_on_side(layer_params.side, surfaces, shaded.depth, rank_of(flags_of(record))).x);
  }
  return shaded;
}

fn first_color(colors: Colors) -> vec4f {
  return vec4f(colors.r.x, colors.g.x, colors.b.x, colors.a.x);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  let shaded = shade_fragment(in);
  return min(first_color(shaded.colors) * shaded.weight.x, vec4f(vec3f(MAX_HALF_FLOAT), 1.0));
}

@fragment
fn opaque_fragment(in: VertexOutput) -> OpaqueOutput {
  let shaded = shade_fragment(in);
  return OpaqueOutput(vec4f(min(first_color(shaded.colors).rgb, vec3f(MAX_HALF_FLOAT)), 1.0), shaded.samples.x);
}
