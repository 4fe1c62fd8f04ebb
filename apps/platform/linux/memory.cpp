#include "platform/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace mote::platform {
namespace {

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::uint64_t physical_memory() {
  const std::uint64_t installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
  std::uint64_t container = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> container;
  return container > 0 ? std::min(container, installed) : installed;
}

std::uint64_t resident_memory() {
  std::uint64_t total_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * page_size();
}

}  // namespace mote::platform
