#pragma once

#include "engine/input_packing.hpp"
#include "sim/texel_heap.hpp"
#include "wgsl/assets.hpp"

namespace mote {

/// The points or the mesh that the host has given one instance under one name.
class HostInput {
public:
  // On failure these change nothing.
  void set_points(TexelHeap& heap, std::vector<InputBatch> batches);
  void set_mesh(TexelHeap& heap, std::vector<InputBatch> batches);
  void set_pose(TexelHeap& heap, std::vector<InputBatch> batches);

  /// Of points or triangles.
  [[nodiscard]] std::uint32_t count() const { return geometry_.count; }
  [[nodiscard]] bool has_pending() const { return !geometry_.pending.empty() || !pose_.pending.empty(); }

  /// Its part of the directory, which will be at `address`, for an update of `seconds`. Call it before `pack`.
  [[nodiscard]] std::array<glm::uvec4, wgsl::INPUT_TEXELS> directory(std::uint32_t address, float seconds) const;

  /// Copies what has been set since the last call.
  void pack(const InputPacker& packer);

private:
  /// A mesh or a pose has two copies, since the difference between its latest two frames is its velocity.
  struct Frames {
    TexelHeap::Range range;
    std::vector<InputBatch> pending;
    std::uint32_t count = 0;
    std::uint32_t latest = 0;   ///< Which copy holds it, or will.
    bool has_previous = false;  ///< The other copy holds the frame before the pending one.

    void set(TexelHeap& heap, std::vector<InputBatch> batches, std::uint32_t element_texels);
    /// Of the earlier frame, or of the latest again if nothing moves; and then of the latest.
    [[nodiscard]] glm::uvec2 addresses(std::uint32_t copy_texels, bool may_move) const;
  };

  /// As PackJob's.
  [[nodiscard]] glm::uvec4 addresses() const;

  Frames geometry_;
  Frames pose_;
  bool is_mesh_ = false;
  bool has_colors_ = false;
  std::array<bool, 3> has_arrays_{};  ///< Those of `addresses` after the first.
};

}  // namespace mote
