// What drawing needs to know about an effect.
#pragma once

#include <cstdint>
#include <memory>

#include "effect/model.hpp"
#include "gpu/shader.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// One `draw` of an emitter, compiled.
struct Material {
  Draw::Kind kind = Draw::Kind::billboard;

  // Shared with the next version of the effect, where they do not change.
  std::shared_ptr<gpu::Texture> layers;
  std::shared_ptr<gpu::RasterShader> hardware;
  std::shared_ptr<gpu::Kernel> points;  ///< For points.
  std::shared_ptr<gpu::Kernel> bin;     ///< For billboards.
  std::shared_ptr<gpu::Kernel> tiles;   ///< For billboards.
  std::shared_ptr<gpu::Kernel> wide;    ///< For billboards.
};

/// A chunk of particles, and how to draw it.
struct Batch {
  const Material* material = nullptr;
  WGPUBuffer table = nullptr;
  WGPUBuffer tunables = nullptr;
  WGPUBuffer list = nullptr;
  WGPUBuffer state = nullptr;
  std::uint32_t blocks = 0;  ///< The most that `list` can hold.
};

}  // namespace mote
