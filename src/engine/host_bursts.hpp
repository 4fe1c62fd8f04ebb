#pragma once

#include <vector>

#include "mote/world.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// The bursts that the host has asked of one emitter of one instance, until its next step.
class HostBursts {
public:
  struct Emitter {
    glm::mat4 world_from_local;
    bool is_local = false;
    std::uint32_t capacity = 0;
  };

  void add(std::uint32_t count, const BurstDesc& desc, const Emitter& emitter);
  void translate(const glm::vec3& offset);  ///< For an emitter in world space.

  /// Moves them to the end of a round's list, and says where in `row`.
  void take(wgsl::EmitterRow& row, std::vector<wgsl::HostBurst>& list);

  [[nodiscard]] bool empty() const { return bursts_.empty(); }

private:
  std::vector<wgsl::HostBurst> bursts_;
};

}  // namespace mote
