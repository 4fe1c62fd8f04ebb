// Compute rasterisation of additive quads. A small one is accumulated here; a wide one is binned or marked like a wide
// sprite.
#import "render/bins.wgsl"
#import "render/quad.wgsl"
#import "render/accumulate.wgsl"

@binding(auto) var<storage, read_write> class_counts: array<atomic<u32>>;
@binding(auto) var<storage, read_write> bin_entries: array<BinEntry>;
@binding(auto) var<storage, read_write> unsorted_sprites: array<vec4u>;
@binding(auto) var<storage, read_write> wide_marks: WideMarks;

// In pixels of the footprint, most of which a rotated or thin quad leaves empty.
const MAX_SMALL_QUAD_AREA = 4u * MAX_TILED_WIDTH * MAX_TILED_WIDTH;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let sprite = sprite_of(id.x);
  var bin_entry = BinEntry(NO_CLASS, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    let size = footprint.high - footprint.low;
    let is_bright = largest_of(sprite.material.color.rgb + sprite.material.glow) >= view.min_hardware_intensity;
    if f32(size.x * size.y) > 4.0 * view.dividing_width * view.dividing_width && is_bright {
      atomicOr(&wide_marks.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide_marks.counts[id.x / MARK_GROUP_ITEMS], 1u);
    } else if size.x * size.y <= MAX_SMALL_QUAD_AREA {
      // A single flattened loop limits divergence between invocations whose footprints differ in shape.
      for (var pixel = footprint.low; pixel.y < footprint.high.y;) {
        accumulate(pixel, radiance_at(sprite, pixel), sprite.dither);
        pixel = select(pixel + vec2u(1u, 0u), vec2u(footprint.low.x, pixel.y + 1u), pixel.x + 1u == footprint.high.x);
      }
    } else {
      bin_entry.size_class = wide_size_class(size);
      bin_entry.rank = atomicAdd(&class_counts[bin_entry.size_class], 1u);
      unsorted_sprites[id.x] = vec4u(id.x);
    }
  }
  bin_entries[id.x] = bin_entry;
}
