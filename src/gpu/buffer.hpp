#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "gpu/device.hpp"

namespace mote::gpu {

inline const WGPUBufferUsage storage_usage =
    WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
inline const WGPUBufferUsage indirect_usage = storage_usage | WGPUBufferUsage_Indirect;
inline const WGPUBufferUsage uniform_usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst;

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

/// With some headroom, so that a need that rises a little in every frame does not reallocate in each.
std::uint64_t grown_size(const Device& device, std::uint64_t old_bytes, std::uint64_t needed_bytes);

/// Zero-initialised. Construction fails, naming the limit, if the buffer would exceed one.
class Buffer {
public:
  Buffer() = default;
  Buffer(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage);

  /// A uniform buffer that holds `contents` from the start.
  Buffer(Device& device, std::string_view name, std::span<const std::byte> contents);

  /// For scratch space: replaces the buffer, and so loses its contents, if it is smaller than `size`.
  void reserve(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage = storage_usage);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] WGPUBuffer get() const { return handle_; }
  operator Resource() const { return get(); }

private:
  Allocation allocation_;
  BufferHandle handle_;
  std::uint64_t size_ = 0;
};

/// A buffer that keeps its contents as it grows. Growing needs no encoder: the copy is deferred to `flush`.
class GrowingBuffer {
public:
  void grow(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage = storage_usage);
  void flush(WGPUCommandEncoder encoder);

  [[nodiscard]] std::uint64_t size() const { return current_.size(); }
  [[nodiscard]] WGPUBuffer get() const { return current_.get(); }
  operator Resource() const { return get(); }

private:
  Buffer current_;
  Buffer previous_;
  bool has_contents_ = false;
};

}  // namespace mote::gpu
