#pragma once

#include <memory>
#include <vector>

#include "gpu/buffer.hpp"

namespace mote::gpu {

/// Storage buffers that hold a host's data until a kernel has read it: the host's own, or copies of its memory. One
/// that is given again in the next frame keeps its allocation and its bind groups.
class SourceBuffers {
public:
  struct Source {
    Buffer copy;
    BufferHandle borrowed;
    Allocation borrowing;

    [[nodiscard]] WGPUBuffer get() const {
      return borrowed != nullptr ? static_cast<WGPUBuffer>(borrowed) : copy.get();
    }
  };
  using Hold = std::shared_ptr<const Source>;

  explicit SourceBuffers(Device& device) : device_(device) {}

  /// Its size is padded to whole words.
  Hold copy(std::span<const std::byte> bytes);
  Hold borrow(WGPUBuffer buffer);

  /// Commands that read it have been recorded, so it is not written again before they are submitted.
  void keep_until_submit(Hold source) { recorded_.push_back(std::move(source)); }
  void submitted();

private:
  Device& device_;
  std::vector<Hold> all_;
  std::vector<Hold> recorded_;
};

}  // namespace mote::gpu
