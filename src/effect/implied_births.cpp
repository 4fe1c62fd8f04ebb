#include "effect/implied_births.hpp"

#include <algorithm>
#include <array>

namespace mote {
namespace {

/// Those of its first spawn module that has any, or null.
const Asset* spawned_points(const Emitter& emitter) {
  for (const ModuleCall& call : emitter.spawn) {
    if (!call.module) continue;
    const auto key = std::ranges::find(call.module->keys, std::optional(Asset::Kind::points), &Module::Key::asset);
    if (key == call.module->keys.end()) continue;
    // After a problem with the file, the index is of no asset, or of another.
    const auto index = static_cast<std::size_t>(call.argument(key->name)->numbers[0]);
    if (index < emitter.assets.size() && emitter.assets[index].kind == Asset::Kind::points)
      return &emitter.assets[index];
  }
  return nullptr;
}

}  // namespace

void imply_births(Emitter& emitter, const Node& table) {
  const auto gives = [&](const char* key) { return table.find(key) != nullptr; };
  const Asset* points = spawned_points(emitter);
  if ((points == nullptr && emitter.strand_length == 1) ||
      std::ranges::any_of(std::array{"rate", "rate_per_distance", "bursts", "trigger"}, gives))
    return;
  if (!gives("lifetime")) emitter.lifetime = constant(Type::number, {infinity});
  if (points == nullptr || !points->input) {
    const double count = points != nullptr ? static_cast<double>(points->cloud->points.size()) : 1;
    emitter.bursts.push_back({.count = constant(Type::count, {count})});
    return;
  }
  emitter.replacing_input = points->input;
  for (const char* key : {"delay", "duration"}) {
    if (gives(key)) {
      fail(table.find(key)->key_where,
           "with no rate or bursts, an input's points are born when the host sets them, so '{}' has no meaning", key);
    }
  }
}

}  // namespace mote
