// A camera and a target, as Engine::prepare takes them.
#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "mote/scene.hpp"

namespace mote {

/// Which rasteriser draws. With a `lens`, a view that has anything opaque, or any surface, takes compute in every mode.
enum class DrawMode : std::uint8_t {
  /// Compute; but in a host's pass, the hardware for meshes and sheets past half a million triangles. A Player that
  /// adapts its quality measures both, and takes the faster.
  automatic,
  raster,   ///< The hardware, which blends with the target's precision.
  compute,  ///< Compute shaders, which blend in full floats.
};

/// The attachments of the render pass that `draw` will be given.
struct TargetFormats {
  WGPUTextureFormat color = WGPUTextureFormat_RGBA16Float;
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;

  bool operator==(const TargetFormats&) const = default;
};

/// A rectangle of the target, in pixels from its top left corner.
struct Viewport {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  Size size;
};

/// Depth of field and motion blur. The first view that has either compiles shaders for them.
struct Lens {
  float focus = 1;     ///< The distance along the camera's axis that is sharp.
  float aperture = 0;  ///< The lens's diameter, in world units.
  float shutter = 0;   ///< Seconds of each particle's motion over which it is blurred, centred on the time shown.

  bool operator==(const Lens&) const = default;
};

struct ViewDesc {
  Mat4 view_from_world = identity;
  Mat4 clip_from_view = identity;  ///< Depth runs from 0, near, to 1, far. Pixels are square.
  bool reversed_depth = false;     ///< Reversed Z: depth runs from 1, near, to 0, far.
  Size size;                       ///< Of the target. An empty one draws nothing.
  float pixel_ratio = 1;           ///< Physical pixels per logical one, up to 16. Points and pixel sizes are logical.
  TargetFormats target;

  /// The scene's finished depth, with the target's MSAA sample count, as a view that can be bound as a texture. Where
  /// the target has depth and this is null, everything is drawn by hardware, and there are no soft particles.
  WGPUTextureView depth = nullptr;

  Lighting light;

  DrawMode mode = DrawMode::automatic;

  /// False if nothing reads the depth attachment afterwards, which can save draws in the pass.
  bool writes_depth = true;

  /// The white point: the value at which the host's image saturates, 1 / exposure. Compute stops blending at a pixel
  /// once what is behind could add no visible fraction of this.
  float white = 1;

  /// Below 1, only about this fraction of the particles are drawn, brighter. Small emitters are exempt.
  float drawn_share = 1;

  /// Optional, and faster: the pass's colour attachment, or under MSAA its resolve target, if that is RGBA16Float with
  /// storage usage and holds nothing yet. `prepare` may then write the particles straight into it, and says so in
  /// ViewInfo. Under MSAA it does so only if that leaves nothing for `draw`.
  WGPUTextureView empty_target = nullptr;

  /// The part of the target that the view covers, as for split screen; by default all of it. `draw` sets the pass's
  /// viewport and scissor rectangle to this, and then back to the whole target. `empty_target` is not used.
  std::optional<Viewport> viewport;

  std::uint32_t layers = ~0U;  ///< The culling mask: it draws the instances that have any of these bits.

  /// It draws only the particles whose centres are from the first distance up to, but not including, the second, along
  /// the camera's axis. Draw a far view, your glass, and then a near view.
  Vec2 depth_range{-std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};
  std::vector<Light> lights;  ///< They add to `light`. At most `max_lights`.
  Fog fog;                    ///< The first view that has any compiles shaders for it.
  Lens lens;
  /// `view_from_world` as it was `lens.shutter` seconds ago, so that the camera's own motion blurs particles too.
  std::optional<Mat4> earlier_view_from_world;
  /// A copy of the scene's finished colour, of the target's size, with one sample and in a filterable format. Draws
  /// with `blend = "distort"`, and liquids, refract it.
  WGPUTextureView color = nullptr;
  /// Optional: an RGBA16Float texture with storage usage, of the target's size. `prepare` fills it with what particles
  /// do to the surfaces in `depth`: in rgb the light that they emit onto them, and in alpha the fraction of `light`
  /// that their shadows let through.
  WGPUTextureView scene_light = nullptr;
};

/// What `prepare` has done, and left for `draw`.
struct ViewInfo {
  bool filled_target = false;  ///< Every pixel of `empty_target` is written, so the pass must load it and not clear it.
  std::size_t draw_calls = 0;  ///< With none, no pass is needed.
};

/// Maxima over some views.
struct DrawStats {
  /// Above 0, more particles had to be sorted than the device has room for. This fraction was left out, and the rest
  /// made up for it.
  float dropped_fraction = 0;

  /// The most fragments that compute blended into a pixel, each weighted by the transmittance in front of it. It is 0
  /// below 16, and only an upper bound where there are additive points or dense additive sprites.
  float overdraw = 0;
};

}  // namespace mote
