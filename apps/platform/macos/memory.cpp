#include "platform/memory.hpp"

#include <mach/mach.h>
#include <sys/sysctl.h>

#include <cstddef>

namespace mote::platform {

std::uint64_t physical_memory() {
  std::uint64_t bytes = 0;
  std::size_t size = sizeof(bytes);
  sysctlbyname("hw.memsize", &bytes, &size, nullptr, 0);
  return bytes;
}

std::uint64_t resident_memory() {
  mach_task_basic_info_data_t info{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
  return info.resident_size;
}

}  // namespace mote::platform
