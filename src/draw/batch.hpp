// What drawing needs to know about an effect.
#pragma once

#include <cstdint>

#include "effect/model.hpp"
#include "gpu/shader.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// One `draw` of an emitter, compiled.
struct Material {
  Draw::Kind kind = Draw::Kind::billboard;
  Draw::Shape shape = Draw::Shape::soft;
  bool textured = false;
  gpu::Texture layers;

  gpu::RasterShader hardware;
  gpu::Kernel points;  ///< For points.
  gpu::Kernel bin;     ///< For billboards.
  gpu::Kernel wide;    ///< For billboards.
};

/// A chunk of particles, and how to draw it.
struct Batch {
  Material* material = nullptr;
  WGPUBuffer table = nullptr;
  WGPUBuffer tunables = nullptr;
  WGPUBuffer list = nullptr;
  WGPUBuffer state = nullptr;
  std::uint32_t blocks = 0;  ///< The most that `list` can hold.
};

}  // namespace mote
