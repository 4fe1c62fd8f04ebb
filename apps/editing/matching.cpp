#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include "base/source.hpp"
#include "editing/completion.hpp"
#include "effect/references.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t min_near_miss_length = 4;
constexpr std::size_t max_typed_length = 256;

/// Lower is better.
std::optional<std::size_t> match_rank(std::string_view label, std::string_view typed) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  if (label == typed) return 0;
  const auto at = static_cast<std::size_t>(std::ranges::search(label, typed, same).begin() - label.begin());
  if (at == 0) return 1;
  const bool is_found = at < label.size();
  if (is_found && std::isalnum(static_cast<unsigned char>(label[at - 1])) == 0) return 2;
  if (is_found && typed.size() > 1) return 3;
  if (typed.size() < min_near_miss_length) return std::nullopt;
  // The word may be unfinished as well as misspelt, so it is compared with the label's start.
  std::size_t distance = typed.size();
  for (std::size_t length = typed.size() - 2; length <= typed.size() + 2; ++length)
    distance = std::min(distance, edit_distance(typed, label.substr(0, length)));
  return distance <= 1 + (typed.size() / 6) ? std::optional(3 + distance) : std::nullopt;
}

}  // namespace

std::vector<Suggestion> best_matches(std::vector<Suggestion> suggestions, std::string_view typed) {
  if (typed.size() > max_typed_length) return {};
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < suggestions.size(); ++i) {
    const std::optional<std::size_t> rank = match_rank(suggestions[i].label, typed);
    if (rank && seen.insert(suggestions[i].label).second) ranked.emplace_back(*rank, i);
  }
  std::ranges::sort(ranked);
  std::vector<Suggestion> matches;
  matches.reserve(ranked.size());
  for (const auto& [rank, index] : ranked) matches.push_back(std::move(suggestions[index]));
  return matches;
}

Span name_around(std::string_view text, std::size_t cursor) {
  Span span{cursor, cursor};
  while (span.begin > 0 && is_name_character(text[span.begin - 1])) --span.begin;
  while (span.end < text.size() && is_name_character(text[span.end])) ++span.end;
  return span;
}

}  // namespace mote::editor
