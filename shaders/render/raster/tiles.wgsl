// The compute rasteriser: blends each tile's records front to back, in full floats. The generated code declares
// OCCLUDES and HAS_SPLIT.
#import "render/counters.wgsl"
#import "render/raster/layer.wgsl"
#import "render/raster/outlines.wgsl"
#import "render/raster/visit_quads.wgsl"
#import "render/shading/shade.wgsl"
#import "render/shading/split.wgsl"

@binding(auto) var<storage> split_jobs: array<u32>;
// Colour and transmittance of each split job: pixel by pixel of a quad, and then quad by quad.
@binding(auto) var<storage, read_write> job_colors: array<vec4f>;

// An invocation's four pixels.
struct Quad {
  centers: mat2x4f,
  scene_depths: vec4f,
  surfaces: Surfaces,
  // The sum so far, with the transmittance in `a`.
  colors: Colors,
  // The sum of the transmittances that its first pixel's records were blended with.
  overdraw: f32,
}

var<private> quad: Quad;

// A pixel's depth limit, and its first transmittance: 0 if this pass has nothing to do there.
fn first_state(pixel: vec2u) -> vec2f {
  if any(pixel >= view.size) {
    return vec2f();
  }
  if layer_params.is_far != 0u {
    let edge = depth_edge_at(pixel);
    return vec2f(edge.far_depth, f32(edge.far_fraction > 0.0));
  }
  return vec2f(depth_at(pixel), 1.0);
}

fn is_split() -> bool {
  return HAS_SPLIT && layer_params.side != ALL_SIDES;
}

fn start_quad(corner: vec2u) {
  let pixels = array(corner, pixel_in_quad(corner, 1u), pixel_in_quad(corner, 2u), pixel_in_quad(corner, 3u));
  let states = transpose(mat4x2f(first_state(pixels[0]), first_state(pixels[1]), first_state(pixels[2]), first_state(pixels[3])));
  quad.centers = quad_centers(corner);
  quad.scene_depths = states[0];
  quad.colors.a = states[1];
  if is_split() {
    quad.surfaces = surfaces_of(surface_texels(pixels[0]), surface_texels(pixels[1]), surface_texels(pixels[2]), surface_texels(pixels[3]));
  }
}

fn lets_light_through() -> bool {
  return any(quad.colors.a > vec4f(view.min_transmittance));
}

fn blend_record(record: Record) {
  let transmittances = max(quad.colors.a.xy, quad.colors.a.zw);
  visible_fraction = max(transmittances.x, transmittances.y) * view.inverse_white;
  var shaded = shade_record(record, quad.centers, quad.scene_depths, quad.scene_depths);
  if is_split() {
    shaded.weight = select(vec4f(), shaded.weight, is_on_side(layer_params.side, quad.surfaces, shaded.depth, rank_of(flags_of(record))));
  }
  let weight = shaded.weight * quad.colors.a;
  if OCCLUDES {
    quad.colors.a -= quad.colors.a * saturate(shaded.colors.a * shaded.weight);
  }
  quad.overdraw += quad.colors.a.x;
  quad.colors.r += shaded.colors.r * weight;
  quad.colors.g += shaded.colors.g * weight;
  quad.colors.b += shaded.colors.b * weight;
}

// The first workgroups take the split jobs, and the rest a tile each.
@compute @workgroup_size(TILE_BATCH)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let job = id.y * groups.x + id.x;
  let is_part = job < bin_params.split_jobs;
  var index = job - bin_params.split_jobs;
  if is_part {
    index = select(~0u, split_jobs[1u + job], job < split_jobs[0]);
  }
  if index >= bin_params.tiles.x * bin_params.tiles.y || is_for_other_kernel(layer_params) {
    return;
  }
  let tile = tiles[index];
  var range = vec2u(tile.first, tile.end);
  if is_part {
    range = min(tile.first + (job - tile.first_job + vec2u(0u, 1u)) * bin_plan.job_entries, range.yy);
  } else if tile.jobs > 1u {
    return;
  }

  let corner = tile_position(index) * TILE_SIZE + 2u * quad_position(lane);
  start_quad(corner);
  blend_entries(range, tile_position(index), lane);

  report_overdraw(quad.overdraw * f32(tile.jobs));
  var pixels = transpose(mat4x4f(quad.colors.r, quad.colors.g, quad.colors.b, quad.colors.a));
  for (var i = 0u; i < 4u; i++) {
    if is_part {
      job_colors[job * TILE_PIXELS + i * TILE_BATCH + lane] = pixels[0];
    } else {
      store_pixel(pixel_in_quad(corner, i), pixels[0]);
    }
    pixels = mat4x4f(pixels[1], pixels[2], pixels[3], pixels[0]);
  }
}
