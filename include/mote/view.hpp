// A camera and a target, as Engine::prepare takes them.
#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <cstddef>
#include <cstdint>

#include "mote/scene.hpp"

namespace mote {

/// Which rasteriser draws additive billboards and points. The hardware draws all else.
enum class DrawMode : std::uint8_t {
  automatic,  ///< By compute, but for those that are both bright and wider than `dividing_width`.
  raster,     ///< All by hardware.
  compute,    ///< All by compute.
};

/// The attachments of the render pass that `draw` will be given.
struct TargetFormats {
  WGPUTextureFormat color = WGPUTextureFormat_RGBA16Float;
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;

  bool operator==(const TargetFormats&) const = default;
};

struct ViewDesc {
  Mat4 view_from_world = identity;
  Mat4 clip_from_view = identity;  ///< Depth runs from 0, near, to 1, far. Pixels are square.
  bool reversed_depth = false;     ///< Reversed Z: depth runs from 1, near, to 0, far.
  Size size;                       ///< Of the target, all of which the view covers. An empty one draws nothing.
  float pixel_ratio = 1;           ///< Physical pixels per logical one, up to 16. Points and pixel sizes are logical.
  TargetFormats target;

  /// The scene's finished depth, with the target's MSAA sample count, as a view that can be bound as a texture. Where
  /// the target has depth and this is null, everything is drawn by hardware, and there are no soft particles.
  WGPUTextureView depth = nullptr;

  Lighting light;

  DrawMode mode = DrawMode::automatic;
  float dividing_width = 16;  ///< In pixels. Compute is much slower beyond 16.

  /// The white point: the value at which the host's image saturates, 1 / exposure. Only sprites above 1/32 of this
  /// count as bright, since half-float blending would lose fainter ones before a pixel reached it.
  float white = 1;

  /// Below 1, only about this fraction of the particles are drawn, brighter. Small emitters are exempt.
  float drawn_share = 1;

  /// Optional, and faster: the pass's colour attachment, if it is RGBA16Float with one sample and storage usage, and
  /// holds nothing yet. `prepare` may then write additive particles straight into it, and says so in ViewInfo.
  WGPUTextureView empty_target = nullptr;
};

/// What `prepare` has done, and left for `draw`.
struct ViewInfo {
  bool filled_target = false;  ///< Every pixel of `empty_target` is written, so the pass must load it and not clear it.
  std::size_t draw_calls = 0;  ///< With none, no pass is needed.
};

}  // namespace mote
