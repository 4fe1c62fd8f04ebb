#include "effect/fields.hpp"

#include <tuple>

namespace mote {

void Problems::add(const Diagnostics& more) {
  constexpr std::size_t most = 100;
  for (const Diagnostic& problem : more) {
    if (list_.size() < most && std::ranges::find(list_, problem) == list_.end()) list_.push_back(problem);
  }
  if (list_.size() == most) fail_if_any();
}

void Problems::fail_if_any() {
  if (list_.empty()) return;
  std::ranges::stable_sort(list_, {}, [](const Diagnostic& d) { return std::tie(d.file, d.line, d.column); });
  throw Failure(list_);
}

void Fields::finish(std::string_view what) {
  for (const Node& entry : table_.children) {
    if (std::ranges::find(known_, entry.key) != known_.end()) continue;
    const std::string advice = suggestion(entry.key, known_);
    problems_.add({diagnose(entry.key_where, fmt::format("unknown key '{}' in {}{}", entry.key, what, advice))});
    // A misspelt key is one problem, not two.
    std::erase_if(missing_, [&](const std::string& key) { return advice.ends_with(fmt::format("'{}'?", key)); });
  }
  for (const std::string& key : missing_) {
    problems_.add({diagnose(table_.where, fmt::format("{} needs '{}'", what, key))});
  }
}

}  // namespace mote
