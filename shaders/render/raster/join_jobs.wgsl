// Blends the jobs of each split tile, in order.
#import "render/raster/entries.wgsl"
#import "render/raster/layer.wgsl"

@binding(auto) var<storage> tiles: array<Tile>;
@binding(auto) var<storage> split_jobs: array<u32>;
@binding(auto) var<storage> job_colors: array<vec4f>;

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let index = split_jobs[1u + id.x];
  if id.x >= split_jobs[0] || id.x != tiles[index].first_job {
    return;
  }
  for (var i = 0u; i < 4u; i++) {
    var sum = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var job = id.x; job < id.x + tiles[index].jobs; job++) {
      let front = job_colors[job * TILE_PIXELS + i * TILE_BATCH + lane];
      sum = vec4f(front.rgb + front.a * sum.rgb, front.a * sum.a);
    }
    store_pixel(pixel_in_quad(tile_position(index) * TILE_SIZE + 2u * quad_position(lane), i), sum);
  }
}
