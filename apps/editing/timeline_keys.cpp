#include "editing/timeline_keys.hpp"

#include <algorithm>
#include <cmath>

#include "editing/edits.hpp"
#include "editing/values.hpp"

namespace mote::editor {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double time_resolution = 0.001;
constexpr int max_repeats = 500;

std::string time_toml(double seconds) { return toml_number(round_time(seconds)); }

/// The time shown when the emitter starts.
double start_of(const Outline& outline, const Path& emitter) {
  return number_at(outline.root, emitter / "delay") - number_at(outline.root, {"warm_up"});
}

TimelineKey burst_key(const Outline& outline, const Path& emitter, const Path& burst, double until) {
  const TomlNode& root = outline.root;
  const double start = start_of(outline, emitter);
  const double duration = number_at(root, emitter / "duration", never);
  const double time = number_at(root, burst / "time");
  const TomlNode* count = root.find(burst / "count");
  TimelineKey key{.label = fmt::format("{}: a burst of {}", outline.name_of(emitter),
                                       count != nullptr ? count->span.in(outline.source) : "?"),
                  .time = start + time,
                  .paths = {burst},
                  .offset = start,
                  .earliest = start,
                  .latest = start + std::max(duration - time_resolution, 0.0)};
  const double interval = std::max(number_at(root, burst / "interval", never), time_resolution);
  const double cycles = number_at(root, burst / "cycles", never);
  const double period = root.is_true_at(emitter / "loop") ? std::max(duration, time_resolution) : never;
  double loop_start = start;
  for (int cycle = 1, tried = 0; tried < max_repeats; ++cycle, ++tried) {
    if (cycle >= cycles || time + (cycle * interval) >= duration) {
      loop_start += period;
      cycle = 0;
    }
    const double repeat = loop_start + time + (cycle > 0 ? cycle * interval : 0);
    if (repeat > until) break;
    if (repeat >= 0) key.repeats.push_back(repeat);
  }
  // A burst that first fires in the warm-up is held by its first repeat after that.
  if (key.time < 0 && !key.repeats.empty()) {
    const double shift = key.repeats.front() - key.time;
    for (double* each : {&key.time, &key.offset, &key.earliest, &key.latest}) *each += shift;
    key.repeats.erase(key.repeats.begin());
  }
  return key;
}

void add_camera_keys(const Outline& outline, std::vector<TimelineKey>& keys) {
  const Path camera{"view", "camera"};
  const double offset = -number_at(outline.root, {"warm_up"});
  for (const TomlNode& entry : outline.root.children_at(camera)) {
    const TomlNode* points = keyframes_at(outline.root, camera / entry.key);
    const auto time_of = [&](std::size_t i) { return points->children[i].children[0].number + offset; };
    for (std::size_t i = 0; points != nullptr && i < points->children.size(); ++i) {
      auto key = std::ranges::find(keys, time_of(i), &TimelineKey::time);
      if (key == keys.end()) {
        key = keys.insert(
            key, {.kind = TimelineKey::Kind::camera, .label = "camera:", .time = time_of(i), .offset = offset});
      }
      key->label += " " + entry.key;
      key->paths.push_back(camera / entry.key / "curve" / i);
      if (i > 0) key->earliest = std::max(key->earliest, time_of(i - 1) + time_resolution);
      if (i + 1 < points->children.size()) key->latest = std::min(key->latest, time_of(i + 1) - time_resolution);
    }
  }
}

}  // namespace

std::vector<TimelineKey> timeline_keys(const Outline& outline, double until) {
  std::vector<TimelineKey> keys;
  add_camera_keys(outline, keys);
  for (const Path& emitter : outline.elements({"emitter"})) {
    for (const Path& burst : outline.elements(emitter / "bursts")) {
      const TomlNode* time = outline.root.find(burst / "time");
      if (time == nullptr || is_number(*time)) keys.push_back(burst_key(outline, emitter, burst, until));
    }
  }
  return keys;
}

std::string move_key(std::string text, const TimelineKey& key, double time) {
  if (key.earliest > key.latest) return text;
  const std::string toml = time_toml(std::clamp(time, key.earliest, key.latest) - key.offset);
  for (const Path& path : key.paths)
    text = set(std::move(text), path / (key.kind == TimelineKey::Kind::burst ? "time" : "0"), toml);
  return text;
}

Action remove_key_action(const Outline& outline, const TimelineKey& key, const Validator& check) {
  if (key.kind == TimelineKey::Kind::burst) return remove_action(outline, key.paths[0], check);
  const Edit edit = [paths = key.paths](std::string text) {
    for (std::size_t i = paths.size(); i-- > 0;) {
      const Path points = parent_of(paths[i]);
      const TomlNode root = parse_unfinished(text);
      const std::string value(root.find(paths[i] / "1")->span.in(text));
      const bool is_only = root.find(points)->children.size() == 1;
      text = is_only ? set(std::move(text), parent_of(points), value) : erase(std::move(text), paths[i]);
    }
    return text;
  };
  return {.label = "Remove", .path = {"view", "camera"}, .edits = {edit}};
}

Action add_burst_action(const Outline& outline, const Path& emitter, double time) {
  const Path list = emitter / "bursts";
  Action action{.label = "Add a burst to " + outline.name_of(emitter), .path = list};
  const double duration = number_at(outline.root, emitter / "duration", never);
  double since_start = time - start_of(outline, emitter);
  if (outline.root.is_true_at(emitter / "loop")) since_start = std::fmod(since_start, duration);
  if (outline.root.find(emitter / "trigger") != nullptr) {
    action.help = "A sub-emitter spawns only by its trigger.";
  } else if (since_start >= 0 && since_start < duration) {
    action.edits = {[list, toml = time_toml(since_start)](std::string text) {
      return append(std::move(text), list, {{"time", toml}, {"count", "100"}});
    }};
  } else {
    action.help = "That time is before its delay, or after its duration.";
  }
  return action;
}

}  // namespace mote::editor
