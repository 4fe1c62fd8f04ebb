// The `[view]` table of an effect file: how a Stage shows it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace mote {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;
using Rgba8 = std::array<std::uint8_t, 4>;  ///< sRGB, with straight alpha.
using Mat4 = std::array<float, 16>;         ///< Column-major, as in WGSL and glm.

inline constexpr Mat4 identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// In pixels.
struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  bool operator==(const Size&) const = default;
};

struct Camera {
  enum class Type : std::uint8_t {
    perspective,
    orthographic,
    /// One unit a logical pixel, origin top left, y down, z towards the viewer. Of the other fields only `target` and
    /// `zoom` are used.
    pixels,
  };

  Type type = Type::perspective;
  Vec3 eye{0, 0, 5};
  Vec3 target{0, 0, 0};
  float fov = 50;    ///< Perspective: vertical, in degrees.
  float height = 5;  ///< Orthographic: world units from the image's bottom to its top.
  float zoom = 1;    ///< Pixels: magnifies about the image's centre, which `target` shifts. Files do not set either.
  std::optional<float> focus;  ///< As in Lens; by default the distance to the target.
  float aperture = 0;
  float shutter = 0;

  bool operator==(const Camera&) const = default;
};

struct Image;

struct Mesh {
  struct Vertex {
    Vec3 position{};
    Vec3 normal{};  ///< Of unit length.
    Vec2 uv{};      ///< From a texture's top left.

    bool operator==(const Vertex&) const = default;
  };

  /// Consecutive triangles with one base colour texture, which repeats.
  struct Part {
    std::uint32_t vertex_count = 0;
    std::shared_ptr<const Image> texture;  ///< It may be null.

    bool operator==(const Part&) const = default;
  };

  std::vector<Vertex> vertices;  ///< Three for each triangle.
  std::vector<Rgba8> colors;     ///< One for each vertex, or none.
  std::vector<Part> parts;       ///< They cover the vertices in order. Without textures there are none.

  [[nodiscard]] bool is_colored() const { return !colors.empty() || !parts.empty(); }

  bool operator==(const Mesh&) const = default;
};

/// An opaque shape that occludes particles. They do not collide with it.
struct Solid {
  enum class Type : std::uint8_t { plane, box, sphere, mesh };

  Type type = Type::sphere;
  Vec3 center{0, 0, 0};  ///< For a plane, any point on it.
  Vec3 normal{0, 1, 0};  ///< Plane.
  Vec3 size{1, 1, 1};    ///< Box: full extents.
  float radius = 1;      ///< Sphere.
  std::shared_ptr<const Mesh> mesh;
  float scale = 1;         ///< Mesh.
  Vec3 rotation{0, 0, 0};  ///< Box and mesh: degrees about x, then y, then z.
  Vec3 color{0.2F, 0.2F, 0.2F};

  bool operator==(const Solid&) const = default;
};

/// One directional light, for the draws that are `lit`.
struct Lighting {
  Vec3 direction{-0.4F, -0.8F, -0.45F};  ///< The direction in which the light travels.
  Vec3 color{0.8F, 0.8F, 0.8F};
  Vec3 ambient{0.2F, 0.2F, 0.2F};

  bool operator==(const Lighting&) const = default;
};

/// A point or spot light. A white surface that faces it from distance d shows `color` / d².
struct Light {
  enum class Type : std::uint8_t { point, spot };

  Type type = Type::point;
  Vec3 position{0, 0, 0};
  Vec3 color{1, 1, 1};
  /// The light ends here, by the window (1 - (d / range)⁴)².
  float range = std::numeric_limits<float>::infinity();
  Vec3 direction{0, -1, 0};  ///< Spot: the direction in which it shines.
  float angle = 30;          ///< Spot: degrees from its axis to the edge of its cone, up to 180.
  float penumbra = 0.25F;    ///< Spot: the fraction of that angle over which it fades out.

  bool operator==(const Light&) const = default;
};

inline constexpr std::size_t max_lights = 128;  ///< In one view.

/// Part of the light gets through, and `color` takes the place of the rest. Depth is along the camera's axis.
struct Fog {
  enum class Type : std::uint8_t {
    exponential,          ///< exp(-density × distance) gets through.
    exponential_squared,  ///< exp(-(density × depth)²).
    smoothstep,           ///< 1 - smoothstep(start, end, depth).
  };

  Vec3 color{0.5F, 0.5F, 0.5F};
  float density = 0;
  Type type = Type::exponential;
  float start = 0;
  float end = 0;

  [[nodiscard]] bool is_visible() const { return type == Type::smoothstep || density > 0; }
  bool operator==(const Fog&) const = default;
};

enum class Tonemap : std::uint8_t {
  filmic,  ///< Highlights roll off towards white, then sRGB encoding.
  clamp,   ///< sRGB encoding only.
  raw,     ///< No tone mapping and no encoding.
};

struct Scene {
  static constexpr std::size_t max_solids = 64;

  Camera camera;
  Vec3 background{0, 0, 0};
  std::vector<Solid> solids;
  std::optional<Lighting> light;  ///< Without it, draws get the default, and solids are lit from the camera.
  std::optional<float> trail;     ///< The fraction of a trail that fades in each 1/60 s, from 0 to 1.
  Tonemap tonemap = Tonemap::filmic;
  float exposure = 1;
  float bloom = 0;            ///< How much of the particles' light is added again, blurred.
  float bloom_radius = 1;     ///< Multiplies how far the bloom spreads.
  float bloom_threshold = 0;  ///< Only light above this blooms.
  std::vector<Light> lights;
  Fog fog;

  bool operator==(const Scene&) const = default;
};

}  // namespace mote
