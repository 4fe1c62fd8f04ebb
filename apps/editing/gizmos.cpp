#include "editing/gizmos.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "editing/emitters.hpp"

namespace mote::editor {
namespace {

constexpr glm::mat3 world_axes(1);

/// Makes the gizmo of one table. It goes by the names of the keys, so that users' own modules get one too.
class GizmoBuilder {
public:
  GizmoBuilder(const ValueEvaluator& values, const Path& path, const TableInfo& table, float length,
               const FileBounds& bounds_of)
      : values_(values),
        table_(table),
        length_(length),
        bounds_of_(bounds_of),
        gizmo_{.path = path, .label = table.type.empty() ? table.family : table.type} {}

  std::optional<Gizmo> emitter() {
    const std::optional<Extent> position = extent("position");
    if (!position) return std::nullopt;
    gizmo_.label = values_.outline.name_of(gizmo_.path);
    gizmo_.origin = position->middle();
    if (position->low != position->high) gizmo_.outline.box({}, world_axes, *position);
    moves_by("position");
    add_vector("velocity", 0.25F);
    return gizmo_;
  }

  /// `emitter` is the gizmo of the emitter that the table is in, if that has one.
  std::optional<Gizmo> part(Gizmo::Kind kind, const Gizmo* emitter) {
    gizmo_.kind = kind;
    if (!find_origin(emitter)) return std::nullopt;
    add_outline();
    if (gizmo_.outline.lines.empty() && !has_own_position_) return std::nullopt;
    return gizmo_;
  }

private:
  [[nodiscard]] std::optional<Field> field(std::string_view name) const {
    const auto key = std::ranges::find(table_.keys, name, &KeyInfo::name);
    return key != table_.keys.end() ? std::optional(Field{gizmo_.path / key->name, *key}) : std::nullopt;
  }

  [[nodiscard]] bool has(std::string_view name) const { return field(name).has_value(); }

  [[nodiscard]] std::optional<Extent> extent(std::string_view name) const {
    const std::optional<Field> found = field(name);
    return found ? values_.at(*found) : std::nullopt;
  }

  [[nodiscard]] glm::vec3 vector(std::string_view name, const glm::vec3& otherwise = {}) const {
    const std::optional<Extent> value = extent(name);
    return value ? value->middle() : otherwise;
  }

  /// The largest that it can be.
  [[nodiscard]] float number(std::string_view name, float otherwise = 0) const {
    const std::optional<Extent> value = extent(name);
    return value && std::isfinite(value->high.x) ? value->high.x : otherwise;
  }

  [[nodiscard]] std::optional<Field> editable(std::string_view name) const {
    const std::optional<Field> found = field(name);
    return found && extent(name) && values_.can_transform(*found) ? found : std::nullopt;
  }

  void moves_by(std::string_view name) {
    if (const std::optional<Field> found = editable(name)) gizmo_.positions.push_back(*found);
  }

  /// `offset` is from the origin. The value changes by `change` as the handle goes a unit along `axis`.
  void sized_by(std::string_view name, const glm::vec3& offset, const glm::vec3& axis, const glm::vec3& change) {
    if (const std::optional<Field> found = editable(name))
      gizmo_.sizes.push_back({*found, gizmo_.origin + offset, axis, change});
  }

  /// A number that is `ratio` times a distance along `axis`.
  void sized_along(std::string_view name, const glm::vec3& axis, float ratio = 1, const glm::vec3& from = {}) {
    sized_by(name, from + (axis * number(name) / ratio), axis, glm::vec3(ratio));
  }

  bool find_origin(const Gizmo* emitter) {
    const bool is_relative = gizmo_.kind == Gizmo::Kind::shape || table_.places_strands;
    if (gizmo_.kind == Gizmo::Kind::shape && emitter == nullptr) return false;
    has_own_position_ = true;
    if (has("start") && has("end")) {
      return add_ends(is_relative && !table_.places_strands ? emitter->origin : glm::vec3(0));
    }
    if (table_.is_box_of_walls) return extent("min") && extent("max");
    for (const char* name : {"center", "position", "point", "to"}) {
      if (table_.takes_attributes || !has(name) || field(name).value_or(Field{}).key.kind != KeyInfo::Kind::vector)
        continue;
      gizmo_.origin = vector(name);
      moves_by(name);
      return extent(name).has_value();
    }
    has_own_position_ = false;
    if (emitter == nullptr) return false;
    gizmo_.origin = emitter->origin;
    gizmo_.is_global = !is_relative || has("spread");
    if (is_relative) gizmo_.positions = emitter->positions;
    return true;
  }

  bool add_ends(const glm::vec3& base) {
    if (!extent("start") || !extent("end")) return false;
    const glm::vec3 start = base + vector("start");
    const glm::vec3 end = base + vector("end");
    gizmo_.origin = 0.5F * (start + end);
    for (const auto& [name, position] : {std::pair("start", start), std::pair("end", end)}) {
      if (const std::optional<Field> found = editable(name)) gizmo_.ends.push_back({*found, position});
      moves_by(name);
    }
    if (gizmo_.ends.size() < 2) gizmo_.positions.clear();
    gizmo_.outline.line(start, end);
    if (has("radius")) {
      gizmo_.outline.capsule(start, end, number("radius"));
      sized_along("radius", -basis_around(end - start)[0]);
    }
    return true;
  }

  void add_outline() {
    if (has("start")) return;
    gizmo_.angles = editable("rotation");
    if (table_.is_box_of_walls) {
      add_walls();
    } else if (has("file") || has("text")) {
      add_file_bounds();
    } else if (table_.is_grid) {
      add_box("spacing", glm::max(vector("counts") - 1.0F, 0.0F));
    } else if (has("size") && field("size").value_or(Field{}).key.kind == KeyInfo::Kind::vector) {
      add_box("size", glm::vec3(1));
    } else if (has("direction")) {
      add_cone();
    } else if (has("normal") || has("axis")) {
      add_disc(has("normal") ? "normal" : "axis");
    } else if (gizmo_.kind == Gizmo::Kind::shape || has_own_position_) {
      add_sphere(has("range") ? "range" : "radius");
    } else {
      add_vector("acceleration", 0.1F);
      add_vector("velocity", 0.5F);
    }
  }

  /// An arrow, `scale` times as long as the vector.
  void add_vector(std::string_view name, float scale) {
    const glm::vec3 value = vector(name);
    if (table_.takes_attributes || !(glm::length(value) > 0)) return;
    gizmo_.outline.arrow(gizmo_.origin, gizmo_.origin + (scale * value));
    gizmo_.direction = editable(name);
    sized_by(name, scale * value, glm::normalize(value), glm::normalize(value) / scale);
  }

  void add_sphere(std::string_view name) {
    if (number(name, -1) < 0) return;
    gizmo_.outline.sphere(gizmo_.origin, number(name));
    sized_along(name, -world_axes[0]);
    sized_along(name, -world_axes[2]);
  }

  /// Its full extents are the key's value times `factor`.
  void add_box(std::string_view name, const glm::vec3& factor) {
    const glm::mat3 axes = rotation_of(vector("rotation"));
    const glm::vec3 half = 0.5F * factor * extent(name).value_or(Extent{}).high;
    gizmo_.outline.box(gizmo_.origin, axes, {-half, half});
    for (int i = 0; i < 3; ++i) {
      if (factor[i] > 0) sized_by(name, -half[i] * axes[i], -axes[i], 2 / factor[i] * world_axes[i]);
    }
  }

  /// An open side is drawn near the others, and has no handle.
  void add_walls() {
    const Extent walls{extent("min").value_or(Extent{}).low, extent("max").value_or(Extent{}).high};
    Extent shown = walls;
    for (int i = 0; i < 3; ++i) {
      const bool has_low = std::isfinite(walls.low[i]);
      const bool has_high = std::isfinite(walls.high[i]);
      if (!has_low) shown.low[i] = has_high ? walls.high[i] : -2 * length_;
      if (!has_high) shown.high[i] = has_low ? walls.low[i] : 2 * length_;
    }
    gizmo_.origin = shown.middle();
    gizmo_.outline.box({}, world_axes, shown);
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 half = (shown.high - gizmo_.origin) * world_axes[i];
      if (std::isfinite(walls.low[i])) sized_by("min", -half, world_axes[i], world_axes[i]);
      if (std::isfinite(walls.high[i])) sized_by("max", half, world_axes[i], world_axes[i]);
    }
    if (!editable("min") || !editable("max")) return;
    moves_by("min");
    moves_by("max");
  }

  void add_file_bounds() {
    const TomlNode* name = values_.outline.root.find(gizmo_.path / "file");
    const KeyInfo::File kind = field("file").value_or(Field{}).key.file;
    std::optional<Extent> bounds = name != nullptr ? bounds_of_(name->text, kind) : std::nullopt;
    const char* scale = "scale";
    if (has("text")) {
      // Only the font knows how wide the text is, so this is one em.
      bounds = Extent{{-0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}};
      scale = "height";
    } else if (bounds && kind == KeyInfo::File::image) {
      const glm::vec3 half = 0.5F * bounds->high / bounds->high.x;
      bounds = Extent{-half, half};
      scale = "width";
    } else if (bounds && values_.outline.root.is_true_at(gizmo_.path / "centered")) {
      bounds = Extent{bounds->low - bounds->middle(), bounds->high - bounds->middle()};
    }
    if (!bounds) return;
    const glm::mat3 axes = rotation_of(vector("rotation"));
    gizmo_.outline.box(gizmo_.origin, number(scale, 1) * axes, *bounds);
    if (const float reach = glm::length(bounds->high); reach > 0)
      sized_along(scale, axes * bounds->high / reach, 1 / reach);
  }

  /// A spawn cone, a spread of velocities, or a spot light.
  void add_cone() {
    const glm::mat3 basis = basis_around(vector("direction"));
    gizmo_.direction = editable("direction");
    if (has("height")) {
      gizmo_.outline.cone(gizmo_.origin, basis[2], number("height"), number("radius"));
      sized_along("height", basis[2]);
      sized_along("radius", -basis[0], 1, number("height") * basis[2]);
      return;
    }
    const char* half_angle = has("spread") ? "spread" : "angle";
    const float angle = glm::radians(number(half_angle));
    const float reach = number("range", 1.5F * length_);
    gizmo_.outline.arrow(gizmo_.origin, gizmo_.origin + (reach * basis[2]));
    gizmo_.outline.cone(gizmo_.origin, basis[2], reach * std::cos(angle), reach * std::sin(angle));
    sized_along("range", basis[2]);
    sized_by(half_angle, basis * glm::vec3(-std::sin(angle), 0, std::cos(angle)) * reach,
             basis * glm::vec3(-std::cos(angle), 0, -std::sin(angle)), glm::vec3(glm::degrees(1 / reach)));
  }

  /// A disc, a ring, a torus, a plane, or the circle that a force turns particles on.
  void add_disc(std::string_view normal) {
    const glm::mat3 basis = basis_around(vector(normal));
    const glm::vec3& origin = gizmo_.origin;
    Wireframe& outline = gizmo_.outline;
    gizmo_.direction = editable(normal);
    if (gizmo_.kind != Gizmo::Kind::shape) outline.arrow(origin, origin + (0.5F * length_ * basis[2]));
    if (!has("radius") && normal == "normal") {
      outline.box(origin, basis, {{-length_, -length_, 0}, {length_, length_, 0}});
      return;
    }
    const float radius = number("radius", length_);
    const float half_width = number("width") / 2;
    outline.circle(origin, basis[2], radius + half_width);
    sized_along("radius", -basis[0]);
    if (!has("width")) return;
    outline.circle(origin, basis[2], std::max(radius - half_width, 0.0F));
    sized_along("width", basis[0], 2, radius * basis[0]);
    if (table_.type != "torus") return;
    for (const glm::vec3& out : {basis[0], basis[1], -basis[0], -basis[1]})
      outline.arc(origin + (radius * out), half_width * out, half_width * basis[2]);
  }

  const ValueEvaluator& values_;
  const TableInfo& table_;
  float length_;
  const FileBounds& bounds_of_;
  Gizmo gizmo_;
  bool has_own_position_ = false;
};

struct GizmoList {
  /// A table that the schema does not know has none.
  void add(const Path& path, Gizmo::Kind kind, const Gizmo* emitter = nullptr) {
    const TableInfo* table = values.outline.table_at(path);
    if (table == nullptr) return;
    if (table->returns == "Contact" || table->is_box_of_walls) kind = Gizmo::Kind::collider;
    GizmoBuilder builder(values, path, *table, length, bounds_of);
    std::optional<Gizmo> gizmo = kind == Gizmo::Kind::emitter ? builder.emitter() : builder.part(kind, emitter);
    if (gizmo) gizmos.push_back(*std::move(gizmo));
  }

  void add_each(const Path& list, Gizmo::Kind kind, const Gizmo* emitter = nullptr) {
    for (const Path& path : values.outline.elements(list)) add(path, kind, emitter);
  }

  void add_emitter(const Path& path) {
    const std::size_t first = gizmos.size();
    // A sub-emitter's particles are born wherever its parent's are.
    if (values.outline.root.find(path / "trigger") == nullptr) add(path, Gizmo::Kind::emitter);
    const std::optional<Gizmo> own = gizmos.size() > first ? std::optional(gizmos.back()) : std::nullopt;
    add_each(path / "spawn", Gizmo::Kind::shape, own ? &*own : nullptr);
    add_each(path / "update", Gizmo::Kind::force, own ? &*own : nullptr);
  }

  const ValueEvaluator& values;
  float length;
  const FileBounds& bounds_of;
  std::vector<Gizmo> gizmos;
};

}  // namespace

std::vector<Gizmo> gizmos_of(const ValueEvaluator& values, float length, const FileBounds& bounds_of) {
  const Outline& outline = values.outline;
  GizmoList list{values, length, bounds_of};
  for (const Path& emitter : outline.elements({"emitter"})) {
    if (!is_muted(outline, emitter)) list.add_emitter(emitter);
  }
  list.add_each({"view", "lights"}, Gizmo::Kind::light);
  list.add_each({"view", "solids"}, Gizmo::Kind::solid);
  // The directional light has no position, and is drawn above the origin.
  const Gizmo above{.origin = {0, 2 * length, 0}};
  list.add_each({"view", "light"}, Gizmo::Kind::light, &above);
  return std::move(list.gizmos);
}

}  // namespace mote::editor
