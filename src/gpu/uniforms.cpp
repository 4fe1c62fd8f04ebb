#include "gpu/uniforms.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace mote::gpu {
namespace {

constexpr std::size_t uniform_page_bytes = 1 << 16;
// The largest that any adapter requires.
constexpr std::size_t uniform_alignment = 256;

}  // namespace

BufferRange Uniforms::add_bytes(std::span<const std::byte> bytes) {
  const std::size_t size = divide_up(bytes.size(), uniform_alignment) * uniform_alignment;
  if ((used_ % uniform_page_bytes) + size > uniform_page_bytes)
    used_ += uniform_page_bytes - (used_ % uniform_page_bytes);
  const std::size_t page = used_ / uniform_page_bytes;
  if (page == pages_.size()) {
    pages_.emplace_back(device_, "uniforms", uniform_page_bytes, uniform_usage);
    bytes_.resize(pages_.size() * uniform_page_bytes);
  }
  const auto offset = static_cast<std::uint32_t>(used_ % uniform_page_bytes);
  if (const std::span place = std::span(bytes_).subspan(used_, bytes.size()); !std::ranges::equal(place, bytes)) {
    std::ranges::copy(bytes, place.begin());
    // Adjacent ones take one write.
    if (changed_.empty() || offset == 0 || changed_.back().end + uniform_alignment <= used_)
      changed_.push_back({used_});
    changed_.back().end = used_ + bytes.size();
  }
  used_ += size;
  return {pages_[page].get(), offset, static_cast<std::uint32_t>(size)};
}

void Uniforms::flush() {
  for (const auto& [first, end] : changed_) {
    wgpuQueueWriteBuffer(device_.queue(), pages_[first / uniform_page_bytes].get(), first % uniform_page_bytes,
                         &bytes_[first], end - first);
  }
  changed_.clear();
}

}  // namespace mote::gpu
