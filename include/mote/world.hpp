// What passes between a host's world and its instances: bursts, colliders, events and bounds. All are in world space.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mote/scene.hpp"

namespace mote {

/// Handles are never reused, so one that has outlived its object is refused.
enum class EffectId : std::uint64_t {};
enum class InstanceId : std::uint64_t {};
enum class ViewId : std::uint64_t {};

/// Where one burst happens. What is left out is as the instance is at the time of the call.
struct BurstDesc {
  std::optional<Vec3> position;
  /// The emitter is turned so that its y axis points this way. So does `shape.normal`, unless a spawn shape sets it.
  std::optional<Vec3> normal;
  Vec3 velocity{};  ///< Added to each birth's.
};

inline constexpr std::size_t max_colliders = 512;

/// A solid for the module `collide_world`.
struct Collider {
  enum class Type : std::uint8_t { plane, sphere, box, capsule };

  Type type = Type::plane;
  Vec3 center{};              ///< For a plane, any point on it.
  Vec4 rotation{0, 0, 0, 1};  ///< A quaternion, as x, y, z, w.
  Vec3 normal{0, 1, 0};       ///< Of a plane, before its rotation.
  Vec3 size{1, 1, 1};         ///< A box's full extents.
  float radius = 0.5F;        ///< Of a sphere or a capsule.
  float height = 1;           ///< Between the centres of a capsule's ends, along its y axis.
  /// A collider that moves must give these, to sweep particles along and not pass through them.
  Vec3 velocity{};
  Vec3 angular_velocity{};  ///< The axis, times radians a second.
};

/// A collision or a death that an emitter's `report` asks for.
struct Event {
  enum class Type : std::uint8_t { death, collision };

  EffectId effect{};
  InstanceId instance{};       ///< It may have been destroyed since.
  std::uint32_t emitter = 0;   ///< An index into EffectInfo::emitters.
  std::uint32_t particle = 0;  ///< Its `id`.
  Type type = Type::death;
  Vec3 position{};
  Vec3 normal{};    ///< Of the surface; up, for a death that no collider caused.
  Vec3 velocity{};  ///< Before the impact.
  float speed = 0;  ///< The length of `velocity`. A collider's own motion is not in it.
};

struct EventList {
  std::vector<Event> events;  ///< By update, and within one by instance, emitter and particle.
  std::uint64_t dropped = 0;  ///< Those past EngineDesc::max_events.
};

/// An axis-aligned bounding box (AABB).
struct Bounds {
  Vec3 min{};
  Vec3 max{};
};

}  // namespace mote
