#include "compile/textures.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace mote {
namespace {

/// The smallest size that holds each of these.
Size layer_size(const std::vector<Size>& frames) {
  Size largest{1, 1};
  for (const Size size : frames) largest = {std::max(largest.width, size.width), std::max(largest.height, size.height)};
  return largest;
}

}  // namespace

/// Repeat addressing where it is not needed would bleed a texture's opposite edge into a surface.
Wrap wrap_of(const Emitter& emitter, const Draw& draw) {
  if (may_write(draw.material, "uv")) return Wrap::both;
  if (draw.kind != Draw::Kind::mesh) return draw.kind == Draw::Kind::ribbon ? Wrap::u : Wrap::none;
  const bool tiles = std::ranges::any_of(emitter.assets[draw.mesh].mesh->vertices, [](const Mesh::Vertex& vertex) {
    return std::ranges::min(vertex.uv) < -1e-3F || std::ranges::max(vertex.uv) > 1 + 1e-3F;
  });
  return tiles ? Wrap::both : Wrap::none;
}

std::vector<Size> frame_sizes(std::span<const std::shared_ptr<const Image>> images, Size frames) {
  constexpr std::uint64_t max_texels = 1U << 26U;
  std::vector<Size> sizes;
  sizes.reserve(images.size());
  for (const auto& image : images)
    sizes.push_back({divide_up(image->size.width, frames.width), divide_up(image->size.height, frames.height)});
  const std::uint64_t layers = sizes.size() * frames.width * frames.height;
  // The largest are reduced first.
  for (Size limit = layer_size(sizes); layers * limit.width * limit.height > max_texels;) {
    limit = {divide_up(limit.width, 2), divide_up(limit.height, 2)};
    for (Size& size : sizes) size = {std::min(size.width, limit.width), std::min(size.height, limit.height)};
  }
  return sizes;
}

}  // namespace mote
