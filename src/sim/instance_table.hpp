#pragma once

#include <map>
#include <vector>

#include "gpu/context.hpp"

namespace mote {

/// The instance tables of all of an engine's pools, in one buffer, so that one upload serves any number of effects.
class InstanceTable {
public:
  /// One pool's part. It stays where it is until it is resized, so that its bind groups last.
  struct Range {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  explicit InstanceTable(gpu::Context& context) : context_(context), buffers_(1) {}

  /// Keeps its contents, and pads them with zeros. On failure it is unchanged.
  void grow(Range& range, std::uint64_t size);
  void release(Range range) { ends_.erase(range.size > 0 ? range.offset : UINT32_MAX); }

  /// Marks these bytes of the range for the next upload.
  std::span<std::byte> edit(Range range, std::size_t offset, std::size_t size);

  /// Uploads what has been edited, at this point among the commands.
  void upload(WGPUCommandEncoder encoder);

  /// The same, but leaves alone the buffer that prepared views will read, until `rewind`.
  void upload_to_spare(WGPUCommandEncoder encoder);
  void rewind();

  [[nodiscard]] gpu::BufferRange binding(Range range) const {
    return {buffers_[current_].get(), range.offset, range.size};
  }

private:
  void mark_all();

  gpu::Context& context_;
  std::map<std::uint32_t, std::uint32_t> ends_;  ///< Of the ranges, by their offsets.
  std::vector<std::byte> bytes_;
  std::vector<gpu::Buffer> buffers_;
  std::size_t current_ = 0;
  std::size_t first_edited_ = SIZE_MAX;
  std::size_t end_edited_ = 0;
};

}  // namespace mote
