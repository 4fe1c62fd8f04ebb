#include "editor/saved_camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <utility>

#include "editor/edits.hpp"
#include "editor/outline.hpp"

namespace mote::editor {
namespace {

/// Four digits, and none below a millionth, where a rotation leaves only rounding error.
std::string short_number(double number) {
  if (std::abs(number) >= 1000) return toml_number(std::round(number));
  return toml_number(std::abs(number) < 1e-6 ? 0 : std::strtod(fmt::format("{:.4g}", number).c_str(), nullptr));
}

std::string short_vector(const Vec3& v) {
  return fmt::format("[{}, {}, {}]", short_number(v[0]), short_number(v[1]), short_number(v[2]));
}

double number_at(const TomlNode& root, const Path& path) {
  const TomlNode* node = root.find(path);
  return node != nullptr ? node->number : 0;
}

Vec3 eye_before_orbit(const Camera& camera, double degrees) {
  const double angle = -degrees * std::numbers::pi / 180;
  const double x = camera.eye[0] - camera.target[0];
  const double z = camera.eye[2] - camera.target[2];
  return {static_cast<float>(camera.target[0] + (x * std::cos(angle)) + (z * std::sin(angle))), camera.eye[1],
          static_cast<float>(camera.target[2] + (z * std::cos(angle)) - (x * std::sin(angle)))};
}

const TomlNode* points_over_time(const TomlNode* value) {
  if (value == nullptr || value->child("times") != nullptr) return nullptr;
  const TomlNode* by = value->child("by");
  return by == nullptr || by->text == "time" ? points_of(*value) : nullptr;
}

std::string set_at_time(std::string text, const Path& path, const TomlNode* points, double time,
                        const std::string& toml) {
  if (points == nullptr) return set(std::move(text), path, toml);
  const double position = std::round(time * 1000) / 1000;
  const auto position_of = [](const TomlNode& point) { return point.children[0].number; };
  const auto next = std::ranges::upper_bound(points->children, position, {}, position_of);
  const auto index = static_cast<std::size_t>(next - points->children.begin());
  if (index > 0 && position_of(points->children[index - 1]) == position)
    return set(std::move(text), path / "curve" / (index - 1) / std::size_t{1}, toml);
  return insert(std::move(text), path / "curve", index, fmt::format("[{}, {}]", toml_number(position), toml));
}

}  // namespace

std::string save_camera(std::string text, const Camera& present, const Camera& wanted, double time) {
  const std::optional<TomlNode> root = parse(text);
  if (!root) return text;
  const Path camera{"view", "camera"};
  const auto save = [&](const char* key, bool has_changed, const std::string& toml) {
    const TomlNode* written = root->find(camera / key);
    if (!has_changed && written != nullptr) return;
    text = set_at_time(std::move(text), camera / key, points_over_time(written), time + number_at(*root, {"warm_up"}),
                       toml);
  };
  const double orbit = number_at(*root, camera / "orbit") * time;
  const Vec3 eye = eye_before_orbit(wanted, orbit);
  save("eye", eye != eye_before_orbit(present, orbit), short_vector(eye));
  save("target", wanted.target != present.target, short_vector(wanted.target));
  if (wanted.type == Camera::Type::orthographic)
    save("height", wanted.height != present.height, short_number(wanted.height));
  return text;
}

}  // namespace mote::editor
