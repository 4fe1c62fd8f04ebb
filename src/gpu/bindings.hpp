// Resources, by the names that shaders declare them under. "wgsl/bindings.hpp" is generated from shaders/ and has a
// constant for each, so a name that no shader has does not compile.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>
#include <vector>

#include "gpu/handle.hpp"

namespace mote::gpu {

struct BindingName {
  std::string_view text;

  bool operator==(const BindingName&) const = default;
};

struct BufferRange {
  BufferRange(WGPUBuffer whole = nullptr) : buffer(whole) {}
  BufferRange(WGPUBuffer part_of, std::uint32_t first, std::uint64_t bytes)
      : buffer(part_of), offset(first), size(bytes) {}

  bool operator==(const BufferRange&) const = default;

  WGPUBuffer buffer;
  std::uint32_t offset = 0;
  std::uint64_t size = WGPU_WHOLE_SIZE;
};

using Resource = std::variant<BufferRange, WGPUTextureView, WGPUSampler>;

struct Binding {
  BindingName name;
  Resource resource;
};

/// A shader takes the bindings that it declares and ignores the rest, so one set can serve a whole family of kernels.
/// It does not own the resources.
class Bindings {
public:
  Bindings() = default;
  Bindings(std::initializer_list<Binding> bindings) : bindings_(bindings) {}

  void add(BindingName name, Resource resource) { bindings_.push_back({name, resource}); }

  /// A copy with `more` added, overriding any of the same names.
  [[nodiscard]] Bindings with(const Bindings& more) const {
    Bindings both = more;
    both.bindings_.insert(both.bindings_.end(), bindings_.begin(), bindings_.end());
    return both;
  }

  /// Null if nothing has that name.
  [[nodiscard]] const Resource* find(std::string_view name) const {
    for (const Binding& binding : bindings_) {
      if (binding.name.text == name) return &binding.resource;
    }
    return nullptr;
  }

private:
  std::vector<Binding> bindings_;
};

}  // namespace mote::gpu
