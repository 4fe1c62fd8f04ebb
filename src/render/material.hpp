#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "effect/model.hpp"
#include "gpu/radix_sort.hpp"
#include "render/texture_cache.hpp"

namespace mote {

/// One `draw` of an emitter, compiled.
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
  std::shared_ptr<gpu::Texture> alpha_moments;  ///< Read only by opaque draws; otherwise `layers`, as a placeholder.
  WGPUSampler sampler = nullptr;
  std::shared_ptr<gpu::RasterShader> hardware;

  // For the compute rasteriser: `points` alone, or `bin` and `wide`, with `tiles` if it is plain.
  std::shared_ptr<gpu::Kernel> points;
  std::shared_ptr<gpu::Kernel> bin;
  std::shared_ptr<gpu::Kernel> wide;
  std::shared_ptr<gpu::Kernel> tiles;

  // For draws that the hardware cannot pull straight from the block list.
  std::shared_ptr<gpu::Kernel> keys;
  std::optional<gpu::RadixSort> sort;
  std::shared_ptr<gpu::Kernel> sheet_nodes_kernel;
  Liquid liquid;

  [[nodiscard]] bool can_use_compute() const { return points || bin; }
};

/// `attributes` is the draw's generated code.
Material make_material(gpu::Device& device, const gpu::ShaderFactory& shaders, TextureCache& textures,
                       const Emitter& emitter, const Draw& draw, const Code& attributes, bool raw_colors);

}  // namespace mote
