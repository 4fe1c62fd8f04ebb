#include "gpu/scratch.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {

void Scratch::reserve(Device& device, BindingName name, std::uint64_t size, WGPUBufferUsage usage) {
  auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end()) entry = entries_.insert(entry, {.name = name});
  if (size > entry->buffer.size())
    entry->buffer.reserve(device, fmt::format("the buffer '{}'", name.text), size, usage);
}

const Buffer& Scratch::operator[](BindingName name) const {
  const auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end()) fail("the buffer '{}' was never reserved", name.text);
  return entry->buffer;
}

Bindings Scratch::bindings() const {
  Bindings bindings;
  for (const auto& [name, buffer] : entries_) bindings.add(name, buffer);
  return bindings;
}

}  // namespace mote::gpu
