const NODE_PLANES = 4u;

// Jacobi iteration stays stable if a substep corrects no more than this fraction of a stretch constraint's error, and of
// a bending constraint's.
const MAX_STRETCH_GAIN = 0.25f;
const MAX_BEND_GAIN = 0.003f;

struct ClothSettings {
  substeps: u32,
}
