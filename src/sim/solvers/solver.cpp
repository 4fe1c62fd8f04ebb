#include "sim/solvers/solver.hpp"

#include <algorithm>

#include "wgsl/particles.hpp"

namespace mote {

void check_fits_one_buffer(const gpu::Device& device, std::uint64_t count, std::uint64_t bytes_each) {
  constexpr std::uint64_t max_invocations = 65535ULL * wgsl::BLOCK_SLOTS;
  const std::uint64_t limit = std::min(device.max_binding_bytes() / bytes_each, max_invocations);
  if (count <= limit) return;
  fail(
      "particles that interact must fit in one buffer. On this device that is {} slots for all instances together, and "
      "these would need {}",
      limit, count);
}

}  // namespace mote
