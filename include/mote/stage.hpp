#pragma once

#include <memory>

#include "mote/engine.hpp"
#include "mote/quality.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Trails are defined at this rate. A stage that renders at every one of these ticks shows the same image, to the bit,
/// whatever it renders between them.
inline constexpr int trail_ticks_per_second = 60;

/// How much of the past is worth drawing for a scene's trails: until they fade below what a screen shows, up to 4 s.
double trail_seconds(const Scene& scene);

struct StageFrame {
  Size size;           ///< Of the image, in pixels. An empty one draws nothing.
  double seconds = 0;  ///< Since the last frame, for trails.

  /// Filled with the image, scaled bilinearly if its size differs. Null only adds this frame to the trails.
  WGPUTextureView target = nullptr;
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;

  DrawMode mode = DrawMode::automatic;

  /// If the target is RGBA8Unorm with storage usage, give its size here. It is then filled by a compute pass, which is
  /// much faster on GPUs that are built for compute.
  std::optional<Size> storage_size;

  /// Otherwise the image can go in a viewport of the target: `size` pixels from this corner. The rest is cleared.
  std::optional<std::array<std::uint32_t, 2>> corner;

  float pixel_ratio = 1;  ///< Physical pixels per logical pixel.
  Quality quality;

  /// Leaves out the background, and gives premultiplied alpha. Additive light gets the least alpha that can carry it.
  bool transparent = false;
  bool straight_alpha = false;  ///< With `transparent`: divides the colour by the alpha, as PNG files want.

  /// With `transparent`: the image is a texture for particles. Solids only occlude. Alpha is straight, and meant for
  /// blending in linear space, whereas web pages and videos blend in sRGB.
  bool is_sprite = false;

  /// Writes linear HDR colour, with no tone mapping or encoding and with premultiplied alpha, for a float target.
  bool linear = false;

  /// For motion blur and fades: the image is this frame times `share`, plus `underlay`, which is an earlier linear
  /// image of the same size.
  float share = 1;
  WGPUTextureView underlay = nullptr;

  /// With `linear`: the image will be a later frame's underlay. If it is opaque, its alpha then holds the particles'
  /// transmittance, which tone mapping needs.
  bool is_underlay = false;
  /// The camera as it was `shutter` seconds ago, so that its own motion blurs particles too.
  std::optional<Camera> earlier_camera;
};

/// A complete renderer around an engine's particles: camera, solids, trails, bloom and tone mapping. A host with a
/// renderer of its own does not need it.
class Stage {
public:
  static Result<Stage> create(Engine& engine);

  Stage(Stage&&) noexcept;
  Stage& operator=(Stage&&) noexcept;
  ~Stage();

  /// Call after the engine's `update`, in place of its `prepare`, `draw` and `collide_with`. A staged effect's
  /// warm-up leaves its trails, unless another instance is playing already.
  Result<> render(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame);

  void clear_trails();

private:
  struct Impl;
  explicit Stage(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

/// A view of `size` through `camera`, with its matrices filled in.
ViewDesc view_through(const Camera& camera, Size size, float pixel_ratio = 1);

/// The point under `pixel` on the plane that faces the camera through its target: what to pass as the pointer. Both
/// are in logical pixels.
Vec3 point_under(const Camera& camera, Vec2 viewport, Vec2 pixel);

}  // namespace mote
