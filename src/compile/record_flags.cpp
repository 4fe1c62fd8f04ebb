#include "compile/record_flags.hpp"

#include "compile/material_code.hpp"
#include "compile/textures.hpp"
#include "wgsl/records.hpp"

namespace mote {

RecordFlags RecordFlags::without_local_light() const { return {any & (all | ~(wgsl::PER_PIXEL | wgsl::LIT)), all}; }

RecordFlags RecordFlags::of_triangles() const {
  constexpr std::uint32_t geometry = wgsl::SOFT_SHAPE | wgsl::DISC_SHAPE | wgsl::ORIENTED | wgsl::TILTED;
  return {(any & ~geometry) | wgsl::PER_PIXEL, (all & ~geometry) | wgsl::PER_PIXEL};
}

std::uint32_t RecordFlags::vectors() const {
  const auto length_if = [&](std::uint32_t flags, std::uint32_t length) { return (any & flags) != 0 ? length : 0; };
  return wgsl::HEAD_VECTORS + length_if(wgsl::ORIENTED, 1) + length_if(wgsl::TEXTURED, 1) +
         length_if(wgsl::HAS_LIGHTING_PART, 1) + length_if(wgsl::PERSPECTIVE, wgsl::PERSPECTIVE_VECTORS) +
         length_if(wgsl::RIBBON, wgsl::RIBBON_VECTORS) + length_if(wgsl::BLURRED, 1) +
         length_if(wgsl::PER_PIXEL, wgsl::PER_PIXEL_VECTORS);
}

RecordFlags record_flags_of(const Emitter& emitter, const Draw& draw) {
  const auto flag_if = [](bool holds, std::uint32_t flags) { return holds ? flags : 0; };
  const bool is_ribbon = draw.kind == Draw::Kind::ribbon;
  const bool is_posed = draw.kind == Draw::Kind::billboard && draw.facing != Draw::Facing::camera;
  const bool is_flat = draw.facing == Draw::Facing::normal || draw.kind == Draw::Kind::point;
  const bool is_textured = !draw.textures.empty();
  const std::uint32_t all =
      flag_if(draw.shape == Draw::Shape::soft, wgsl::SOFT_SHAPE) |
      flag_if(draw.shape == Draw::Shape::disc, wgsl::DISC_SHAPE) |
      flag_if(draw.gives("rotation") || draw.gives("spin") || draw.gives("aspect"), wgsl::ORIENTED) |
      flag_if(is_posed || is_ribbon, wgsl::ORIENTED | wgsl::TILTED) | flag_if(is_ribbon, wgsl::RIBBON) |
      flag_if(draw.facing == Draw::Facing::stretch && draw.size_in_pixels, wgsl::FIXED_WIDTH) |
      flag_if(is_textured, wgsl::TEXTURED) | flag_if(draw.lit && (!is_flat || draw.has_material()), wgsl::LIT) |
      flag_if(draw.has_material(), wgsl::PER_PIXEL | wgsl::MATERIAL) |
      flag_if(draw.blend == Draw::Blend::distort, wgsl::DISTORTS) |
      flag_if(may_write(draw.material, "bands"), wgsl::BANDED) |
      flag_if(is_textured && draw.has_nearest_filter, wgsl::NEAREST_FILTER) |
      flag_if(draw.gives("flip_x") || draw.gives("flip_y"), wgsl::FLIPPED) |
      flag_if(draw.blends_frames && draw.frames.width * draw.frames.height > 1, wgsl::CROSS_FADED) |
      flag_if(draw.kind == Draw::Kind::sheet, wgsl::SHEET | wgsl::VERTEX_COLORS) |
      flag_if(draw.kind == Draw::Kind::mesh && !emitter.assets[draw.mesh].mesh->colors.empty(), wgsl::VERTEX_COLORS) |
      flag_if(draw.is_surface() && wrap_of(emitter, draw) == Wrap::both, wgsl::REPEATS) |
      flag_if(draw.has_soft_edges, wgsl::DEPTH_FADE) |
      flag_if(is_textured && draw.blend == Draw::Blend::opaque, wgsl::ALPHA_TESTED);
  const bool may_be_lit_per_pixel = draw.lit && draw.kind == Draw::Kind::billboard;
  return {all | flag_if(is_posed, wgsl::PERSPECTIVE) | flag_if(may_be_lit_per_pixel, wgsl::PER_PIXEL | wgsl::LIT), all};
}

Code record_flag_constants(const RecordFlags& flags, bool is_opaque) {
  Code code;
  code.line("const ANY_FLAGS = {:#x}u;", flags.any);
  code.line("const ALL_FLAGS = {:#x}u;", flags.all);
  code.line("const IS_OPAQUE = {};", is_opaque);
  return code;
}

Code splat_constants(const RecordFlags& flags) {
  Code code = record_flag_constants({flags.any, flags.all | wgsl::SPLATTED});
  code.append(declare_materials({}));
  return code;
}

}  // namespace mote
