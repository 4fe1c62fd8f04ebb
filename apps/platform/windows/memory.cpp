#include "platform/memory.hpp"

#include <windows.h>

// It needs <windows.h> first.
#include <psapi.h>

namespace mote::platform {

std::uint64_t physical_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::uint64_t resident_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
  return counters.WorkingSetSize;
}

}  // namespace mote::platform
