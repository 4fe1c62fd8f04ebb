#include "compile/asset_texels.hpp"

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <map>
#include <numeric>

#include "asset/distance_field.hpp"
#include "base/math.hpp"
#include "wgsl/assets.hpp"

namespace mote {
namespace {

using Texels = std::vector<glm::uvec4>;

glm::uvec4 texel_of(const glm::vec3& xyz, float w = 0) { return glm::floatBitsToUint(glm::vec4(xyz, w)); }

std::uint32_t next_address(const Texels& texels) { return static_cast<std::uint32_t>(texels.size()); }

/// Appends the CDF of `weights`, scaled to 2^32, in the first words of new texels, after its guide table. Returns its
/// address.
std::uint32_t add_cdf(Texels& texels, std::span<const double> weights) {
  const std::size_t buckets = std::bit_floor(std::max<std::size_t>(weights.size() / wgsl::GUIDE_STRIDE, 1));
  const std::size_t first = texels.size() + buckets;
  texels.resize(first + weights.size(), glm::uvec4(0));
  const std::span cdf = std::span(texels).subspan(first);
  const double total = std::reduce(weights.begin(), weights.end());
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum += weights[i];
    cdf[i].x = static_cast<std::uint32_t>(std::min(sum / total, 1.0) * 4294967295.0);
  }
  std::uint32_t end = 0;
  for (std::uint64_t bucket = 0; bucket < buckets; ++bucket) {
    const std::uint32_t start = end;
    while (end + 1 < cdf.size() && cdf[end].x < ((bucket + 1) << 32U) / buckets) ++end;
    texels[first - 1 - bucket] = {start, end, 0, 0};
  }
  return static_cast<std::uint32_t>(first);
}

/// Appends bytes, and returns their address.
std::uint32_t add_bytes(Texels& texels, std::span<const std::byte> bytes) {
  const std::uint32_t first = next_address(texels);
  texels.resize(first + divide_up(bytes.size(), sizeof(glm::uvec4)), glm::uvec4(0));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(texels).subspan(first)).begin());
  return first;
}

std::uint32_t add_mesh_colors(Texels& texels, const Mesh& mesh, bool with_textures) {
  const std::uint32_t first = next_address(texels);
  texels.resize(first + (mesh.vertices.size() / 3), {~0U, ~0U, ~0U, 0});
  for (std::size_t i = 0; i < mesh.colors.size(); ++i)
    texels[first + (i / 3)][static_cast<int>(i % 3)] = std::bit_cast<std::uint32_t>(mesh.colors[i]);
  std::map<const Image*, std::uint32_t> addresses{{nullptr, 0}};
  std::uint32_t triangle = first;
  for (const auto& [vertex_count, texture] : mesh.parts) {
    const auto [entry, is_new] =
        addresses.try_emplace(texture.get(), with_textures ? next_address(texels) : addresses.size());
    if (is_new && with_textures) {
      texels.emplace_back(texture->size.width, texture->size.height, 0, 0);
      add_bytes(texels, std::as_bytes(std::span(texture->rgba)));
    }
    for (std::uint32_t i = 0; i < vertex_count / 3; ++i) texels[triangle++].w = entry->second;
  }
  return first;
}

std::uint32_t add_motion(Texels& texels, const Skin& skin) {
  const std::uint32_t first = next_address(texels);
  for (const Skin::Vertex& vertex : skin.vertices) {
    texels.emplace_back(std::bit_cast<glm::uvec2>(vertex.joints),
                        glm::packUnorm2x16({vertex.weights.x, vertex.weights.y}),
                        glm::packUnorm2x16({vertex.weights.z, vertex.weights.w}));
  }
  const BakedAnimation& animation = skin.animation;
  const std::uint32_t poses = add_bytes(texels, std::as_bytes(std::span(animation.matrices)));
  // An animation of one keyframe has no length.
  const float seconds = animation.seconds > 0 ? animation.seconds : 1;
  texels.insert(texels.end(),
                {{first, 0, poses, 0}, {animation.joints, animation.frames, std::bit_cast<std::uint32_t>(seconds), 0}});
  return next_address(texels) - 2;
}

// These append an asset, and return its directory entry.

glm::uvec4 add_mesh(Texels& texels, const Asset& asset) {
  const Mesh& mesh = *asset.mesh;
  std::vector<double> areas;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return glm::dvec3(to_glm(mesh.vertices[first + i].position)); };
    areas.push_back(glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
  }
  glm::uvec4 entry(add_cdf(texels, areas), areas.size(), 0, 0);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const Mesh::Vertex& vertex = mesh.vertices[i];
    texels.push_back(texel_of(asset.skin ? asset.skin->vertices[i].position : to_glm(vertex.position), vertex.uv[0]));
    texels.push_back(texel_of(asset.skin ? asset.skin->vertices[i].normal : to_glm(vertex.normal), vertex.uv[1]));
  }
  if (mesh.is_colored()) entry.z = add_mesh_colors(texels, mesh, !asset.is_drawn);
  if (asset.skin) entry.w = add_motion(texels, *asset.skin);
  return entry;
}

glm::uvec4 add_points(Texels& texels, const PointCloud& cloud) {
  static_assert(sizeof(PointCloud::Point) == sizeof(glm::uvec4));
  const std::uint32_t header = next_address(texels);
  // With room for the padding, which would otherwise copy them all.
  texels.reserve(header + 2 + cloud.points.size() + cloud.normals.size() + wgsl::ASSET_ROW);
  texels.insert(texels.end(), {{0, 0, 0, cloud.has_colors ? 1 : 0}, texel_of(cloud.center)});
  const std::uint32_t first = add_bytes(texels, std::as_bytes(std::span(cloud.points)));
  if (!cloud.normals.empty()) texels[header].x = next_address(texels);
  for (const Vec3& normal : cloud.normals) texels.push_back(texel_of(to_glm(normal)));
  return {first, cloud.points.size(), header, 0};
}

glm::uvec4 add_image(Texels& texels, const Image& image, bool raw) {
  const std::array<float, 256> decoded = linear_lookup_table(raw);
  std::vector<double> alphas;
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] > 0) alphas.push_back(image.rgba[alpha]);
  }
  const std::uint32_t first = add_cdf(texels, alphas);
  auto texel = texels.begin() + first;
  for (std::uint32_t pixel = 0; pixel < image.size.width * image.size.height; ++pixel) {
    const auto rgba = std::span(image.rgba).subspan(std::size_t{4} * pixel, 4);
    if (rgba[3] == 0) continue;
    *texel = {texel->x, (pixel % image.size.width) | ((pixel / image.size.width) << 16U),
              glm::packUnorm2x16({decoded.at(rgba[0]), decoded.at(rgba[1])}),
              glm::packUnorm2x16({decoded.at(rgba[2]), 0})};
    ++texel;
  }
  return {first, alphas.size(), image.size.width, image.size.height};
}

glm::uvec4 add_text(Texels& texels, const Asset& text, bool raw) {
  const glm::uvec4 entry = add_image(texels, *text.image, raw);
  texels.push_back(texel_of({static_cast<float>(entry.z) / text.pixels_per_em, text.is_colored() ? 1 : 0, 0}));
  return entry;
}

glm::uvec3 add_vector_field(Texels& texels, const VectorField& field) {
  texels.insert(texels.end(), {texel_of(field.low), texel_of((field.high - field.low) / glm::vec3(field.counts))});
  for (const glm::vec3& vector : field.vectors) texels.push_back(texel_of(vector));
  return field.counts;
}

glm::uvec3 add_sdf(Texels& texels, const DistanceField& field) {
  const TriangleGrid& grid = field.grid;
  const std::size_t first = texels.size();
  const std::size_t grid_at = first + 2 + field.distances.size();
  const std::size_t triangles_at = grid_at + (grid.words.size() / 4);
  texels.reserve(triangles_at + grid.triangles.size() + wgsl::ASSET_ROW);
  texels.insert(texels.end(), {texel_of(field.low), texel_of(glm::vec3(field.spacing))});
  texels[first].w = static_cast<std::uint32_t>(grid_at);
  texels[first + 1].w = static_cast<std::uint32_t>(triangles_at);
  const auto in_cells = [&](std::size_t node) {
    return field.distances[std::min(node, field.distances.size() - 1)] / field.spacing;
  };
  for (std::size_t node = 0, row = field.counts.x; node < field.distances.size(); ++node)
    texels.push_back(texel_of({in_cells(node), in_cells(node + 1), in_cells(node + row)}, in_cells(node + row + 1)));
  for (std::size_t at = 0; at < grid.words.size(); at += 4)
    texels.emplace_back(grid.words[at], grid.words[at + 1], grid.words[at + 2], grid.words[at + 3]);
  for (const glm::vec4& corner : grid.triangles) texels.push_back(glm::floatBitsToUint(corner));
  return field.counts;
}

glm::uvec4 add(Texels& texels, const Asset& asset, bool raw) {
  if (asset.input) return {wgsl::INSTANCE_ADDRESS + (*asset.input * wgsl::INPUT_TEXELS), 0, 0, 0};
  if (asset.kind == Asset::Kind::mesh) return add_mesh(texels, asset);
  if (asset.kind == Asset::Kind::points) return add_points(texels, *asset.cloud);
  if (asset.kind == Asset::Kind::image) return add_image(texels, *asset.image, raw);
  if (asset.kind == Asset::Kind::text) return add_text(texels, asset, raw);
  const std::uint32_t first = next_address(texels);
  if (asset.kind == Asset::Kind::vector_field) return {first, add_vector_field(texels, *asset.field)};
  return {first, add_sdf(texels, bake_sdf(*asset.mesh))};
}

}  // namespace

std::vector<glm::uvec4> asset_texels(std::span<const Asset> assets, bool raw) {
  constexpr std::size_t max_texels = std::size_t{1} << 28U;
  Texels texels(assets.size());
  for (std::size_t i = 0; i < assets.size(); ++i) {
    const glm::uvec4 entry = add(texels, assets[i], raw);
    texels[i] = entry;
    if (texels.size() > max_texels)
      fail("an emitter's files are limited to {} MiB on the GPU", (max_texels * sizeof(glm::uvec4)) >> 20U);
  }
  texels.resize(divide_up(texels.size(), wgsl::ASSET_ROW) * wgsl::ASSET_ROW, glm::uvec4(0));
  return texels;
}

}  // namespace mote
