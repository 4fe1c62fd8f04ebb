// Moves each sprite to the place that its ticket names.
#import "draw/bins.wgsl"

@group(0) @binding(0) var<storage> tickets: array<Ticket>;
@group(0) @binding(1) var<storage> class_starts: array<u32>;
@group(0) @binding(2) var<storage> unsorted: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> sorted: array<vec4u>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let ticket = tickets[id.x];
  let record = unsorted[id.x];
  if ticket.size_class != NO_CLASS {
    sorted[class_starts[ticket.size_class] + ticket.rank] = record;
  }
}
