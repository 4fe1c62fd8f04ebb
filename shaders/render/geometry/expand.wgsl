// The one kernel that belongs to a draw. It culls the particles, and writes a record
// for each that is left to the view's heap, in whatever order the workgroups run. `block_ranges` says where each
// block's went, from which render/raster/list.wgsl restores their order.
#import "lib/chunk.wgsl"
#import "render/geometry/material.wgsl"
#import "render/geometry/lens.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/splat/bins.wgsl"
#extern Primitive block_count primitive_of splat_of write_primitive

@binding(auto) var record_heap: texture_storage_2d<rgba32uint, write>;
// Sort keys. A splat has its bin here, and its rank `list_limits.records` further on.
@binding(auto) var<storage, read_write> record_keys: array<u32>;
@binding(auto) var<storage, read_write> block_ranges: array<BlockRange>;
@binding(auto) var<storage, read_write> record_totals: array<array<atomic<u32>, 2>>;
@binding(auto) var<uniform> overflow: Overflow;
@binding(auto) var<uniform> list_limits: ListLimits;

// A draw with no more blocks than this is spared from thinning, where that leaves enough room.
const SMALL_DRAW_BLOCKS = 64u;

var<workgroup> unlisted_lanes: array<atomic<u32>, MASK_WORDS>;
var<workgroup> splat_count: atomic<u32>;
var<workgroup> has_per_pixel: atomic<u32>;
var<workgroup> block_range: BlockRange;

fn is_dense() -> bool {
  return block_count() >= list_limits.dense_blocks;
}

// Thins the particle that was loaded last, if there are more records than room for them.
fn survives_overflow() -> bool {
  if overflow.dropped_fraction == 0.0 || (block_count() <= SMALL_DRAW_BLOCKS && overflow.thins_small_draws == 0u) {
    return true;
  }
  drawn_fraction *= 1.0 - overflow.dropped_fraction;
  return thinning_rank() < drawn_fraction;
}

const IS_FLAT = FACING == NORMAL;
const RESPONSE = select(select(ROUND_RESPONSE, LAMBERT, IS_FLAT), ISOTROPIC, IS_POINT);

fn half_range(color: vec3f) -> vec3f {
  return clamp(color, vec3f(), vec3f(MAX_HALF_FLOAT));
}

// A record's colours.
struct RecordColors {
  // With the glow and the ambient light.
  base: vec4f,
  // What is added where it faces the light.
  direct: vec3f,
  // In tangent space.
  to_light: vec3f,
}

// `tangents` are the record's right, up and normal.
fn record_colors_of(material: MaterialInputs, light: Illumination, tangents: mat3x3f) -> RecordColors {
  let to_light = light.direct.direction * tangents;
  var reflected = material.color.rgb;
  var direct = vec3f();
  if has(ALL_FLAGS, LIT) {
    reflected *= light.ambient;
    direct = material.color.rgb * light.direct.color;
  } else if IS_LIT {
    reflected *= light.ambient + light.direct.color * diffuse(RESPONSE, to_light.zzzz).x;
  }
  return RecordColors(vec4f(half_range(reflected + material.glow), material.color.a), half_range(direct), to_light);
}

// For a PER_PIXEL record.
fn straight_colors_of(material: MaterialInputs, light: IncidentLight) -> RecordColors {
  let color = material.surface.color;
  return RecordColors(vec4f(half_range(color.rgb), min(color.a, MAX_HALF_FLOAT)), half_range(light.color), light.direction);
}

fn largest_channel(colors: RecordColors) -> f32 {
  return max(largest_of(max(colors.base.rgb, colors.direct)), colors.base.a);
}

fn write_words(address: u32, words: vec4u) {
  textureStore(record_heap, heap_texel(address), words);
}

fn write_vector(address: u32, vector: vec4f) {
  write_words(address, bitcast<vec4u>(vector));
}

fn header_for(flags: u32, largest: f32) -> u32 {
  return (flags & HEADER_FLAGS) | (draw_params().rank << RANK_SHIFT) | exponent_for(largest);
}

fn packed_base(colors: RecordColors, header: u32) -> vec2u {
  return pack_halves(colors.base / color_scale(header));
}

fn packed_lighting(colors: RecordColors, header: u32) -> vec3u {
  return vec3u(pack_halves(vec4f(colors.direct / color_scale(header), colors.to_light.x)), pack2x16float(colors.to_light.yz));
}

// All of a record but its geometry.
fn write_shading(address: u32, header: u32, extents: vec2f, material: MaterialInputs, colors: RecordColors) {
  write_words(address + 1u, vec4u(packed_base(colors, header), header, pack_extents(extents)));
  if has(header, TEXTURED) {
    let frames = frames_of(material);
    write_words(address + texture_slot(header), vec4u(frames.rects, bitcast<u32>(frames.blend), material.options | select(0u, dither_seed(), IS_OPAQUE)));
  }
  if has(header, HAS_LIGHTING_PART) {
    let threshold = select(material.threshold, texture_cutoff(material), IS_OPAQUE && !has(header, PER_PIXEL));
    write_words(address + lighting_slot(header), vec4u(packed_lighting(colors, header), bitcast<u32>(threshold)));
  }
}

fn write_slab(address: u32, slab: Slab) {
  write_vector(address, vec4f(slab.normal, slab.offset, slab.half_width));
}

// Grows a record's bounding box by its blur. A rotated square's corners grow along its own axes.
fn blurred_bounds(sharp: ScreenBounds, blur: Blur) -> ScreenBounds {
  var bounds = sharp;
  let margin = blur.radius * select(1.0, 1.42, has(ALL_FLAGS, ORIENTED)) + 0.5 * abs(blur.motion);
  bounds.extents += select(vec2f(), margin, sharp.extents.x > 0.0);
  return bounds;
}

fn blurred_flag(blur: Blur) -> u32 {
  return select(0u, ANY_FLAGS & BLURRED, IS_OPAQUE || blur.radius > 0.0);
}

fn write_blur(address: u32, flags: u32, blur: Blur, velocity: vec3f) {
  if has(flags, BLURRED) {
    write_vector(address + blur_slot(flags), select(vec4f(blur.motion, blur.radius, blur.growth), vec4f(velocity, 0.0), IS_OPAQUE));
  }
}

// The rest of what a PER_PIXEL record's surfaces start from.
struct PerPixelInputs {
  // Right, up and normal.
  tangents: mat3x3f,
  // In world units.
  radius: f32,
  // For `blend = "distort"`, its strength in pixels.
  scattering_or_distortion: f32,
  // The indices of the lights that are left to the pixels; and the ambient part of all the others.
  lights: u32,
  ambient: vec3f,
  // As in DividedLights.
  mean_light: vec3f,
  light_gradient: vec2f,
}

// `w` is the particle's, in clip space.
fn per_pixel_inputs(attributes: RenderAttributes, tangents: mat3x3f, radius: f32, w: f32) -> PerPixelInputs {
  let distortion = attributes.distortion * attributes.size * world_units_per_size(w) * view.pixels_per_unit / max(w, 1e-12);
  let last = select(max(attributes.scattering, 0.0), clamp(distortion, -1e3, 1e3), BLEND == DISTORT);
  return PerPixelInputs(tangents, radius, last, ALL_LIGHTS, vec3f(), vec3f(1.0), vec2f());
}

fn largest_per_pixel_channel(material: MaterialInputs, inputs: PerPixelInputs) -> f32 {
  return largest_of(half_range(max(material.surface.glow, inputs.ambient)));
}

// Returns the address of its varyings.
fn write_per_pixel(record: u32, header: u32, material: MaterialInputs, inputs: PerPixelInputs) -> u32 {
  let address = record + per_pixel_slot(header);
  let t = inputs.tangents;
  write_words(address, vec4u(pack2x16snorm(t[0].xy), pack2x16snorm(vec2f(t[0].z, t[1].x)), pack2x16snorm(t[1].yz), inputs.lights));
  let occlusion = select(min(material.surface.occlusion, MAX_HALF_FLOAT), -1.0, BLEND == DISTORT);
  let scale = color_scale(header);
  let ambient = vec4f(half_range(inputs.ambient) / scale, min(inputs.scattering_or_distortion, MAX_HALF_FLOAT));
  write_words(address + 1u, vec4u(pack_halves(ambient), bitcast<u32>(select(max(inputs.radius, 1e-20), 0.0, IS_FLAT)), pack2x16float(inputs.light_gradient)));
  let mean_light = vec4f(half_range(inputs.mean_light), f32(!IS_LIT || inputs.lights != ALL_LIGHTS));
  write_words(address + 2u, vec4u(pack_halves(vec4f(half_range(material.surface.glow) / scale, occlusion)), pack_halves(mean_light)));
  write_words(address + 3u, vec4u(bitcast<u32>(material.surface.coverage), MATERIAL_ID, draw_params().first_constant, draw_params().first_material_rect));
  return address + PER_PIXEL_VECTORS;
}

// Every block of a draw writes the same.
fn write_material_constants() {
  for (var i = 0u; i < CONSTANT_VECTORS; i++) {
    write_words(draw_params().first_constant + i, tunable_words(FIRST_MATERIAL_TUNABLE + i));
  }
}

fn add_to_totals(row: u32, records: u32, vectors: u32) -> vec2u {
  return vec2u(atomicAdd(&record_totals[row][0], records), atomicAdd(&record_totals[row][1], vectors));
}

// The row of `block_ranges` for a block. In a shared pool the members' instances are interleaved, but each draw's
// records must stay together, since they are listed in the order of the draws.
fn range_index_of(block: u32) -> u32 {
  if MAX_MEMBERS == 1u {
    return draws[0].first_block + block;
  }
  let row = table.rows[block_list.blocks[block].instance].emitter;
  return draws[row.member].first_block + row.ordinal * chunk.segment_blocks + block_list.blocks[block].index % chunk.segment_blocks;
}

// If the heap is full, the range has nothing but the null record.
fn allocate_block(range_index: u32, count: u32, splats: u32) -> BlockRange {
  let records = count + splats;
  if records == 0u {
    return BlockRange();
  }
  if MATERIAL_ID != 0u {
    write_material_constants();
  }
  var stride = draw_params().record_vectors;
  if (ANY_FLAGS & PER_PIXEL) != 0u && atomicLoad(&has_per_pixel) != 0u {
    add_to_totals(PER_PIXEL_ROW, 1u, 0u);
  } else if (ANY_FLAGS & PER_PIXEL) != 0u && view.has_local_light != 0u {
    stride -= PER_PIXEL_VECTORS;
  }
  let vectors = records * stride;
  let first = add_to_totals(ALLOCATOR_ROW, records, vectors) + vec2u(0u, list_limits.first_vector);
  add_to_totals(FIRST_GROUP_ROW + range_index / GROUP_BLOCKS, count, vectors);
  if block_count() <= SMALL_DRAW_BLOCKS {
    add_to_totals(SMALL_DRAWS_ROW, count, vectors);
  }
  let limits = vec2u(list_limits.records, list_limits.vectors);
  if any(first > limits) || any(limits - first < vec2u(records, vectors)) {
    return BlockRange(0u, 0u, 0u, count, 0u);
  }
  return BlockRange(first.y, stride, first.x, count, splats);
}

// Stream compaction of a block. Sets `block_range`, and returns this invocation's index in it.
fn allocate_record(block: u32, lane: u32, is_listed: bool, is_splat: bool, flags: u32) -> u32 {
  if lane < MASK_WORDS {
    atomicStore(&unlisted_lanes[lane], 0u);
    atomicStore(&splat_count, 0u);
    atomicStore(&has_per_pixel, 0u);
  }
  workgroupBarrier();
  if is_listed && has(flags, PER_PIXEL) {
    atomicStore(&has_per_pixel, 1u);
  }
  var splat_index = 0u;
  if is_splat {
    splat_index = atomicAdd(&splat_count, 1u);
  }
  if !is_listed {
    atomicOr(&unlisted_lanes[lane / 32u], 1u << (lane % 32u));
  }
  workgroupBarrier();
  var count = BLOCK_SLOTS;
  var index = lane - countOneBits(atomicLoad(&unlisted_lanes[lane / 32u]) & ((1u << (lane % 32u)) - 1u));
  for (var word = 0u; word < MASK_WORDS; word++) {
    let unlisted = countOneBits(atomicLoad(&unlisted_lanes[word]));
    count -= unlisted;
    index -= select(0u, unlisted, word < lane / 32u);
  }
  if lane == 0u {
    block_range = allocate_block(range_index_of(block), count, atomicLoad(&splat_count));
    block_ranges[range_index_of(block)] = block_range;
  }
  workgroupBarrier();
  return select(index, count + splat_index, is_splat);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let blocks = select(block_count(), 0u, overflow.has_fitted != 0u);
  for (var block = group.x; block < blocks; block += groups.x) {
    if !IS_RIBBON && !IS_SHEET && MESH_VERTICES == 0u && !is_drawn_block(block) {
      continue;
    }
    let primitive = primitive_of(block, lane);
    let splat = splat_of(primitive, lane);
    let bin = splat.x;
    let index = allocate_record(block, lane, primitive.is_visible && bin == NO_BIN, bin != NO_BIN, primitive.flags);
    if primitive.is_visible && block_range.stride != 0u {
      write_primitive(block_range.address + index * block_range.stride, primitive);
      let key = draw_params().order_key | (descending_key(primitive.view_depth) >> draw_params().order_bits);
      record_keys[block_range.first_key + index] = select(bin, key, bin == NO_BIN);
      if bin != NO_BIN {
        record_keys[list_limits.records + block_range.first_key + index] = splat.y;
      }
    }
  }
}
