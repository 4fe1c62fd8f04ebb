#include "formats/ply.hpp"

#include <algorithm>
#include <cmath>

#include "formats/colors.hpp"
#include "formats/ply_header.hpp"
#include "formats/polygons.hpp"
#include "formats/refusal.hpp"
#include "formats/text.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_ply_textures = 64;

std::vector<std::string> property_names(const PlyElement& element) {
  std::vector<std::string> names;
  names.reserve(element.properties.size());
  for (const PlyProperty& property : element.properties) names.push_back(property.name);
  return names;
}

/// The values after the header, in order.
class PlyBody {
public:
  PlyBody(std::string_view file, std::string_view body, bool is_ascii)
      : file_(file), rest_(body), is_ascii_(is_ascii) {}

  /// Call it before allocating for the element.
  void check_size(const PlyElement& element) const {
    const std::size_t row_bytes = is_ascii_ ? 2 * element.properties.size() : element.min_bytes();
    if (row_bytes > 0 && element.count > (rest_.size() + (is_ascii_ ? 1 : 0)) / row_bytes)
      refuse("the file is cut short of its {} of the element '{}'", element.count, excerpt(element.name));
  }

  [[nodiscard]] bool has_fixed_rows(const PlyElement& element) const { return !is_ascii_ && !element.has_lists(); }

  const char* take_bytes(std::size_t count) {
    if (count > rest_.size()) refuse("the file is cut short");
    const char* const first = rest_.data();
    rest_.remove_prefix(count);
    return first;
  }

  double value(Scalar type) {
    if (!is_ascii_) return load_scalar(type, take_bytes(type.bytes));
    const std::string_view word = take_word(rest_);
    if (word.empty()) refuse("the file is cut short");
    if (const std::optional<double> number = to_number(word)) return *number;
    refuse("line {}: '{}' is not a number", line_number(file_, std::to_address(word.begin())), excerpt(word));
  }

  std::uint32_t index(Scalar type) {
    const double number = value(type);
    if (number >= 0 && number <= UINT32_MAX && number == std::trunc(number)) return static_cast<std::uint32_t>(number);
    const std::string where =
        is_ascii_ ? fmt::format("line {}: ", line_number(file_, std::to_address(rest_.begin()) - 1)) : "";
    refuse("{}{} is not an index or a length", where, number);
  }

  /// 0 for a list, which is skipped.
  double scalar(const PlyProperty& property) {
    if (!property.length_type) return value(property.type);
    for (std::uint32_t left = index(*property.length_type); left > 0; --left) value(property.type);
    return 0;
  }

  void skip(const PlyElement& element) {
    if (has_fixed_rows(element) || element.properties.empty()) {
      take_bytes(static_cast<std::size_t>(element.count * element.min_bytes()));
      return;
    }
    for (std::uint64_t row = 0; row < element.count; ++row) {
      for (const PlyProperty& property : element.properties) scalar(property);
    }
  }

private:
  std::string_view file_;
  std::string_view rest_;
  bool is_ascii_;
};

Model read_fixed_vertices(PlyBody& body, const PlyElement& element, ModelUse use) {
  const auto count = static_cast<std::size_t>(element.count);
  const std::size_t stride = element.min_bytes();
  std::vector<VertexReader::Column> columns;
  std::size_t offset = 0;
  for (const PlyProperty& property : element.properties) {
    columns.push_back({property.name, property.type, offset, stride});
    offset += property.type.bytes;
  }
  VertexReader vertices(std::move(columns), use, count);
  vertices.add_rows(body.take_bytes(count * stride), count);
  return std::move(vertices).finish();
}

Model read_vertices(PlyBody& body, const PlyElement& element, ModelUse use) {
  check_point_count(element.count);
  if (body.has_fixed_rows(element)) return read_fixed_vertices(body, element, use);
  std::vector<VertexReader::Column> columns = VertexReader::parsed_columns(property_names(element));
  for (std::size_t i = 0; i < columns.size(); ++i)
    columns[i].holds_integers = element.properties[i].type.kind != Scalar::Kind::floating;
  VertexReader vertices(std::move(columns), use, static_cast<std::size_t>(element.count));
  std::vector<double> row(element.properties.size());
  for (std::uint64_t i = 0; i < element.count; ++i) {
    std::ranges::transform(element.properties, row.begin(), [&](const PlyProperty& p) { return body.scalar(p); });
    vertices.add_row(row);
  }
  return std::move(vertices).finish();
}

class FaceReader {
public:
  FaceReader(PlyBody& body, const PlyElement& element)
      : body_(body), element_(element), color_columns_(roles_by_name(property_names(element)).color) {}

  Polygons read() && {
    check_triangle_count(element_.count);
    std::vector<double> row(element_.properties.size());
    std::vector<std::vector<float>> channels(color_columns_.size());
    for (std::uint64_t face = 0; face < element_.count; ++face) {
      std::ranges::transform(element_.properties, row.begin(), [&](const PlyProperty& p) { return read_property(p); });
      end_face();
      for (std::size_t c = 0; c < channels.size(); ++c)
        channels[c].push_back(static_cast<float>(row[color_columns_[c]]));
    }
    if (!channels.empty()) {
      const bool are_integers = element_.properties[color_columns_[0]].type.kind != Scalar::Kind::floating;
      polygons_.colors =
          colors_from_channels(std::vector<ColorChannel>(channels.begin(), channels.end()), are_integers);
      make_opaque_if_invisible(polygons_.colors);
    }
    return std::move(polygons_);
  }

private:
  double read_property(const PlyProperty& property) {
    const std::string_view name = property.name;
    if (property.length_type && (name == "vertex_indices" || name == "vertex_index")) {
      const std::uint32_t count = body_.index(*property.length_type);
      triangles_ += std::max(count, 3U) - 2;
      check_triangle_count(triangles_);
      for (std::uint32_t i = 0; i < count; ++i) polygons_.vertices.push_back(body_.index(property.type));
    } else if (property.length_type && name == "texcoord") {
      has_uvs_ = true;
      polygons_.uvs.resize(polygons_.starts.back());
      const std::uint32_t count = body_.index(*property.length_type);
      for (std::uint32_t i = 0; i < count; ++i) {
        const auto value = static_cast<float>(body_.value(property.type));
        if (i % 2 == 0) polygons_.uvs.push_back({value, 0});
        if (i % 2 == 1) polygons_.uvs.back()[1] = 1 - value;
      }
    } else {
      const double value = body_.scalar(property);
      if (name == "texnumber") {
        polygons_.textures.resize(polygons_.starts.size());
        polygons_.textures.back() = value >= 0 && value < max_ply_textures ? static_cast<std::int32_t>(value) : -1;
      }
      return value;
    }
    return 0;
  }

  void end_face() {
    polygons_.starts.push_back(static_cast<std::uint32_t>(polygons_.vertices.size()));
    if (has_uvs_) polygons_.uvs.resize(polygons_.vertices.size());
  }

  PlyBody& body_;
  const PlyElement& element_;
  ColumnRoles::Indices color_columns_;
  Polygons polygons_;
  std::uint64_t triangles_ = 0;
  bool has_uvs_ = false;
};

std::vector<Image> read_ply_textures(std::span<const std::string> names, const TextureReader& read_texture) {
  if (names.size() > max_ply_textures)
    refuse("it has {} textures, past the limit of {}", names.size(), max_ply_textures);
  std::vector<Image> textures;
  for (const std::string& name : names) {
    Result<Image> texture = read_texture(name);
    if (!texture) refuse("its texture '{}': {}", excerpt(name), texture.problems().front().message);
    textures.push_back(*std::move(texture));
  }
  return textures;
}

}  // namespace

Model read_ply(std::string_view bytes, ModelUse use, const TextureReader& read_texture) {
  std::string_view rest = bytes;
  const PlyHeader header = take_ply_header(rest);
  PlyBody body(bytes, rest, header.is_ascii);
  std::optional<Model> model;
  std::optional<Polygons> faces;
  for (const PlyElement& element : header.elements) {
    if (model && (faces || use == ModelUse::points)) break;
    body.check_size(element);
    if (element.name == "vertex" && !model) {
      model = read_vertices(body, element, use);
    } else if (element.name == "face" && use == ModelUse::mesh) {
      faces = FaceReader(body, element).read();
    } else {
      body.skip(element);
    }
  }
  if (!model) refuse("it has no element 'vertex'");
  if (!faces || faces->vertices.empty()) {
    remove_missing_points(*model);
    return *std::move(model);
  }
  if (read_texture && (!faces->uvs.empty() || !model->uvs.empty()))
    model->textures = read_ply_textures(header.texture_files, read_texture);
  add_polygons(*model, *faces);
  return *std::move(model);
}

}  // namespace mote::app
