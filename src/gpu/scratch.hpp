#pragma once

#include <vector>

#include "gpu/buffer.hpp"

namespace mote::gpu {

/// Transient storage buffers, keyed by binding name.
class Scratch {
public:
  /// Replaces the buffer if it is smaller than `size`.
  void reserve(Device& device, BindingName name, std::uint64_t size, WGPUBufferUsage usage = storage_usage);

  /// Fails unless it has been reserved.
  [[nodiscard]] const Buffer& operator[](BindingName name) const;

  [[nodiscard]] Bindings bindings() const;

private:
  struct Entry {
    BindingName name;
    Buffer buffer;
  };

  std::vector<Entry> entries_;
};

}  // namespace mote::gpu
