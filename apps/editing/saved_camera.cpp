#include "editing/saved_camera.hpp"

#include <optional>
#include <utility>

#include "base/math.hpp"
#include "editing/edits.hpp"
#include "editing/values.hpp"
#include "effect/shader_functions.hpp"

namespace mote::editor {
namespace {

/// The keys that the user's controls change, as the file would have to give them at this time.
Entries camera_entries(const TomlNode& root, const Camera& camera, double time) {
  const auto orbit = static_cast<float>(std::fmod(number_at(root, {"view", "camera", "orbit"}) * time, 360));
  const glm::vec3 target = to_glm(camera.target);
  const glm::vec3 eye = target + rotate_by_euler_angles(to_glm(camera.eye) - target, {0, -orbit, 0});
  Entries entries{{"eye", short_vector(eye)}, {"target", short_vector(target)}};
  if (camera.type == Camera::Type::orthographic) entries.emplace_back("height", short_number(camera.height));
  return entries;
}

}  // namespace

std::string save_camera(std::string text, const Camera& present, const Camera& wanted, double time) {
  const std::optional<TomlNode> root = parse(text);
  if (!root) return text;
  const Entries unchanged = camera_entries(*root, present, time);
  for (const auto& entry : camera_entries(*root, wanted, time)) {
    const Path path{"view", "camera", entry.first};
    if (root->find(path) == nullptr || std::ranges::count(unchanged, entry) == 0)
      text = set_at_time(std::move(text), *root, path, time + number_at(*root, {"warm_up"}), entry.second);
  }
  return text;
}

std::string add_camera_key(std::string text, const Camera& wanted, double time) {
  const std::optional<TomlNode> root = parse(text);
  if (!root) return text;
  const double position = round_time(time + number_at(*root, {"warm_up"}));
  for (auto [key, toml] : camera_entries(*root, wanted, time)) {
    const Path path{"view", "camera", key};
    if (keyframes_at(*root, path) == nullptr)
      toml = fmt::format(R"({{ curve = [[{}, {}]], ease = "smooth" }})", toml_number(position), toml);
    text = set_at_time(std::move(text), *root, path, position, toml);
  }
  return text;
}

}  // namespace mote::editor
