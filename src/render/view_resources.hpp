#pragma once

#include <deque>
#include <map>

#include "gpu/buffer.hpp"
#include "gpu/texture.hpp"
#include "wgsl/lights.hpp"

namespace mote {

/// The memory of a list of records. See shaders/shared/records.wgsl.
struct RecordStorage {
  gpu::Texture heap;
  gpu::Buffer order;  ///< (Key, address) pairs.
  gpu::Buffer list;   ///< A wgsl::RecordList.
};

/// Pooled buffers and textures that one view's draws read, which must last until they are submitted. The next frame
/// makes the same requests in the same order, and so reuses them.
class ViewResources {
public:
  void reset() {
    buffers_in_use_ = records_in_use_ = 0;
    for (auto& [name, kind] : textures_) kind.in_use = 0;
  }

  const gpu::Buffer& buffer(gpu::Device& device, std::string_view name, std::uint64_t size) {
    gpu::Buffer& next = take(buffers_, buffers_in_use_);
    next.reserve(device, name, size, gpu::indirect_usage);
    return next;
  }

  /// Requests with the same name may differ only in size.
  const gpu::Texture& texture(gpu::Device& device, const gpu::TextureDesc& desc) {
    Textures& kind = textures_[desc.name];
    gpu::Texture& next = take(kind.all, kind.in_use);
    next.resize(device, desc);
    return next;
  }

  const gpu::Buffer& light_table(gpu::Device& device) {
    light_table_.reserve(device, "a view's lights", sizeof(wgsl::LightTable), gpu::storage_usage | gpu::uniform_usage);
    return light_table_;
  }

  RecordStorage& records() { return take(records_, records_in_use_); }

private:
  struct Textures {
    std::deque<gpu::Texture> all;
    std::size_t in_use = 0;
  };

  template <class T>
  static T& take(std::deque<T>& all, std::size_t& in_use) {
    if (in_use == all.size()) all.emplace_back();
    return all[in_use++];
  }

  gpu::Buffer light_table_;
  std::deque<gpu::Buffer> buffers_;
  std::size_t buffers_in_use_ = 0;
  std::deque<RecordStorage> records_;
  std::size_t records_in_use_ = 0;
  std::map<std::string_view, Textures> textures_;
};

}  // namespace mote
