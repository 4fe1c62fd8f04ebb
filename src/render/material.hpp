#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "compile/record_flags.hpp"
#include "gpu/radix_sort.hpp"
#include "render/texture_atlas.hpp"

namespace mote {

/// One `draw` of an emitter, compiled.
struct Material {
  struct Liquid {
    std::shared_ptr<gpu::Kernel> smooth_rows;
    std::shared_ptr<gpu::Kernel> smooth_columns;
    std::shared_ptr<gpu::Kernel> tiles;
    std::shared_ptr<gpu::Kernel> topmost;
    std::shared_ptr<gpu::Kernel> over_layer;
    std::shared_ptr<gpu::RasterShader> over;
    std::shared_ptr<gpu::RasterShader> over_depth;
  };

  Draw::Kind kind = Draw::Kind::billboard;
  bool is_opaque = false;
  bool occludes = false;  ///< It is blended, and dims what is behind it.
  bool reads_depth = false;
  std::int32_t order = 0;
  RecordFlags flags;
  std::uint32_t sheet_nodes = 0;  ///< Of one instance.
  std::shared_ptr<const SpriteSheet> textures;

  // Billboards, points, ribbons and liquids. Additive points have `splat` too.
  std::shared_ptr<gpu::Kernel> expand;
  std::shared_ptr<gpu::Kernel> splat;

  // Meshes, sheets and liquids.
  std::shared_ptr<gpu::RasterShader> surface;
  std::shared_ptr<gpu::Kernel> sheet_nodes_kernel;
  Liquid liquid;

  // For draws that cannot be read straight from the block list.
  std::shared_ptr<gpu::Kernel> keys;
  std::optional<gpu::RadixSort> sort;
};

/// `attributes` is the draw's generated code.
Material make_material(const gpu::ShaderFactory& shaders, TextureAtlas& atlas, const Emitter& emitter, const Draw& draw,
                       const Code& attributes, bool raw_colors);

}  // namespace mote
