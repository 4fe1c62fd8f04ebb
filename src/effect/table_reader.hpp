// Reads TOML tables with error recovery, so that every problem is reported and not only the first.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "effect/document.hpp"

namespace mote {

class Problems {
public:
  /// Runs `work`, and keeps any failure for later. True if there was none.
  template <class Work>
  bool collect(Work&& work) {
    try {
      std::forward<Work>(work)();
      return true;
    } catch (const Failure& failure) {
      add(failure.problems);
      return false;
    }
  }

  /// Throws once there are so many problems that more would not help.
  void add(const Diagnostics& more);
  [[nodiscard]] std::size_t count() const { return list_.size(); }
  void fail_if_any();

private:
  Diagnostics list_;
};

/// A table being read. Keys that are never read are reported as unknown.
class TableReader {
public:
  TableReader(const Node& table, Problems& problems) : table_(table.expect(Node::Kind::table)), problems_(problems) {}

  /// Calls `use` with the key's node, if it is there.
  template <class Use>
  bool read(std::string_view key, Use&& use) {
    known_.emplace_back(key);
    const Node* node = table_.find(key);
    if (node != nullptr) problems_.collect([&] { std::forward<Use>(use)(*node); });
    return node != nullptr;
  }

  template <class Use>
  void require(std::string_view key, Use&& use) {
    if (!read(key, std::forward<Use>(use))) missing_.emplace_back(key);
  }

  /// Calls `use` with each element of a list. A lone table or string is a list of one.
  template <class Use>
  bool read_each(std::string_view key, std::size_t max_entries, const Use& use) {
    return read(key, [&](const Node& list) {
      if (list.kind == Node::Kind::table || list.kind == Node::Kind::string) return use(list);
      if (list.expect(Node::Kind::array).children.size() > max_entries) {
        fail(list.children[max_entries].where, "'{}' is limited to {} entries", key, max_entries);
      }
      for (const Node& element : list.children) problems_.collect([&] { use(element); });
    });
  }

  /// Reports unknown and missing keys. `what` names the table, as in "an emitter". Given its `family` in the schema, it
  /// also says where a key under the wrong header belongs.
  void finish(std::string_view what, std::string_view family = {});

private:
  const Node& table_;
  Problems& problems_;
  std::vector<std::string> known_;
  std::vector<std::string> missing_;
};

/// The index of a string in `names`, which are in the order of `Enum`'s values.
template <class Enum>
Enum choose(const Node& node, std::string_view what, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, node.as_string());
  if (found == names.end()) fail(node.where, "unknown {} '{}'{}", what, node.text, suggestion(node.text, names));
  return static_cast<Enum>(found - names.begin());
}

template <class Range>
std::vector<std::string> names_of(const Range& named) {
  std::vector<std::string> names;
  names.reserve(named.size());
  for (const auto& item : named) names.push_back(item.name);
  return names;
}

}  // namespace mote
