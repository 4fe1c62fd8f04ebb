#include "effect/table_reader.hpp"

#include <map>
#include <tuple>

#include "base/sort.hpp"
#include "mote/schema.hpp"

namespace mote {
namespace {

/// In TOML a key belongs to the last header above it, which is easy to overlook.
std::string misplaced_key_hint(const std::string& key, std::string_view family) {
  static const std::map<std::string_view, std::string_view> locations{
      {"effect", "at the top of the file, above every [header]"},
      {"view", "in [view]"},
      {"emitter", "in an emitter: below [[emitter]], and above its next [header]"},
      {"draw", "in an emitter's draw: below [emitter.draw]"}};
  if (!locations.contains(family)) return {};
  static const Schema schema = built_in_schema();
  std::string advice;
  for (const TableInfo& table : schema) {
    if (std::ranges::count(table.keys, key, &KeyInfo::name) == 0) continue;
    if (table.family == family) return {};
    if (advice.empty() && locations.contains(table.family))
      advice = fmt::format("; it belongs {}", locations.at(table.family));
  }
  return advice;
}

}  // namespace

void Problems::add(const Diagnostics& more) {
  constexpr std::size_t max_problems = 100;
  for (const Diagnostic& problem : more) {
    if (list_.size() < max_problems && std::ranges::find(list_, problem) == list_.end()) list_.push_back(problem);
  }
  if (list_.size() == max_problems) fail_if_any();
}

void Problems::fail_if_any() {
  if (list_.empty()) return;
  sort_by(list_, [](const Diagnostic& d) { return std::tie(d.file, d.line, d.column); });
  throw Failure(list_);
}

void TableReader::finish(std::string_view what, std::string_view family) {
  for (const Node& entry : table_.children) {
    if (std::ranges::find(known_, entry.key) != known_.end()) continue;
    std::string advice = misplaced_key_hint(entry.key, family);
    if (advice.empty()) advice = suggestion(entry.key, known_);
    problems_.add({diagnose(entry.key_where, fmt::format("unknown key '{}' in {}{}", entry.key, what, advice))});
    // A misspelt key is one problem, not two.
    std::erase_if(missing_, [&](const std::string& key) { return advice.ends_with(fmt::format("'{}'?", key)); });
  }
  for (const std::string& key : missing_) {
    problems_.add({diagnose(table_.where, fmt::format("{} needs '{}'", what, key))});
  }
}

}  // namespace mote
