#include "base/sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace mote::test {
namespace {

TEST(SortBy, AgreesWithTheStandardStableSort) {
  for (std::size_t count = 0; count < 100; ++count) {
    std::mt19937 random(count);
    std::vector<std::pair<std::size_t, std::size_t>> items(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = {random() % 16, i};
    auto expected = items;
    const auto key = [](const auto& item) { return item.first; };
    std::ranges::stable_sort(expected, {}, key);
    sort_by(items, key);
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace mote::test
