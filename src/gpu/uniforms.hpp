#pragma once

#include <cstddef>
#include <vector>

#include "gpu/buffer.hpp"

namespace mote::gpu {

/// Uniforms that last for one submit. Each has a range of its own, so they need no copy among the encoder's commands. A
/// frame that adds the same ones in the same order gets the same ranges, and so the same bind groups.
class Uniforms {
public:
  explicit Uniforms(Device& device) : device_(device) {}

  template <class T>
  BufferRange add(const T& value) {
    return add_bytes(bytes_of(value));
  }

  BufferRange add_bytes(std::span<const std::byte> bytes);

  /// Writes those that differ from what their ranges hold. It must come before the submit.
  void flush();

  void submitted() { used_ = 0; }

private:
  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  Device& device_;
  std::vector<Buffer> pages_;
  std::vector<std::byte> bytes_;  ///< Of all the pages.
  std::size_t used_ = 0;
  std::vector<Range> changed_;
};

}  // namespace mote::gpu
