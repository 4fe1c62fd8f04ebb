// What the kernels that sort sprites hand to each other.
#import "shared/particles.wgsl"
#import "shared/view.wgsl"

const NO_CLASS = 0xffffffffu;

fn wide_class(size: vec2u) -> u32 {
  return select(LARGE_BIN, HUGE_BIN, any(size > vec2u(WIDEST_LARGE))) * SIZE_CLASSES;
}

// A bit for each item that the hardware is to draw, and how many there are in each stretch.
struct WideMarks {
  counts: array<atomic<u32>, STRETCHES>,
  bits: array<atomic<u32>>,
}
