// Compute drawing of additive quads. A small one is added at once, and a wide one is passed on as a wide sprite is.
#import "draw/quad.wgsl"
#import "draw/bins.wgsl"
#import "draw/sums.wgsl"

@group(0) @binding(7) var<storage, read_write> class_counts: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> tickets: array<Ticket>;
@group(0) @binding(9) var<storage, read_write> unsorted: array<vec4u>;
@group(0) @binding(10) var<storage, read_write> wide: WideMarks;
@group(0) @binding(11) var scene_depth: ExactTexture;
@group(0) @binding(12) var<storage, read_write> sums: array<atomic<u32>>;

// In pixels of its footprint, most of which a turned or thin quad leaves empty.
const LARGEST_SMALL = 4u * WIDEST_TILED * WIDEST_TILED;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let sprite = sprite_of(id.x);
  var ticket = Ticket(NO_CLASS, 0u);
  if is_visible(sprite) {
    let footprint = footprint_of(sprite);
    let size = footprint.high - footprint.low;
    let is_bright = largest_of(sprite.paint.color.rgb + sprite.paint.glow) >= view.dividing_light;
    if f32(size.x * size.y) > 4.0 * view.dividing_width * view.dividing_width && is_bright {
      atomicOr(&wide.bits[id.x / 32u], 1u << (id.x % 32u));
      atomicAdd(&wide.counts[id.x / STRETCH_ITEMS], 1u);
    } else if size.x * size.y <= LARGEST_SMALL {
      // One loop, so that invocations whose footprints differ in shape stay in step.
      for (var pixel = footprint.low; pixel.y < footprint.high.y;) {
        add_light(pixel, light_at(sprite, pixel), sprite.dither);
        pixel = select(pixel + vec2u(1u, 0u), vec2u(footprint.low.x, pixel.y + 1u), pixel.x + 1u == footprint.high.x);
      }
    } else {
      ticket.size_class = wide_class(size);
      ticket.rank = atomicAdd(&class_counts[ticket.size_class], 1u);
      unsorted[id.x] = vec4u(id.x);
    }
  }
  tickets[id.x] = ticket;
}
