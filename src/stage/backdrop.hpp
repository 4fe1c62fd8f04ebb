#pragma once

#include <map>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "mote/view.hpp"

namespace mote {

/// The colour, with premultiplied alpha, and the depth of a scene's solids.
class Backdrop {
public:
  static constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

  explicit Backdrop(gpu::Context& context);

  /// Draws them, unless they would be the same as last time. The depth has the sample count of the view's target.
  void refresh(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view);

  [[nodiscard]] const gpu::Texture& color() const { return color_; }
  [[nodiscard]] const gpu::Texture& depth() const { return depth_; }

private:
  struct CacheKey {
    Camera camera;
    std::vector<Solid> solids;
    Size size;
    float pixel_ratio;
    std::uint32_t samples;
    std::optional<Lighting> light;

    bool operator==(const CacheKey&) const = default;
  };

  gpu::DrawCall mesh_draw(const Solid& mesh, std::uint32_t samples);

  gpu::Context& context_;
  gpu::RasterShader shader_;
  std::optional<gpu::RasterShader> mesh_shader_;
  std::map<std::shared_ptr<const Mesh>, gpu::Buffer> meshes_;
  gpu::Buffer uniform_;
  gpu::Texture color_;
  gpu::Texture msaa_color_;
  gpu::Texture depth_;
  std::optional<CacheKey> cached_;
};

}  // namespace mote
