#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/instance_handles.hpp"

namespace mote {

/// Brings emitters' idle flags and bounds to their instances, a few frames late. One readback serves all effects, and
/// only one is in flight.
class StatusReadback {
public:
  void request(gpu::Context& context, WGPUCommandEncoder encoder, std::map<EffectId, LoadedEffect>& effects);

  /// Applies it if it has arrived, and notes the instances that are to destroy themselves.
  void receive(const InstanceHandles& handles);

  /// They were done at some time since the last call, and may have been destroyed or revived since.
  std::vector<InstanceId> take_finished() { return std::exchange(finished_, {}); }

  void translate(const glm::vec3& offset);

private:
  struct AwaitedInstance {
    InstanceId id{};
    std::uint32_t starts = 0;
    glm::vec3 storage_origin{};
    std::size_t first_emitter = 0;
    IdleState idle;
  };

  struct AwaitedEmitter {
    std::size_t emission = 0;            ///< Its index in the readback.
    std::optional<std::uint32_t> wakes;  ///< Empty if it had not stepped since the last.
  };

  void apply(const AwaitedInstance& awaited, const InstanceHandles::Entry& entry, std::span<const std::byte> bytes);

  std::optional<Pending<std::vector<std::byte>>> pending_;
  std::vector<AwaitedInstance> instances_;
  std::vector<AwaitedEmitter> emitters_;
  std::vector<InstanceId> finished_;
};

}  // namespace mote
