#include "sim/instance_table.hpp"

#include <algorithm>
#include <bit>

#include "base/math.hpp"

namespace mote {

void InstanceTable::grow(Range& range, std::uint64_t size) {
  if (size <= range.size) return;
  // The largest alignment that any adapter requires of a binding.
  constexpr std::uint64_t alignment = 256;
  constexpr std::uint64_t min_bytes = 1 << 16;
  size = divide_up(size, alignment) * alignment;

  // First fit.
  std::uint32_t offset = 0;
  for (const auto& [first, end] : ends_) {
    if (offset + size <= first) break;
    offset = end;
  }
  if (offset + size > bytes_.size()) {
    const std::uint64_t total = std::max(std::bit_ceil(offset + size), min_bytes);
    buffers_[current_] = gpu::Buffer(context_.device, "the instance table", total, gpu::storage_usage);
    bytes_.resize(total);
    mark_all();
  }

  const Range larger{offset, static_cast<std::uint32_t>(size)};
  const std::span to = edit(larger, 0, larger.size);
  std::ranges::fill(to, std::byte{0});
  std::ranges::copy(std::span(bytes_).subspan(range.offset, range.size), to.begin());
  release(std::exchange(range, larger));
  ends_[offset] = offset + larger.size;
}

std::span<std::byte> InstanceTable::edit(Range range, std::size_t offset, std::size_t size) {
  first_edited_ = std::min(first_edited_, range.offset + offset);
  end_edited_ = std::max(end_edited_, range.offset + offset + size);
  return std::span(bytes_).subspan(range.offset + offset, size);
}

void InstanceTable::mark_all() {
  if (!ends_.empty()) edit({}, 0, ends_.rbegin()->second);
}

void InstanceTable::upload(WGPUCommandEncoder encoder) {
  if (first_edited_ >= end_edited_) return;
  buffers_[current_].reserve(context_.device, "the instance table", bytes_.size());
  context_.transfers.upload(encoder, buffers_[current_].get(),
                            std::span(bytes_).subspan(first_edited_, end_edited_ - first_edited_), first_edited_);
  first_edited_ = SIZE_MAX;
  end_edited_ = 0;
}

void InstanceTable::upload_to_spare(WGPUCommandEncoder encoder) {
  if (first_edited_ >= end_edited_) return;
  if (++current_ == buffers_.size()) buffers_.emplace_back();
  mark_all();
  upload(encoder);
}

void InstanceTable::rewind() {
  if (std::exchange(current_, 0) != 0) mark_all();
}

}  // namespace mote
