#include "gpu/buffer.hpp"

#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote::gpu {

Buffer::Buffer(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage)
    : size_(divide_up(size, 16) * 16) {
  const std::uint64_t largest =
      (usage & WGPUBufferUsage_Storage) != 0 ? device.max_binding_bytes() : device.limits().maxBufferSize;
  if (size_ > largest) {
    fail("{} would need a buffer of {}, past this adapter's limit of {}", name, readable_bytes(size_),
         readable_bytes(largest));
  }
  device.check_memory_limit(name, size_);
  const WGPUBufferDescriptor descriptor{.label = label(name), .usage = usage, .size = size_};
  device.check(
      fmt::format("room for {} ({}, with {} in use)", name, readable_bytes(size_), readable_bytes(device.allocated())),
      [&] { handle_ = BufferHandle(wgpuDeviceCreateBuffer(device, &descriptor)); });
  allocation_ = Allocation(device, handle_, size_);
}

Buffer::Buffer(Device& device, std::string_view name, std::span<const std::byte> contents)
    : Buffer(device, name, contents.size(), uniform_usage) {
  wgpuQueueWriteBuffer(device.queue(), handle_, 0, contents.data(), contents.size());
}

std::uint64_t grown_size(const Device& device, std::uint64_t old_bytes, std::uint64_t needed_bytes) {
  constexpr std::uint64_t max_headroom = 32 << 20;
  const std::uint64_t headroom = std::min({old_bytes / 2, max_headroom, device.available() / 64});
  return std::max(needed_bytes, std::min(old_bytes + headroom, device.max_binding_bytes() / 16 * 16));
}

void Buffer::reserve(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage) {
  if (size <= size_) return;
  const std::uint64_t old_size = std::exchange(*this, {}).size_;
  *this = Buffer(device, name, grown_size(device, old_size, size), usage);
}

void GrowingBuffer::grow(Device& device, std::string_view name, std::uint64_t size, WGPUBufferUsage usage) {
  if (size <= current_.size()) return;
  Buffer larger(device, name, size, usage);
  if (has_contents_) previous_ = std::move(current_);
  current_ = std::move(larger);
  has_contents_ = false;
}

void GrowingBuffer::flush(WGPUCommandEncoder encoder) {
  if (previous_.get() != nullptr) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, previous_.get(), 0, current_.get(), 0, previous_.size());
    previous_ = {};
  }
  has_contents_ = true;
}

}  // namespace mote::gpu
