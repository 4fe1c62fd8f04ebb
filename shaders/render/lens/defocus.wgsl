// Depth of field of a layer, as a step of the compute rasteriser. An invocation gathers for a quad of 2 by 2 pixels.
// It takes single pixels near it, and cells that are twice as wide at each doubling of the distance.
#import "render/lens/cells.wgsl"
#import "render/lens/gather.wgsl"
#import "render/raster/layer.wgsl"

@binding(auto) var blur_cells: texture_2d<u32>;

const LANES_ACROSS = BLUR_TILE_SIZE / 2u;
// A level's window is the next level's cell that holds the quad, and this many more on each side.
const WINDOW_MARGIN = 3;

// The largest radius that reaches a tile; or 0 if none of that shows anything.
fn largest_radius(tile: vec2u, lane: u32) -> f32 {
  let around = tiles_around(tile);
  let own = bitcast<f32>(textureLoad(blur_tiles, tile, 0).x);
  var maxima = vec3u();
  for (var i = lane; i < around.z * around.w; i += LANES_ACROSS * LANES_ACROSS) {
    let other = around.xy + vec2u(i % around.z, i / around.z);
    let texel = textureLoad(blur_tiles, other, 0);
    let radius = max(bitcast<f32>(texel.x), own);
    let gap = length(max(abs(vec2f(tile) - vec2f(other)) - 1.0, vec2f())) * f32(BLUR_TILE_SIZE);
    maxima.x = max(maxima.x, select(0u, bitcast<u32>(radius), texel.z != 0u && gap < disc_reach(disc_of(radius))));
  }
  return bitcast<f32>(workgroup_maxima(lane, maxima).x);
}

struct BokehDisc {
  radius: f32,
  // The width of its edge, which grows with the cells.
  ramp: f32,
}

// A sharp pixel's covers that pixel alone.
fn disc_of(circle_of_confusion: f32) -> BokehDisc {
  return BokehDisc(sqrt(circle_of_confusion * circle_of_confusion + 0.25), max(circle_of_confusion / 4.0, 1.0));
}

fn disc_reach(disc: BokehDisc) -> f32 {
  return disc.radius + 0.5 * disc.ramp;
}

fn disc_weight(disc: BokehDisc, distance: f32) -> f32 {
  return saturate((disc.radius - distance) / disc.ramp + 0.5);
}

struct DefocusPixel {
  center: CenterSurface,
  disc: BokehDisc,
  sums: BlurSums,
}

fn defocus_pixel_at(pixel: vec2i) -> DefocusPixel {
  let center = center_at(clamped_pixel(pixel));
  return DefocusPixel(center, disc_of(blur_radius(center.depth)), BlurSums());
}

// Past the view's edge, the outermost cells stand in for those at `position`.
fn gathered(old: DefocusPixel, position: vec2f, group: CellGroup, disc: BokehDisc) -> DefocusPixel {
  let distance = length(position - vec2f(old.center.pixel));
  let integral = PI * (disc.radius * disc.radius + disc.ramp * disc.ramp / 12.0);
  let weights = group.area * vec2f(disc_weight(disc, distance) / integral, disc_weight(old.disc, distance));
  let side = side_of(old.center, group.centroid, group.mean.depth);
  return DefocusPixel(old.center, old.disc, add_tap(old.sums, old.center, group.mean, side, weights, bitcast<f32>(group.mean.word)));
}

var<private> quad: array<DefocusPixel, 4>;

fn gather_cell(cell: vec2i, size: i32) {
  let inside = clamp(cell, vec2i(), (vec2i(view.size) - 1) / size);
  var texel = vec2u(2u * u32(inside.x), u32(inside.y) + first_cell_row(u32(size), textureDimensions(blur_cells).y));
  for (var area = f32(size * size); area > 0.0; texel.x++) {
    var group = CellGroup(BlurPixel(), vec2f(), 1.0);
    if size == 1 {
      group.mean = load_blur_pixel(inside);
    } else {
      group = unpack_cell_group(textureLoad(blur_cells, texel, 0), u32(size));
    }
    let position = vec2f(cell * size) + group.centroid;
    group.centroid += vec2f(inside * size);
    let disc = disc_of(blur_radius(group.mean.depth));
    quad = array(
      gathered(quad[0], position, group, disc), gathered(quad[1], position, group, disc),
      gathered(quad[2], position, group, disc), gathered(quad[3], position, group, disc),
    );
    area -= group.area;
  }
}

fn gather_quad(corner: vec2i, reach: f32) {
  // In pixels: the first and the last of the finer levels' window.
  var done = vec4i(0, 0, -1, -1);
  let wanted = corner.xyxy + vec4i(vec2i(-i32(reach)), vec2i(i32(reach) + 1));
  for (var level = 0u; any(wanted.xy < done.xy) || any(wanted.zw > done.zw); level++) {
    let size = 1 << level;
    let parent = corner >> vec2u(level + 1u);
    let window = select((parent.xyxy + vec4i(vec2i(-WINDOW_MARGIN), vec2i(WINDOW_MARGIN + 1))) * 2 * size - vec4i(0, 0, 1, 1), wanted, size == i32(BLUR_TILE_SIZE));
    let cells = vec4i(max(window.xy, wanted.xy), min(window.zw, wanted.zw)) >> vec4u(level);
    for (var y = cells.y; y <= cells.w; y++) {
      for (var x = cells.x; x <= cells.z; x++) {
        let first = vec2i(x, y) * size;
        let gap = max(max(first - corner - 1, corner - first - size + 1), vec2i());
        if (any(first < done.xy) || any(first > done.zw)) && length(vec2f(gap)) < reach {
          gather_cell(vec2i(x, y), size);
        }
      }
    }
    done = window;
  }
}

// A transparent surface that is behind a blurred outline shows only in the far part of the pixel, and its own blur does
// not spread over what is well in front of it.
fn store_blurred(center: CenterSurface, sums: BlurSums) {
  let pixel = vec2u(center.pixel);
  let colors = resolved_colors(sums);
  var color = colors[0] + colors[1];
  var edge = DepthEdge();
  if blur_params.is_transparent != 0u {
    let depth = strongest_depth(center, sums);
    color *= f32(linear_depth(depth) <= linear_depth(depth_behind(pixel, depth)) * (1.0 + 2.0 * EDGE_THRESHOLD));
    if is_soft_edge(depth_edge_at(pixel)) && depth > depth_at(pixel) {
      edge = depth_edge_at(pixel);
    }
  }
  let is_behind = edge.far_fraction > 0.0;
  store_samples(pixel, color.rgb * select(1.0, edge.far_fraction, is_behind), 1.0 - color.a * vec2f(f32(!is_behind), 1.0), edge);
}

@compute @workgroup_size(LANES_ACROSS, LANES_ACROSS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  let reach = disc_reach(disc_of(largest_radius(tile.xy, lane)));
  let corner = vec2i(2u * id.xy);
  quad = array(defocus_pixel_at(corner), defocus_pixel_at(corner + vec2i(1, 0)), defocus_pixel_at(corner + vec2i(0, 1)), defocus_pixel_at(corner + 1));
  gather_quad(corner, reach * 0.999);
  for (var i = 0u; i < 4u; i++) {
    let pixel = vec2u(corner) + vec2u(i % 2u, i / 2u);
    if all(pixel < view.size) {
      store_soft_depth(quad[0].center, quad[0].sums);
      if blur_params.has_layer != 0u {
        store_blurred(quad[0].center, quad[0].sums);
      }
    }
    quad = array(quad[1], quad[2], quad[3], quad[0]);
  }
}
