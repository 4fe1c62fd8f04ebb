#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "compile/material_code.hpp"
#include "compile/record_flags.hpp"
#include "gpu/radix_sort.hpp"
#include "gpu/shader_cache.hpp"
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
    std::shared_ptr<gpu::Kernel> refract;
    float refraction = 0;
  };

  /// See shaders/render/lighting/. Those of each group are set if the draw casts shadows, and if it emits light.
  struct Shadows {
    std::shared_ptr<gpu::Kernel> bounds;
    std::shared_ptr<gpu::Kernel> fit;
    std::shared_ptr<gpu::Kernel> cast;
    std::shared_ptr<gpu::Kernel> upsample;
    std::shared_ptr<gpu::Kernel> integrate;
  };
  struct Emission {
    std::shared_ptr<gpu::Kernel> emit;
    std::shared_ptr<gpu::Kernel> list;
  };

  /// For views with depth of field or motion blur.
  struct Blurred {
    std::shared_ptr<const gpu::ShaderSet> shaders;
    std::shared_ptr<gpu::Kernel> expand;
    std::shared_ptr<gpu::Kernel> splat;
  };

  Draw::Kind kind = Draw::Kind::billboard;
  bool is_opaque = false;
  bool occludes = false;  ///< It is blended, and dims what is behind it.
  bool reads_depth = false;
  bool distorts = false;
  std::int32_t order = 0;
  RecordFlags flags;
  std::uint32_t sheet_nodes = 0;    ///< Of one instance.
  std::uint32_t triangles = 0;      ///< Of one particle of a mesh or a sheet.
  std::uint64_t max_triangles = 0;  ///< Of one instance.
  std::shared_ptr<const SpriteSheet> textures;
  std::shared_ptr<const SpriteSheet> material_textures;
  std::shared_ptr<const MaterialCode> code;  ///< Null without modules.
  Shadows shadows;
  Emission emission;

  // Every draw has `expand`. Additive points have `splat` too.
  std::shared_ptr<gpu::Kernel> expand;
  std::shared_ptr<gpu::Kernel> splat;
  // Very many additive points of one colour have these as well.
  std::shared_ptr<gpu::Kernel> count_points;
  std::shared_ptr<gpu::Kernel> add_point_counts;

  // Meshes, sheets and liquids.
  std::shared_ptr<gpu::RasterShader> surface;
  std::shared_ptr<gpu::Kernel> sheet_nodes_kernel;
  Liquid liquid;

  // For draws that cannot be read straight from the block list.
  std::shared_ptr<gpu::Kernel> keys;
  std::optional<gpu::RadixSort> sort;

  Code attributes;          ///< Kept only by a draw that can be blurred.
  mutable Blurred blurred;  ///< Compiled for the first view that needs it.

  [[nodiscard]] bool can_be_blurred() const { return !attributes.text().empty(); }
  [[nodiscard]] bool is_blurred_as_layer() const { return is_opaque || (surface && !distorts); }
  [[nodiscard]] bool lights_scene() const { return shadows.cast || emission.emit; }
  /// In a view that has these of PER_PIXEL, for any local light, and BLURRED.
  [[nodiscard]] std::uint32_t record_vectors(std::uint32_t view_flags) const;
  void add_blurred_shaders(const gpu::ShaderFactory& shaders) const;
};

/// `attributes` is the draw's generated code.
Material make_material(const gpu::ShaderFactory& shaders, TextureAtlas& atlas, const Emitter& emitter, const Draw& draw,
                       const Code& attributes, const MaterialCode& code, bool raw_colors);

}  // namespace mote
