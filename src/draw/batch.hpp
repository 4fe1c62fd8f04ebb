// What drawing needs to know about an effect.
#pragma once

#include <cstdint>
#include <memory>

#include "effect/model.hpp"
#include "gpu/shader.hpp"
#include "gpu/sorter.hpp"
#include "gpu/texture.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// One `draw` of an emitter, compiled. Its parts are shared with the next version of the effect, where they do not
/// change.
struct Material {
  struct Liquid {
    std::shared_ptr<gpu::Kernel> smooth_rows;
    std::shared_ptr<gpu::Kernel> smooth_columns;
    std::shared_ptr<gpu::RasterShader> over;
    std::shared_ptr<gpu::RasterShader> over_depth;
  };

  Draw::Kind kind = Draw::Kind::billboard;
  Draw::Blend blend = Draw::Blend::add;
  bool is_plain = true;
  bool is_sorted = false;
  bool has_soft_edges = false;
  std::uint32_t sheet_nodes = 0;  ///< Of one instance.

  std::shared_ptr<gpu::Texture> layers;
  std::shared_ptr<gpu::Texture> alpha_moments;  ///< Read only if it is opaque; otherwise the layers stand in.
  WGPUSampler sampler = nullptr;
  std::shared_ptr<gpu::Texture> assets;
  std::shared_ptr<gpu::RasterShader> hardware;

  // For compute drawing: `points` alone, or `bin` and `wide`, with `tiles` if it is plain.
  std::shared_ptr<gpu::Kernel> points;
  std::shared_ptr<gpu::Kernel> bin;
  std::shared_ptr<gpu::Kernel> wide;
  std::shared_ptr<gpu::Kernel> tiles;

  // For whatever the hardware cannot draw straight from the list of blocks.
  std::shared_ptr<gpu::Kernel> keys;
  gpu::Sorter::Kernels sort;
  std::shared_ptr<gpu::Kernel> weave;
  Liquid liquid;

  [[nodiscard]] bool can_be_summed() const { return points || bin; }
};

/// A chunk of particles, and how to draw it.
struct Batch {
  const Material* material = nullptr;
  WGPUBuffer table = nullptr;
  WGPUBuffer tunables = nullptr;
  WGPUBuffer list = nullptr;
  WGPUBuffer state = nullptr;
  std::uint32_t blocks = 0;  ///< The most that `list` can hold.
  std::uint32_t instances = 0;
  bool is_in_birth_order = false;  ///< Each instance has a single segment.

  [[nodiscard]] std::uint64_t items() const { return std::uint64_t{blocks} * wgsl::BLOCK_SLOTS; }
};

}  // namespace mote
