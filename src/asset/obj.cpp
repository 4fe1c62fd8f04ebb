#include "asset/obj.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <unordered_map>
#include <utility>

#include "asset/polygon.hpp"
#include "asset/scanner.hpp"

namespace mote {
namespace {

/// A parsed file, with zero-based indices. Only the position indices have been range-checked.
struct ObjContents {
  static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t flat = 0;

  struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = absent;
    std::uint32_t normal = absent;
  };

  struct Face {
    std::size_t first_corner = 0;
    std::size_t corner_count = 0;
    std::uint32_t smoothing_group = flat;
    std::size_t line = 0;
  };

  [[nodiscard]] std::span<const Corner> corners_of(const Face& face) const {
    return std::span(corners).subspan(face.first_corner, face.corner_count);
  }

  glm::dvec3 origin{0};  ///< Of the positions.
  std::vector<glm::vec3> positions;
  std::vector<glm::vec4> colors;  ///< As written, up to the last vertex that has one. Negative for one that has none.
  std::vector<Vec2> uvs;
  std::vector<glm::vec3> normals;
  std::vector<Corner> corners;
  std::vector<Face> faces;
  std::size_t triangles = 0;
  bool has_faces = false;  ///< Even if they were skipped. Its normals are then in an order of their own.
};

class ObjParser {
public:
  ObjParser(std::string_view text, ModelUse use) : scanner_(text, WordScanner::Separators::blanks), use_(use) {}

  ObjContents parse() && {
    do {
      const std::string_view keyword = scanner_.word();
      if (keyword == "v") read_position();
      if (keyword == "vt") read_uv();
      if (keyword == "vn") read_normal();
      if (keyword == "f" && use_ == ModelUse::mesh) read_face();
      obj_.has_faces |= keyword == "f";
      if (keyword == "s") read_smoothing_group();
    } while (scanner_.next_line());
    return std::move(obj_);
  }

private:
  /// Weights and third texture coordinates are ignored, but must still be numbers.
  void skip_numbers() {
    for (auto word = scanner_.word(); !word.empty(); word = scanner_.word()) static_cast<void>(scanner_.number(word));
  }

  void read_position() {
    const std::array words{scanner_.word(), scanner_.word(), scanner_.word()};
    glm::vec3& position = obj_.positions.emplace_back();
    for (int axis = 0; axis < 3; ++axis) position[axis] = scanner_.coordinate(words.at(axis));
    if (use_ == ModelUse::points) rebase(position, words);

    glm::vec4 color(1);
    int channels = 0;
    for (auto word = scanner_.word(); !word.empty(); word = scanner_.word()) {
      const float number = scanner_.number(word);
      if (channels < 4) color[channels++] = std::max(number, 0.0F);
    }
    if (channels < 3) return;
    obj_.colors.resize(obj_.positions.size(), glm::vec4(-1));
    obj_.colors.back() = color;
  }

  /// Survey coordinates are taken relative to the first point that is not 0, 0, 0, before they are rounded to floats.
  void rebase(glm::vec3& position, const std::array<std::string_view, 3>& words) {
    constexpr float min_origin_distance = 1e4F;
    if (seeks_origin_ && glm::length(position) > min_origin_distance) {
      obj_.origin = glm::round(position);
      std::fill(obj_.positions.begin(), obj_.positions.end() - 1, -glm::vec3(obj_.origin));
      seeks_origin_ = false;
    }
    seeks_origin_ &= position == glm::vec3(0);
    if (obj_.origin == glm::dvec3(0)) return;
    for (int axis = 0; axis < 3; ++axis)
      position[axis] = static_cast<float>(parse_double(words.at(axis)) - obj_.origin[axis]);
  }

  void read_uv() {
    const float u = scanner_.coordinate(scanner_.word());
    const std::string_view v = scanner_.word();
    obj_.uvs.push_back({u, 1 - (v.empty() ? 0 : scanner_.coordinate(v))});
    skip_numbers();
  }

  void read_normal() {
    glm::vec3& normal = obj_.normals.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      // Exporters write the normal of a degenerate face as "NaN" or "-nan(ind)". It is recomputed instead.
      const std::string_view word = scanner_.word();
      if (word.find("nan") != std::string_view::npos || word.find("NaN") != std::string_view::npos) {
        normal = glm::vec3(0);
        return;
      }
      normal[axis] = scanner_.number(word);
    }
    skip_numbers();
  }

  void read_smoothing_group() {
    const std::string_view word = scanner_.word();
    smoothing_group_ = static_cast<std::uint32_t>(parse_integer(word).value_or(word == "on" ? 1 : ObjContents::flat));
  }

  void read_face() {
    ObjContents::Face face{obj_.corners.size(), 0, smoothing_group_, scanner_.line()};
    for (auto word = scanner_.word(); !word.empty(); word = scanner_.word()) {
      obj_.corners.push_back(parse_corner(word));
      if (++face.corner_count >= 3 && ++obj_.triangles > max_triangles)
        scanner_.fail_at_line("a mesh is limited to {} triangles", max_triangles);
    }
    if (face.corner_count < 3)
      scanner_.fail_at_line("a face needs at least 3 corners, and this has {}", face.corner_count);
    obj_.faces.push_back(face);
  }

  [[nodiscard]] ObjContents::Corner parse_corner(std::string_view word) const {
    std::string_view rest = word;
    const auto next_part = [&] {
      const std::string_view part = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      return part;
    };
    const std::string_view position = next_part();
    const std::string_view uv = next_part();
    const std::string_view normal = next_part();
    if (position.empty() || !rest.empty())
      scanner_.fail_at_line("'{}' is not a corner, such as 1, 1/2, 1//3 or 1/2/3", printable_excerpt(word));
    return {vertex_index(position), attribute_index(uv, obj_.uvs.size()), attribute_index(normal, obj_.normals.size())};
  }

  [[nodiscard]] std::int64_t parse_index(std::string_view word) const {
    const std::optional<std::int64_t> index = parse_integer(word);
    if (!index) scanner_.fail_at_line("'{}' is not an index", printable_excerpt(word));
    return *index;
  }

  [[nodiscard]] std::uint32_t vertex_index(std::string_view word) const {
    const std::int64_t index = parse_index(word);
    if (index == 0) scanner_.fail_at_line("there is no vertex 0: indices start at 1");
    const auto count = static_cast<std::int64_t>(obj_.positions.size());
    if (index > count || index < -count)
      scanner_.fail_at_line("there is no vertex {}: the file has {} so far", index, count);
    return static_cast<std::uint32_t>(index > 0 ? index - 1 : count + index);
  }

  /// Exporters write 0 for none, and tools that strip normals or texture coordinates leave their indices in the faces.
  /// Some write them after the faces, so an index past the end is checked only when the mesh is built.
  [[nodiscard]] std::uint32_t attribute_index(std::string_view word, std::size_t defined) const {
    const std::int64_t index = word.empty() ? 0 : parse_index(word);
    const std::int64_t from_zero = index >= 0 ? index - 1 : static_cast<std::int64_t>(defined) + index;
    return std::in_range<std::uint32_t>(from_zero) ? static_cast<std::uint32_t>(from_zero) : ObjContents::absent;
  }

  WordScanner scanner_;
  ModelUse use_;
  bool seeks_origin_ = true;
  ObjContents obj_;
  std::uint32_t smoothing_group_ = ObjContents::flat;
};

/// One for each position, or none. Files write them from 0 to 1, or less often to 255.
std::vector<Rgba8> colors_of(const ObjContents& obj) {
  if (obj.colors.empty()) return {};
  const auto is_above_one = [](const glm::vec4& c) { return std::max({c.r, c.g, c.b}) >= 2; };
  const float scale = std::ranges::any_of(obj.colors, is_above_one) ? 1 : 255;
  std::vector<Rgba8> colors(obj.positions.size(), {255, 255, 255, 255});
  for (std::size_t i = 0; i < obj.colors.size(); ++i) {
    for (int channel = 0; channel < 3 && obj.colors[i].r >= 0; ++channel)
      colors[i].at(channel) = static_cast<std::uint8_t>(std::lround(std::min(obj.colors[i][channel] * scale, 255.0F)));
  }
  return colors;
}

Model points_of(const ObjContents& obj) {
  const auto converted = [](const std::vector<glm::vec3>& from) {
    std::vector<Vec3> to(from.size());
    std::ranges::transform(from, to.begin(), [](const glm::vec3& v) { return std::bit_cast<Vec3>(v); });
    return to;
  };
  Model model{.origin = {obj.origin.x, obj.origin.y, obj.origin.z},
              .positions = converted(obj.positions),
              .colors = colors_of(obj)};
  if (obj.normals.size() == obj.positions.size() && !obj.has_faces) model.normals = converted(obj.normals);
  return model;
}

class MeshBuilder {
public:
  explicit MeshBuilder(const ObjContents& obj) : obj_(obj), colors_(colors_of(obj)) {}

  Model build() && {
    const auto lacks_normal = [&](const Corner& corner) { return file_normal(corner) == zero; };
    if (std::ranges::any_of(obj_.corners, lacks_normal)) sum_smooth_normals();
    for (const Face& face : obj_.faces) add_face(face);
    return std::move(mesh_);
  }

private:
  using Corner = ObjContents::Corner;
  using Face = ObjContents::Face;

  static constexpr glm::dvec3 zero{0};

  static std::uint64_t smoothing_key(const Face& face, const Corner& corner) {
    return (std::uint64_t{face.smoothing_group} << 32U) | corner.position;
  }

  std::span<const glm::dvec3> face_outline(const Face& face) {
    outline_.clear();
    for (const Corner& corner : obj_.corners_of(face)) outline_.emplace_back(obj_.positions[corner.position]);
    return outline_;
  }

  void sum_smooth_normals() {
    for (const Face& face : obj_.faces) {
      if (face.smoothing_group == ObjContents::flat) continue;
      const glm::dvec3 area = area_vector(face_outline(face));
      for (const Corner& corner : obj_.corners_of(face))
        smooth_normals_.try_emplace(smoothing_key(face, corner), zero).first->second += area;
    }
  }

  [[nodiscard]] glm::dvec3 file_normal(const Corner& corner) const {
    return corner.normal < obj_.normals.size() ? glm::dvec3(obj_.normals[corner.normal]) : zero;
  }

  void add_vertex(const Face& face, const Corner& corner, const glm::dvec3& flat_normal) {
    glm::dvec3 normal = file_normal(corner);
    if (normal == zero && face.smoothing_group != ObjContents::flat) {
      normal = smooth_normals_.at(smoothing_key(face, corner));
      // The normals of back-to-back faces cancel, leaving only rounding error.
      if (glm::length(normal) < 1e-6 * glm::length(flat_normal)) normal = zero;
    }
    mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.positions.size()));
    mesh_.positions.push_back(std::bit_cast<Vec3>(obj_.positions[corner.position]));
    mesh_.normals.push_back(std::bit_cast<Vec3>(glm::vec3(glm::normalize(normal == zero ? flat_normal : normal))));
    mesh_.uvs.push_back(corner.uv < obj_.uvs.size() ? obj_.uvs[corner.uv] : Vec2{});
    if (!colors_.empty()) mesh_.colors.push_back(colors_[corner.position]);
  }

  void add_face(const Face& face) {
    const std::span<const glm::dvec3> outline = face_outline(face);
    const std::span<const EarClipper::Ear> ears = clipper_.clip(outline);
    if (ears.empty()) {
      fail("line {}: this face of {} corners is too complex to triangulate; export the mesh as triangles", face.line,
           face.corner_count);
    }
    const glm::dvec3 face_area = area_vector(outline);
    for (const EarClipper::Ear& ear : ears) {
      const glm::dvec3 area = area_vector(std::array{outline[ear[0]], outline[ear[1]], outline[ear[2]]});
      if (area == zero) continue;
      // A non-planar face still gets one flat normal, unless it folds over.
      const glm::dvec3 flat_normal = glm::dot(area, face_area) > 0 ? face_area : area;
      for (const std::uint32_t at : ear) add_vertex(face, obj_.corners_of(face)[at], flat_normal);
    }
  }

  const ObjContents& obj_;
  std::vector<Rgba8> colors_;
  std::unordered_map<std::uint64_t, glm::dvec3> smooth_normals_;
  std::vector<glm::dvec3> outline_;
  EarClipper clipper_;
  Model mesh_;
};

}  // namespace

Model read_obj(std::string_view text, ModelUse use) {
  const ObjContents obj = ObjParser(text, use).parse();
  if (obj.positions.empty()) fail("it is not a Wavefront OBJ mesh: it has no vertices and no faces");
  if (obj.faces.empty()) return points_of(obj);
  Model mesh = MeshBuilder(obj).build();
  if (mesh.indices.empty()) fail("none of its faces has any area");
  return mesh;
}

Result<Model> decode_obj(std::string_view text, ModelUse use) {
  return attempt([&] { return read_obj(text, use); });
}

}  // namespace mote
