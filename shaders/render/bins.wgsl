// Declarations shared by the tile binning kernels.
#import "shared/particles.wgsl"
#import "shared/view.wgsl"

const NO_CLASS = 0xffffffffu;

fn wide_size_class(size: vec2u) -> u32 {
  return select(LARGE_BIN, HUGE_BIN, any(size > vec2u(MAX_LARGE_WIDTH))) * SIZE_CLASSES;
}

// A bit for each item that the hardware is to draw, and how many there are in each group of MARK_GROUP_ITEMS.
struct WideMarks {
  counts: array<atomic<u32>, MAX_MARK_GROUPS>,
  bits: array<atomic<u32>>,
}
