// Main memory, in bytes.
#pragma once

#include <cstdint>

namespace mote::platform {

/// What is installed, or a container's limit if that is less.
std::uint64_t physical_memory();

/// The resident set of this process.
std::uint64_t resident_memory();

}  // namespace mote::platform
