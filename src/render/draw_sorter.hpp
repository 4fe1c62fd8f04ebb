#pragma once

#include "render/view_pass.hpp"

namespace mote {

/// A draw's own ordering: of a ribbon's nodes into strands, of a sheet's into its grid, and of meshes and a sheet's
/// quads back to front.
class DrawSorter {
public:
  struct Ordering {
    gpu::Bindings bindings;
    WGPUBuffer arguments = nullptr;  ///< Of an indirect draw, at `offset`.
    std::uint64_t offset = 0;
  };

  /// `scratch` is for the sort.
  explicit DrawSorter(gpu::Scratch& scratch) : scratch_(scratch) {}

  /// Only the hardware needs the `arguments`.
  [[nodiscard]] Ordering order(const ViewPass& view, const Batch& batch, bool has_arguments = true) const;

private:
  gpu::Scratch& scratch_;
};

}  // namespace mote
