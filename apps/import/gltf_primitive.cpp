#include "import/gltf_primitive.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/refusal.hpp"

namespace mote::app {
namespace {

constexpr std::uint32_t mode_points = 0;
constexpr std::uint32_t mode_triangles = 4;
constexpr std::uint32_t mode_strip = 5;
constexpr std::uint32_t mode_fan = 6;

const Json& extension(const Json& object, const char* name) { return member(member(object, "extensions"), name); }

/// KHR_texture_transform.
void transform_uvs(std::span<Vec2> uvs, const Json& transform) {
  const Vec2 offset = transform.value("offset", Vec2{0, 0});
  const Vec2 scale = transform.value("scale", Vec2{1, 1});
  const float cosine = std::cos(transform.value("rotation", 0.0F));
  const float sine = std::sin(transform.value("rotation", 0.0F));
  for (Vec2& uv : uvs) {
    const float u = uv[0] * scale[0];
    const float v = uv[1] * scale[1];
    uv = {offset[0] + (cosine * u) + (sine * v), offset[1] - (sine * u) + (cosine * v)};
  }
}

}  // namespace

template <std::size_t Width>
std::vector<std::array<float, Width>> GltfPrimitiveReader::read_attribute(const Json& accessor, std::size_t count) {
  if (accessor.is_null()) return {};
  if (document_.count_of(accessor) != count)
    refuse("accessors[{}] does not have an element for each of {} vertices", whole_number(accessor), count);
  const std::vector<float> numbers = document_.read<float>(accessor, Width);
  std::vector<std::array<float, Width>> elements(count);
  for (std::size_t i = 0; i < count; ++i) std::copy_n(&numbers[i * Width], Width, elements[i].begin());
  return elements;
}

std::vector<Vec3> GltfPrimitiveReader::read_morphed(const Json& primitive, const char* name, const Json& weights,
                                                    std::size_t count) {
  std::vector<Vec3> values = read_attribute<3>(member(primitive.at("attributes"), name), count);
  const Json& targets = member(primitive, "targets");
  for (std::size_t target = 0; target < std::min(targets.size(), weights.size()) && !values.empty(); ++target) {
    const auto weight = weights.at(target).get<float>();
    if (weight == 0) continue;
    const std::vector<Vec3> offsets = read_attribute<3>(member(targets.at(target), name), count);
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) values[i].at(axis) += weight * offsets[i].at(axis);
    }
  }
  return values;
}

std::vector<std::uint32_t> GltfPrimitiveReader::read_triangles(const Json& primitive, std::uint32_t mode,
                                                               std::size_t vertices) {
  const Json& accessor = member(primitive, "indices");
  std::vector<std::uint32_t> order;
  if (accessor.is_null()) {
    order.resize(vertices);
    std::iota(order.begin(), order.end(), 0U);
  } else {
    order = document_.read<std::uint32_t>(accessor, 1);
  }
  if (mode == mode_triangles) {
    order.resize(order.size() / 3 * 3);
    return order;
  }
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i + 2 < order.size(); ++i) {
    if (mode == mode_strip) indices.insert(indices.end(), {order[i], order[i + 1 + (i % 2)], order[i + 2 - (i % 2)]});
    if (mode == mode_fan) indices.insert(indices.end(), {order[i + 1], order[i + 2], order[0]});
  }
  return indices;
}

std::vector<Rgba8> GltfPrimitiveReader::read_colors(const Json& accessor, std::size_t count, bool is_opaque) {
  if (accessor.is_null()) return {};
  std::vector<Rgba8> colors;
  if (document_.width_of(accessor) == 3) {
    for (const auto& [r, g, b] : read_attribute<3>(accessor, count)) colors.push_back(encode_color({r, g, b, 1}));
    return colors;
  }
  for (const auto& [r, g, b, a] : read_attribute<4>(accessor, count))
    colors.push_back(encode_color({r, g, b, is_opaque ? 1 : a}));
  return colors;
}

std::vector<Influences> GltfPrimitiveReader::read_influences(const Json& attributes,
                                                             std::span<const std::uint16_t> joints, std::size_t count) {
  std::vector<Influences> influences;
  for (int set = 0; !joints.empty(); ++set) {
    const Json& accessor = member(attributes, fmt::format("JOINTS_{}", set).c_str());
    if (accessor.is_null()) break;
    const std::vector<Vec4> indices = read_attribute<4>(accessor, count);
    const std::vector<Vec4> weights = read_attribute<4>(attributes.at(fmt::format("WEIGHTS_{}", set)), count);
    influences.resize(count);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (std::size_t c = 0; c < 4; ++c) {
        const float joint = indices[i].at(c);
        if (weights[i].at(c) == 0) continue;
        const bool exists = joint >= 0 && joint < static_cast<float>(joints.size());
        if (!exists) refuse("a vertex follows joint {}, and its skin has {}", joint, joints.size());
        influences[i].add(joints[static_cast<std::size_t>(joint)], weights[i].at(c));
      }
    }
  }
  return influences;
}

void GltfPrimitiveReader::read_texture(Primitive& out, const Json& attributes, const Json& texture_info,
                                       bool is_opaque) {
  const Json& transform = extension(texture_info, "KHR_texture_transform");
  const std::uint32_t set =
      whole_number(member(transform, "texCoord"), whole_number(member(texture_info, "texCoord"), 0));
  out.uvs = read_attribute<2>(member(attributes, fmt::format("TEXCOORD_{}", set).c_str()), out.positions.size());
  if (!transform.is_null()) transform_uvs(out.uvs, transform);
  if (texture_info.is_null() || out.uvs.empty()) return;

  const Json& texture = document_.item("textures", texture_info.at("index"));
  const Json& source = member(texture.contains("source") ? texture : extension(texture, "EXT_texture_webp"), "source");
  if (source.is_null()) return;
  const auto [entry, is_new] = textures_.try_emplace({whole_number(source), is_opaque});
  if (is_new) {
    Image image = document_.read_image(source);
    for (std::size_t alpha = 3; is_opaque && alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
    entry->second = scene_.add_texture(std::move(image));
  }
  out.material.texture = entry->second;
}

Primitive GltfPrimitiveReader::read(const Json& primitive, std::span<const std::uint16_t> joints,
                                    const Json& morph_weights) {
  const Json& attributes = primitive.at("attributes");
  const std::uint32_t mode = whole_number(member(primitive, "mode"), mode_triangles);
  const bool has_faces = mode >= mode_triangles && mode <= mode_fan;
  if ((!has_faces && mode != mode_points) || !attributes.contains("POSITION")) return {};
  const std::size_t count = document_.count_of(attributes.at("POSITION"));
  const std::size_t corners = primitive.contains("indices") ? document_.count_of(primitive.at("indices")) : count;
  if (has_faces && corners < 3) return {};
  const std::size_t triangles = mode == mode_triangles ? corners / 3 : corners - 2;
  scene_.check_room(count, has_faces ? triangles : 0);

  static const Json default_material;
  const Json& material =
      primitive.contains("material") ? document_.item("materials", primitive.at("material")) : default_material;
  const Json& older = extension(material, "KHR_materials_pbrSpecularGlossiness");
  const Json& pbr = member(material, "pbrMetallicRoughness");
  const Json& factor = older.is_null() ? member(pbr, "baseColorFactor") : member(older, "diffuseFactor");
  const Json& texture = older.is_null() ? member(pbr, "baseColorTexture") : member(older, "diffuseTexture");
  const bool is_opaque = member(material, "alphaMode") != "BLEND" && member(material, "alphaMode") != "MASK";

  Primitive out{.positions = read_morphed(primitive, "POSITION", morph_weights, count),
                .normals = read_morphed(primitive, "NORMAL", morph_weights, count),
                .colors = read_colors(member(attributes, "COLOR_0"), count, is_opaque),
                .influences = read_influences(attributes, joints, count)};
  if (has_faces) out.indices = read_triangles(primitive, mode, count);
  if (!factor.is_null()) out.material.color = factor.get<Vec4>();
  if (is_opaque) out.material.color[3] = 1;
  read_texture(out, attributes, texture, is_opaque);
  return out;
}

}  // namespace mote::app
