// Adds up one run of a tile's sprites in workgroup memory, and then adds that to the picture. The area that is summed
// reaches far enough past the tile for any sprite that starts in it, so no sprite is listed twice. Of the effect it
// knows only the shape and the layout of the textures.
#import "render/bins.wgsl"
#import "render/record.wgsl"
#import "render/sums.wgsl"

// TileTotals, now that nothing writes it.
struct RunCount {
  workgroups: vec3u,
  runs: u32,
}

@binding(auto) var<storage> tile_totals: RunCount;
@binding(auto) var<storage> runs: array<Run>;
@binding(auto) var<storage> sorted_sprites: array<vec4u>;

const LANES = 256u;
const SIDE = TILE + WIDEST_TILED;
const CELLS = SIDE * SIDE;
const MOST_ROWS = WIDEST_TILED + 1u;
const ROW_WORDS = 3u * SIDE;

var<workgroup> cell_sums: array<atomic<u32>, 3u * CELLS>;
var<workgroup> cell_depths: array<f32, CELLS>;

fn origin_of(run: Run) -> vec2u {
  return vec2u(run.tile % view.tiles.x, run.tile / view.tiles.x) * TILE;
}

fn pixel_of(cell: u32, tile_origin: vec2u) -> vec2u {
  return tile_origin + vec2u(cell % SIDE, cell / SIDE);
}

fn add_to_cell(cell: u32, tile_origin: vec2u, units: vec3u) {
  let before = vec3u(
    atomicAdd(&cell_sums[3u * cell], units.r),
    atomicAdd(&cell_sums[3u * cell + 1u], units.g),
    atomicAdd(&cell_sums[3u * cell + 2u], units.b),
  );
  let wrapped = before > ~units;
  if any(wrapped) {
    add_all_carries(sum_index(pixel_of(cell, tile_origin)) + vec4u(0u, 1u, 2u, 0u), vec4u(vec3u(wrapped), 0u));
  }
}

fn is_hidden(sprite: Sprite, cell: u32) -> bool {
  if view.has_depth == 0u {
    return false;
  }
  return sprite.depth > cell_depths[cell];
}

fn add_sprite(sprite: Sprite, tile_origin: vec2u) {
  let footprint = footprint_of(sprite);
  let fits_a_word = largest_of(sprite.light) < LIGHT_PER_CARRY - 1.0;
  let units = sprite.light * UNITS_PER_LIGHT;
  for (var y = footprint.low.y; y < footprint.high.y; y++) {
    let down = f32(y) + 0.5 - sprite.center.y;
    let row = row_of(sprite, down);
    let first_cell = (y - tile_origin.y) * SIDE - tile_origin.x;
    var across = f32(row.x) + 0.5 - sprite.center.x;
    for (var cell = first_cell + row.x; cell < first_cell + row.y; cell++) {
      if !is_hidden(sprite, cell) {
        let share = share_at(sprite, vec2f(across, down));
        if fits_a_word {
          add_to_cell(cell, tile_origin, vec3u(units * share + sprite.dither));
        } else {
          add_light(pixel_of(cell, tile_origin), sprite.light * share, sprite.dither);
        }
      }
      across += 1.0;
    }
  }
}

// A few sprites are not worth a tile's clearing and flushing. Each invocation adds one row of one to the picture.
fn add_few(run: Run, lane: u32) {
  if lane >= run.count * MOST_ROWS {
    return;
  }
  let sprite = unpack_record(sorted_sprites[run.first + lane % run.count], origin_of(run));
  let footprint = footprint_of(sprite);
  let y = footprint.low.y + lane / run.count;
  let down = f32(y) + 0.5 - sprite.center.y;
  let row = select(vec2u(), row_of(sprite, down), y < footprint.high.y);
  for (var x = row.x; x < row.y; x++) {
    if sprite.depth <= depth_at(vec2u(x, y)) {
      add_light(vec2u(x, y), sprite.light * share_at(sprite, vec2f(f32(x) + 0.5 - sprite.center.x, down)), sprite.dither);
    }
  }
}

fn picture_word(word: u32, tile_origin: vec2u) -> u32 {
  return sum_index(pixel_of(word / 3u, tile_origin)) + word % 3u;
}

fn sum_in(word: u32, reach: u32) -> u32 {
  if word % ROW_WORDS >= 3u * reach || word >= ROW_WORDS * reach {
    return 0u;
  }
  return atomicLoad(&cell_sums[word]);
}

fn flush(at: vec4u, tile_origin: vec2u, reach: u32) {
  let units = vec4u(sum_in(at.x, reach), sum_in(at.y, reach), sum_in(at.z, reach), sum_in(at.w, reach));
  let words = vec4u(
    picture_word(at.x, tile_origin), picture_word(at.y, tile_origin),
    picture_word(at.z, tile_origin), picture_word(at.w, tile_origin),
  );
  add_units(words, units);
}

fn add_run(run: Run, lane: u32) {
  let tile_origin = origin_of(run);
  for (var word = lane; word < ROW_WORDS * run.reach; word += LANES) {
    atomicStore(&cell_sums[word], 0u);
  }
  for (var cell = lane; cell < SIDE * run.reach * view.has_depth; cell += LANES) {
    cell_depths[cell] = depth_at(min(pixel_of(cell, tile_origin), view.size - 1u));
  }
  workgroupBarrier();
  for (var i = lane; i < run.count; i += LANES) {
    add_sprite(unpack_record(sorted_sprites[run.first + i], tile_origin), tile_origin);
  }
  workgroupBarrier();
  for (var word = lane; word < ROW_WORDS * run.reach; word += 4u * LANES) {
    flush(word + LANES * vec4u(0u, 1u, 2u, 3u), tile_origin, run.reach);
  }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var run = group.x; run < tile_totals.runs; run += tile_totals.workgroups.x) {
    if runs[run].count <= LANES / MOST_ROWS {
      add_few(runs[run], lane);
    } else {
      add_run(runs[run], lane);
    }
  }
}
