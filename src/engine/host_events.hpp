#pragma once

#include <vector>

#include "engine/instance_handles.hpp"

namespace mote {

/// The events that emitters report: a buffer that an update's steps append to, and its readbacks.
class HostEvents {
public:
  HostEvents(gpu::Context& context, std::uint32_t max_events);

  /// Call before the first round of an update in which anything may report.
  void begin(WGPUCommandEncoder encoder);
  [[nodiscard]] WGPUBuffer buffer() const { return buffer_.get(); }

  /// Call after the last. `most` is an upper bound on the count.
  void request(WGPUCommandEncoder encoder, double most, const InstanceHandles& handles);

  EventList take();
  void translate(const glm::vec3& offset);

private:
  struct Readback {
    Pending<std::vector<std::byte>> bytes;
    std::vector<InstanceHandles::Entry> instances;  ///< By handle, as they were.
    glm::vec3 offset{};                             ///< Of the origin's shifts since.
  };

  void receive();

  gpu::Context& context_;
  std::uint32_t max_events_;
  gpu::Buffer buffer_;
  std::vector<Readback> in_flight_;
  EventList arrived_;
};

}  // namespace mote
