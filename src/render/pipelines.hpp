// The shaders that all draws share. Those that shade are specialised to the features that the engine's effects use.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "gpu/context.hpp"
#include "mote/view.hpp"
#include "render/material.hpp"

namespace mote {

/// What a set of draws needs of the shared shaders.
struct RenderFeatures {
  /// The blended or the opaque records.
  struct Records {
    RecordFlags all;
    RecordFlags prelit;                                          ///< Those that are not PER_PIXEL.
    std::vector<std::shared_ptr<const MaterialCode>> materials;  ///< In order of id.

    void add(const Records& other);
  };

  Records blended;
  Records opaque;
  Records blended_triangles;
  Records opaque_triangles;
  RecordFlags additive_sprites;
  bool has_occlusion = false;  ///< Among the blended records.
  bool has_records = false;
  bool has_splats = false;
  bool has_transparent_surfaces = false;

  void add(const Material& material);
  void add(const RenderFeatures& other);
};

/// Only those that the features call for are set.
struct RenderPipelines {
  struct Rasterisers {
    std::shared_ptr<gpu::Kernel> tiles;            ///< For a list with no PER_PIXEL records.
    std::shared_ptr<gpu::Kernel> per_pixel_tiles;  ///< For any other.
    std::shared_ptr<gpu::RasterShader> hardware;
  };

  struct TriangleKernels {
    std::shared_ptr<gpu::Kernel> opaque;
    std::shared_ptr<gpu::Kernel> blend;
    std::shared_ptr<gpu::Kernel> peel;
  };

  /// Only a BLURRED variant has them.
  struct BlurKernels {
    std::shared_ptr<gpu::Kernel> prepare;
    std::shared_ptr<gpu::Kernel> motion;
    std::shared_ptr<gpu::Kernel> downsample;
    std::shared_ptr<gpu::Kernel> defocus;
    std::shared_ptr<gpu::Kernel> pick_surfaces;
    std::shared_ptr<gpu::Kernel> dilate_surfaces;
  };

  RenderFeatures own_features;   ///< Of the effect that they were made for.
  std::uint64_t generation = 0;  ///< They also serve every effect whose pipelines are older.

  std::shared_ptr<gpu::Kernel> list;
  std::shared_ptr<gpu::Kernel> plan_overflow;
  std::shared_ptr<gpu::RadixSort> sort;
  std::shared_ptr<gpu::Kernel> count_entries;
  std::shared_ptr<gpu::Kernel> plan_bins;
  std::shared_ptr<gpu::Kernel> write_entries;
  std::shared_ptr<gpu::Kernel> plan_tiles;
  std::shared_ptr<gpu::Kernel> join_jobs;
  std::shared_ptr<gpu::Kernel> resolve;
  Rasterisers blended;
  Rasterisers opaque;
  TriangleKernels triangles;
  BlurKernels blur;

  RenderFeatures features;  ///< That they serve.
  /// By the view's FOGGED and BLURRED. Each is compiled for the first view that needs it.
  mutable std::map<std::uint32_t, std::shared_ptr<const RenderPipelines>> variants;
  std::shared_ptr<const gpu::ShaderSet> variant_shaders;  ///< Of such a variant.
};

/// By depth of field or motion.
bool is_blurred(const ViewDesc& desc);

/// FOGGED and BLURRED, as they apply to the view.
std::uint32_t variant_flags(const ViewDesc& desc);

/// Compiles what a view with these flags lacks, for the materials too. Returns its pipelines, or null while a browser
/// is still compiling them.
const RenderPipelines* variant_for(gpu::Context& context, std::uint32_t flags, const RenderPipelines& pipelines,
                                   std::span<const Material* const> materials);

/// Makes each effect's pipelines as it loads, for the features of all that are loaded by then. So whichever of them are
/// in a view, the newest one's can draw them all, and no frame waits for a compiler.
class PipelineFactory {
public:
  std::shared_ptr<const RenderPipelines> make(const gpu::ShaderFactory& shaders, const RenderFeatures& features);

private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<const RenderPipelines>> made_;
  std::uint64_t generations_ = 0;
};

}  // namespace mote
