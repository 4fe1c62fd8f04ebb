// A stable sort for short lists. Each instantiation of the standard library's adds about 3 KB to the browser's
// download.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace mote {

/// The indices below `count`, ordered by `is_before`. Ties keep their order.
std::vector<std::size_t> sorted_indices(std::size_t count,
                                        const std::function<bool(std::size_t, std::size_t)>& is_before);

/// In ascending order of `key(item)`.
template <class Items, class Key>
void sort_by(Items& items, const Key& key) {
  std::vector<std::size_t> order =
      sorted_indices(items.size(), [&](std::size_t a, std::size_t b) { return key(items[a]) < key(items[b]); });
  // Applies the permutation in place, a cycle at a time.
  for (std::size_t start = 0; start < order.size(); ++start) {
    std::size_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at)) std::swap(items[at], items[order[at]]);
    order[at] = at;
  }
}

}  // namespace mote
