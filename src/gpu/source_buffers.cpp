#include "gpu/source_buffers.hpp"

#include <algorithm>
#include <array>

#include "base/math.hpp"

namespace mote::gpu {

SourceBuffers::Hold SourceBuffers::copy(std::span<const std::byte> bytes) {
  const std::size_t size = divide_up(bytes.size(), 4) * 4;
  auto found = std::ranges::find_if(all_, [&](const Hold& source) {
    return source.use_count() == 1 && source->copy.size() >= size && source->copy.size() / 2 <= size;
  });
  if (found == all_.end()) {
    Buffer buffer(device_, "the host's input",
                  std::min<std::uint64_t>(size + (size / 32 * 4), device_.max_binding_bytes()),
                  WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
    found = all_.insert(found, std::make_shared<Source>(Source{.copy = std::move(buffer)}));
  }
  const std::size_t whole = bytes.size() / 4 * 4;
  if (whole > 0) wgpuQueueWriteBuffer(device_.queue(), (*found)->get(), 0, bytes.data(), whole);
  if (whole < size) {
    std::array<std::byte, 4> last{};
    std::ranges::copy(bytes.subspan(whole), last.begin());
    wgpuQueueWriteBuffer(device_.queue(), (*found)->get(), whole, last.data(), last.size());
  }
  return *found;
}

SourceBuffers::Hold SourceBuffers::borrow(WGPUBuffer buffer) {
  const auto found = std::ranges::find(all_, buffer, &Source::get);
  if (found != all_.end()) return *found;
  return all_.emplace_back(std::make_shared<Source>(
      Source{.borrowed = BufferHandle::share(buffer), .borrowing = Allocation(device_, buffer, 0)}));
}

void SourceBuffers::submitted() {
  std::erase_if(all_, [](const Hold& source) { return source.use_count() == 1; });
  recorded_.clear();
}

}  // namespace mote::gpu
