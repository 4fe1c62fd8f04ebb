// Rasterises one job's sprites into workgroup memory, and then flushes that to the accumulator. The local area has an
// apron wide enough for any sprite that starts in the tile, so no sprite is binned twice. It depends only on the draw's
// shape and texture layout.
#import "render/bins.wgsl"
#import "render/record.wgsl"
#import "render/accumulate.wgsl"

// A read-only, non-atomic view of TileTotals.
struct TileJobCount {
  workgroups: vec3u,
  tile_jobs: u32,
}

@binding(auto) var<storage> tile_totals: TileJobCount;
@binding(auto) var<storage> tile_jobs: array<TileJob>;
@binding(auto) var<storage> sorted_sprites: array<vec4u>;

const LANES = 256u;
const PADDED_TILE_SIZE = TILE_SIZE + MAX_TILED_WIDTH;
const CELLS = PADDED_TILE_SIZE * PADDED_TILE_SIZE;
const MAX_SPRITE_ROWS = MAX_TILED_WIDTH + 1u;
const ROW_WORDS = 3u * PADDED_TILE_SIZE;

var<workgroup> cell_sums: array<atomic<u32>, 3u * CELLS>;
var<workgroup> cell_depths: array<f32, CELLS>;

fn origin_of(job: TileJob) -> vec2u {
  return vec2u(job.tile % view.tiles.x, job.tile / view.tiles.x) * TILE_SIZE;
}

fn pixel_of(cell: u32, tile_origin: vec2u) -> vec2u {
  return tile_origin + vec2u(cell % PADDED_TILE_SIZE, cell / PADDED_TILE_SIZE);
}

fn add_to_cell(cell: u32, tile_origin: vec2u, units: vec3u) {
  let previous = vec3u(
    atomicAdd(&cell_sums[3u * cell], units.r),
    atomicAdd(&cell_sums[3u * cell + 1u], units.g),
    atomicAdd(&cell_sums[3u * cell + 2u], units.b),
  );
  let overflowed = previous > ~units;
  if any(overflowed) {
    add_all_carries(accumulator_index(pixel_of(cell, tile_origin)) + vec4u(0u, 1u, 2u, 0u), vec4u(vec3u(overflowed), 0u));
  }
}

fn is_occluded(sprite: Sprite, cell: u32) -> bool {
  if view.has_depth == 0u {
    return false;
  }
  return sprite.depth > cell_depths[cell];
}

fn add_sprite(sprite: Sprite, tile_origin: vec2u) {
  let footprint = footprint_of(sprite);
  let fits_low_word = largest_of(sprite.radiance) < CARRY_VALUE - 1.0;
  let units = sprite.radiance * FIXED_POINT_SCALE;
  for (var y = footprint.low.y; y < footprint.high.y; y++) {
    let dy = f32(y) + 0.5 - sprite.center.y;
    let row = row_span(sprite, dy);
    let first_cell = (y - tile_origin.y) * PADDED_TILE_SIZE - tile_origin.x;
    var dx = f32(row.x) + 0.5 - sprite.center.x;
    for (var cell = first_cell + row.x; cell < first_cell + row.y; cell++) {
      if !is_occluded(sprite, cell) {
        let weight = sprite_weight(sprite, vec2f(dx, dy));
        if fits_low_word {
          add_to_cell(cell, tile_origin, vec3u(units * weight + sprite.dither));
        } else {
          accumulate(pixel_of(cell, tile_origin), sprite.radiance * weight, sprite.dither);
        }
      }
      dx += 1.0;
    }
  }
}

// For a few sprites, clearing and flushing a tile costs more than it saves. Each invocation adds one row of one sprite
// straight to the accumulator.
fn rasterise_sparse_job(job: TileJob, lane: u32) {
  if lane >= job.count * MAX_SPRITE_ROWS {
    return;
  }
  let sprite = unpack_record(sorted_sprites[job.first + lane % job.count], origin_of(job));
  let footprint = footprint_of(sprite);
  let y = footprint.low.y + lane / job.count;
  let dy = f32(y) + 0.5 - sprite.center.y;
  let row = select(vec2u(), row_span(sprite, dy), y < footprint.high.y);
  for (var x = row.x; x < row.y; x++) {
    if sprite.depth <= depth_at(vec2u(x, y)) {
      accumulate(vec2u(x, y), sprite.radiance * sprite_weight(sprite, vec2f(f32(x) + 0.5 - sprite.center.x, dy)), sprite.dither);
    }
  }
}

fn accumulator_word(word: u32, tile_origin: vec2u) -> u32 {
  return accumulator_index(pixel_of(word / 3u, tile_origin)) + word % 3u;
}

fn load_cell_sum(word: u32, reach: u32) -> u32 {
  if word % ROW_WORDS >= 3u * reach || word >= ROW_WORDS * reach {
    return 0u;
  }
  return atomicLoad(&cell_sums[word]);
}

fn flush(local_words: vec4u, tile_origin: vec2u, reach: u32) {
  let units = vec4u(load_cell_sum(local_words.x, reach), load_cell_sum(local_words.y, reach), load_cell_sum(local_words.z, reach), load_cell_sum(local_words.w, reach));
  let words = vec4u(
    accumulator_word(local_words.x, tile_origin), accumulator_word(local_words.y, tile_origin),
    accumulator_word(local_words.z, tile_origin), accumulator_word(local_words.w, tile_origin),
  );
  accumulate_words(words, units);
}

fn rasterise_job(job: TileJob, lane: u32) {
  let tile_origin = origin_of(job);
  for (var word = lane; word < ROW_WORDS * job.reach; word += LANES) {
    atomicStore(&cell_sums[word], 0u);
  }
  for (var cell = lane; cell < PADDED_TILE_SIZE * job.reach * view.has_depth; cell += LANES) {
    cell_depths[cell] = depth_at(min(pixel_of(cell, tile_origin), view.size - 1u));
  }
  workgroupBarrier();
  for (var i = lane; i < job.count; i += LANES) {
    add_sprite(unpack_record(sorted_sprites[job.first + i], tile_origin), tile_origin);
  }
  workgroupBarrier();
  for (var word = lane; word < ROW_WORDS * job.reach; word += 4u * LANES) {
    flush(word + LANES * vec4u(0u, 1u, 2u, 3u), tile_origin, job.reach);
  }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var job = group.x; job < tile_totals.tile_jobs; job += tile_totals.workgroups.x) {
    if tile_jobs[job].count <= LANES / MAX_SPRITE_ROWS {
      rasterise_sparse_job(tile_jobs[job], lane);
    } else {
      rasterise_job(tile_jobs[job], lane);
    }
  }
}
