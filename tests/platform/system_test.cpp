// What the system says of itself, and being ended by it.
#include <gmock/gmock.h>

#include <thread>

#include "platform/memory.hpp"
#include "platform/signals.hpp"

namespace mote::test {
namespace {

TEST(System, MemoryIsInBytes) {
  EXPECT_GT(platform::resident_memory(), 1U << 20U);
  EXPECT_GT(platform::physical_memory(), platform::resident_memory());
}

TEST(System, ABlockedProcessIsKilledInTime) {
  const auto block = [] {
    platform::kill_self_after(std::chrono::seconds(1));
    std::this_thread::sleep_for(std::chrono::seconds(60));
  };
  EXPECT_DEATH(block(), "");
}

}  // namespace
}  // namespace mote::test
