#pragma once

#include <map>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "gpu/view_outputs.hpp"
#include "mote/view.hpp"
#include "stage/solid_mesh.hpp"

namespace mote {

/// The colour, with premultiplied alpha, and the depth of a scene's solids.
class Backdrop {
public:
  static constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

  explicit Backdrop(gpu::Context& context);

  /// Draws their depth, unless it would be the same as last time. It has the sample count of the view's target.
  void refresh(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view);
  /// Lights and blurs them, likewise. It comes after `refresh`, and after the view has been prepared.
  void shade(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view, const gpu::ViewOutputs& outputs);

  [[nodiscard]] const gpu::Texture& color() const { return color_; }
  [[nodiscard]] const gpu::Texture& depth() const { return depth_; }

private:
  struct CacheKey {
    Camera camera;
    std::vector<Solid> solids;
    Size size;
    float pixel_ratio;
    std::uint32_t samples;
    Tonemap tonemap;
    bool operator==(const CacheKey&) const = default;
  };

  struct LightingKey {
    std::optional<Lighting> light;
    std::vector<Light> lights;
    Fog fog;
    bool is_blurred;
    std::optional<Mat4> earlier_view;
    bool operator==(const LightingKey&) const = default;
  };

  gpu::DrawCall mesh_draw(const Solid& mesh, std::uint32_t index, std::uint32_t samples);
  void draw_albedo(WGPUCommandEncoder encoder, const Scene& scene, std::uint32_t samples);
  void upload(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view, const glm::vec3& light_origin);

  gpu::Context& context_;
  gpu::RasterShader& shader_;
  const gpu::Kernel& shading_;
  std::map<std::shared_ptr<const Mesh>, SolidMesh> meshes_;
  gpu::Buffer uniform_;
  gpu::Texture color_;
  gpu::Texture sharp_color_;  ///< These two are for a view with a lens.
  gpu::Texture motion_;
  gpu::Texture mesh_samples_;  ///< One texel if there are no meshes.
  gpu::Texture mesh_albedo_;   ///< Likewise, if none is coloured.
  gpu::Texture depth_;
  std::optional<CacheKey> cached_;
  std::optional<LightingKey> cached_lighting_;
};

}  // namespace mote
