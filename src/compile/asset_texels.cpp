#include "compile/asset_texels.hpp"

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <numeric>

#include "asset/distance_field.hpp"
#include "base/math.hpp"
#include "wgsl/assets.hpp"

namespace mote {
namespace {

using Texels = std::vector<glm::uvec4>;

glm::uvec4 texel_of(const glm::vec3& xyz, float w = 0) { return glm::floatBitsToUint(glm::vec4(xyz, w)); }

/// Writes the CDF of `weights`, scaled to 2^32, to the first words of the last texels.
void write_cdf(Texels& texels, std::span<const double> weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  auto texel = texels.end() - std::ssize(weights);
  double sum = 0;
  for (const double weight : weights) {
    sum += weight;
    (texel++)->x = static_cast<std::uint32_t>(std::min(sum / total, 1.0) * 4294967295.0);
  }
}

// These append an asset, and return the dimensions for its directory entry.

glm::uvec3 add_mesh(Texels& texels, const Mesh& mesh) {
  std::vector<double> areas;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return glm::dvec3(to_glm(mesh.vertices[first + i].position)); };
    areas.push_back(glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
  }
  texels.resize(texels.size() + areas.size(), glm::uvec4(0));
  write_cdf(texels, areas);
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    texels.push_back(texel_of(to_glm(vertex.position), vertex.uv[0]));
    texels.push_back(texel_of(to_glm(vertex.normal), vertex.uv[1]));
  }
  return {areas.size(), 0, 0};
}

glm::uvec3 add_image(Texels& texels, const Image& image, bool raw) {
  const std::array<float, 256> decoded = linear_lookup_table(raw);
  std::vector<double> alphas;
  for (std::uint32_t pixel = 0; pixel < image.size.width * image.size.height; ++pixel) {
    const auto rgba = std::span(image.rgba).subspan(std::size_t{4} * pixel, 4);
    if (rgba[3] == 0) continue;
    alphas.push_back(rgba[3]);
    texels.emplace_back(0, (pixel % image.size.width) | ((pixel / image.size.width) << 16U),
                        glm::packUnorm2x16({decoded.at(rgba[0]), decoded.at(rgba[1])}),
                        glm::packUnorm2x16({decoded.at(rgba[2]), 0}));
  }
  write_cdf(texels, alphas);
  return {alphas.size(), image.size.width, image.size.height};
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

glm::uvec3 add(Texels& texels, const Asset& asset, bool raw) {
  if (asset.kind == Asset::Kind::mesh) return add_mesh(texels, *asset.mesh);
  if (asset.kind == Asset::Kind::image) return add_image(texels, *asset.image, raw);
  if (asset.kind == Asset::Kind::vector_field) return add_vector_field(texels, *asset.field);
  return add_sdf(texels, bake_sdf(*asset.mesh));
}

}  // namespace

std::vector<glm::uvec4> asset_texels(std::span<const Asset> assets, bool raw) {
  constexpr std::size_t max_texels = std::size_t{wgsl::ASSET_ROW} * 8192;
  Texels texels(assets.size());
  for (std::size_t i = 0; i < assets.size(); ++i) {
    const auto first = static_cast<std::uint32_t>(texels.size());
    const glm::uvec3 sizes = add(texels, assets[i], raw);
    texels[i] = {first, sizes};
    if (texels.size() > max_texels)
      fail("an emitter's files are limited to {} MiB on the GPU", (max_texels * sizeof(glm::uvec4)) >> 20U);
  }
  texels.resize(divide_up(texels.size(), wgsl::ASSET_ROW) * wgsl::ASSET_ROW, glm::uvec4(0));
  return texels;
}

}  // namespace mote
