// A host's own render targets.
#pragma once

#include <array>
#include <string>

#include "mote/stage.hpp"
#include "support/hdr_image.hpp"
#include "support/host.hpp"

namespace mote::test {

inline constexpr Camera pixel_camera{.type = Camera::Type::pixels};
/// To an engine, `automatic` is `compute`, but for very many triangles.
inline constexpr std::array all_modes{DrawMode::raster, DrawMode::compute};

struct CanvasDesc {
  Size size{64, 64};
  WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;  ///< Or one of four bytes in RGBA order.
  bool has_depth = false;
  std::uint32_t samples = 1;
  bool reversed_depth = false;
  WGPUColor clear{0, 0, 0, 0};
  bool has_storage = false;
};

class Canvas {
public:
  explicit Canvas(app::Gpu& gpu, const CanvasDesc& desc = {});

  /// With this canvas's formats and depth.
  [[nodiscard]] ViewDesc view(DrawMode mode, const Camera& camera = pixel_camera) const;

  /// For a Stage to fill this canvas.
  [[nodiscard]] StageFrame stage_frame(double seconds = 0) const;

  /// Sets the depth to `depth` within `region`, and to the far plane elsewhere. 0 is near, even if it is reversed.
  void fill_depth(const Region& region, float depth);

  /// Clears the colour, and has the engine draw.
  void record(WGPUCommandEncoder encoder, Engine& engine, ViewId view) const;

  /// Prepares, records, submits and reads.
  HdrImage draw(Host& host, const ViewDesc& desc) const;
  HdrImage draw(Host& host, DrawMode mode) const { return draw(host, view(mode)); }

  [[nodiscard]] HdrImage read() const;
  [[nodiscard]] std::vector<std::uint8_t> read_bytes() const;  ///< Of a format of four bytes.
  [[nodiscard]] std::vector<float> read_alpha() const;
  [[nodiscard]] std::vector<float> read_depth() const;

private:
  struct Attachment {
    app::Owned<WGPUTexture> texture{nullptr, wgpuTextureRelease};
    app::Owned<WGPUTextureView> view{nullptr, wgpuTextureViewRelease};
  };

  [[nodiscard]] Attachment make_attachment(WGPUTextureFormat format, std::uint32_t samples) const;
  [[nodiscard]] std::vector<float> read_channels() const;

  app::Gpu& gpu_;
  CanvasDesc desc_;
  Attachment color_;
  Attachment multisampled_;
  Attachment depth_;
};

/// For tests that run in every draw mode.
struct EveryMode : WithParam<GpuTest, DrawMode> {
  HdrImage draw(const CanvasDesc& desc = {}) { return Canvas(gpu, desc).draw(*this, GetParam()); }
};

std::string name_of(DrawMode mode);
inline std::string mode_name(const testing::TestParamInfo<DrawMode>& info) { return name_of(info.param); }

/// An image of one colour.
Image solid_image(Size size, std::array<std::uint8_t, 4> rgba);

}  // namespace mote::test
