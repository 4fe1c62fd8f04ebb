// Every kind of geometry against a CPU rasteriser, from random cameras, including ones among the particles and
// near-plane clipping.
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <random>

#include "support/canvas.hpp"
#include "support/reference_rasterizer.hpp"

namespace mote::test {
namespace {

constexpr std::string_view scattered_keys = R"(lifetime = inf
position = { min = -1, max = 1 }
velocity = { min = -1, max = 1 }
attributes = { width = { min = 0.01, max = 0.3 }, way = 'random_direction()' })";

/// A camera, in the terms that the geometry is defined in.
struct Viewpoint {
  explicit Viewpoint(const Camera& from) : camera(from), eye(from.eye[0], from.eye[1], from.eye[2]) {
    forward = glm::normalize(dvec3(from.target[0], from.target[1], from.target[2]) - eye);
    right = glm::normalize(glm::cross(forward, dvec3(0, 1, 0)));
    up = glm::cross(right, forward);
  }

  [[nodiscard]] dvec3 ray_from(const dvec3& point) const {
    return camera.type == Camera::Type::perspective ? glm::normalize(eye - point) : -forward;
  }

  Camera camera;
  dvec3 eye;
  dvec3 forward{};
  dvec3 right{};
  dvec3 up{};
};

std::vector<dvec3> parallelogram(const dvec3& center, const dvec3& across, const dvec3& upward) {
  return {center - across - upward, center + across - upward, center + across + upward, center - across + upward};
}

template <class Predicate>
testing::AssertionResult every_pixel(const HdrImage& image, const ReferenceRasterizer& reference, double margin,
                                     const Predicate& predicate) {
  for (std::uint32_t y = 0; y < image.size.height; ++y) {
    for (std::uint32_t x = 0; x < image.size.width; ++x) {
      const int least = reference.count_covering(x, y, margin);
      const int most = reference.count_near(x, y, margin);
      if (!predicate(image.at(x, y).b, least, most)) {
        return testing::AssertionFailure()
               << fmt::format("({}, {}) is {}, under {} to {} polygons", x, y, image.at(x, y).b, least, most);
      }
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult has_hard_edges(const HdrImage& image, const ReferenceRasterizer& reference) {
  return every_pixel(image, reference, 0.05, [](double seen, int least, int most) {
    return seen >= least * (1 - (4 * half_precision)) && seen <= most * (1 + (4 * half_precision));
  });
}

/// Small shapes are widened and dimmed to conserve energy, so the total has a tighter tolerance than a pixel.
testing::AssertionResult has_smooth_edges(const HdrImage& image, const ReferenceRasterizer& reference) {
  if (std::abs(image.total().b - reference.area()) > (0.03 * reference.area()) + 2)
    return testing::AssertionFailure() << "the total is " << image.total().b << ", not " << reference.area();
  return every_pixel(image, reference, 2,
                     [](double seen, int least, int most) { return seen >= 0.95 * least && seen <= 1.1 * most; });
}

struct FromAnyCamera : GpuTest {
  using Shapes = std::function<void(ReferenceRasterizer&, const Viewpoint&, const ParticleSnapshot&)>;
  using Shape = std::function<std::vector<dvec3>(const ReferenceRasterizer&, const Viewpoint&, const Particle&)>;

  using Check = std::function<testing::AssertionResult(const HdrImage&, const ReferenceRasterizer&)>;

  Camera random_camera(int number, const ParticleSnapshot& snapshot) {
    const auto between = [&](float low, float high) {
      return std::lerp(low, high, static_cast<float>(generator() >> 8U) / 16777216);
    };
    const auto within = [&](float half) {
      return Vec3{between(-half, half), between(-half, half), between(-half, half)};
    };
    Camera camera{.type = number % 4 == 3 ? Camera::Type::orthographic : Camera::Type::perspective,
                  .eye = within(number % 4 == 0 ? 4 : 1),
                  .target = within(0.5F),
                  .fov = between(30, 110),
                  .height = 3};
    // Right beside a particle, so that the near plane cuts it.
    const dvec3 beside = snapshot[generator() % snapshot.size()].position;
    for (int axis = 0; axis < 3 && number % 4 == 1; ++axis)
      camera.eye.at(axis) = static_cast<float>(beside[axis]) + between(-0.08F, 0.08F);
    return camera;
  }

  void expect_all(const std::string& effect, const Shapes& shapes, const Check& check) {
    play(effect);
    run(0.5);
    const ParticleSnapshot snapshot = particles();
    double area = 0;
    for (int number = 0; number < 24; ++number) {
      const Viewpoint viewpoint(random_camera(number, snapshot));
      ReferenceRasterizer reference(view_through(viewpoint.camera, size));
      shapes(reference, viewpoint, snapshot);
      area += reference.area();
      Canvas canvas(gpu, {.size = size, .has_depth = true, .reversed_depth = number % 5 == 0});
      // Behind them all, so that it hides only what has the wrong depth.
      canvas.fill_depth({.width = size.width, .height = size.height}, 0.99999F);
      const DrawMode mode = all_modes.at(number % all_modes.size());
      EXPECT_TRUE(check(canvas.draw(*this, canvas.view(mode, viewpoint.camera)), reference))
          << "camera " << number << ", " << name_of(mode) << effect;
    }
    EXPECT_GT(area, 100);
    engine.destroy(latest);
  }

  void expect_each(std::string_view draw, const Shape& shape, const Check& check) {
    const auto shapes = [&](ReferenceRasterizer& reference, const Viewpoint& viewpoint,
                            const ParticleSnapshot& snapshot) {
      for (const Particle& p : snapshot) reference.add(shape(reference, viewpoint, p));
    };
    expect_all(burst(40, scattered_keys, draw), shapes, check);
  }

  static constexpr Size size{80, 56};
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the same cameras on every run.
  std::mt19937 generator{2027};
};

TEST_F(FromAnyCamera, Points) {
  const auto point = [](const ReferenceRasterizer& reference, const Viewpoint& v, const Particle& p) {
    const double half = reference.pixel_size_at(p.position) / 2;
    return parallelogram(p.position, v.right * half, v.up * half);
  };
  expect_each("type = 'point'", point, has_hard_edges);
}

TEST_F(FromAnyCamera, BillboardsThatFaceTheScreen) {
  for (const double degrees : {0, 30}) {
    const auto square = [&](const ReferenceRasterizer&, const Viewpoint& v, const Particle& p) {
      const double c = std::cos(glm::radians(degrees)) * p["width"] / 2;
      const double s = std::sin(glm::radians(degrees)) * p["width"] / 2;
      return parallelogram(p.position, (v.right * c) + (v.up * s), (v.up * c) - (v.right * s));
    };
    expect_each(fmt::format("shape = 'square'\nsize = 'p.width'\n{}", degrees > 0 ? "rotation = 30" : ""), square,
                has_smooth_edges);
  }
}

TEST_F(FromAnyCamera, Streaks) {
  // From where it was to where it is, with a square end at each.
  for (const double scale : {1.0, 0.1}) {
    const auto in_world = [&](const ReferenceRasterizer&, const Viewpoint& v, const Particle& p) {
      const double half = scale * p["width"] / 2;
      const dvec3 tail = p.position - (p.velocity * 0.4);
      // Its ends are parallel to the screen, and aligned with its projected direction.
      const auto on_screen = [&](const dvec3& point) {
        const dvec3 offset = point - v.eye;
        const double depth = glm::dot(offset, v.forward);
        return v.camera.type == Camera::Type::perspective ? offset / depth : offset - (v.forward * depth);
      };
      const dvec3 along = glm::normalize(on_screen(p.position + (p.velocity * 1e-7)) - on_screen(p.position));
      return parallelogram((p.position + tail) / 2.0, glm::cross(along, v.forward) * half,
                           (p.velocity * 0.2) + (along * half));
    };
    expect_each(fmt::format("shape = 'square'\nsize = '{} * p.width'\nstretch = 0.4", scale), in_world,
                has_smooth_edges);
  }
}

TEST_F(FromAnyCamera, BillboardsWithAnAxis) {
  const auto beam = [](const ReferenceRasterizer&, const Viewpoint& v, const Particle& p) {
    const dvec3 across = glm::normalize(glm::cross(p.vector("way"), v.ray_from(p.position)));
    return parallelogram(p.position, across * (0.1 * p["width"]), p.vector("way") * (3 * p["width"]));
  };
  expect_each("shape = 'square'\nsize = '0.2 * p.width'\naspect = 30\naxis = 'p.way'", beam, has_smooth_edges);
}

TEST_F(FromAnyCamera, BillboardsWithANormal) {
  const auto decal = [](const ReferenceRasterizer&, const Viewpoint&, const Particle& p) {
    const dvec3 level = glm::normalize(glm::cross(dvec3(0, 1, 0), p.vector("way"))) * (p["width"] / 2);
    return parallelogram(p.position, level, glm::cross(p.vector("way"), level));
  };
  expect_each("shape = 'square'\nsize = 'p.width'\nnormal = 'p.way'", decal, has_smooth_edges);
}

TEST_F(FromAnyCamera, RibbonsThatTaper) {
  const auto links = [](ReferenceRasterizer& reference, const Viewpoint& v, const ParticleSnapshot& snapshot) {
    for (std::size_t i = 0; i < snapshot.size(); i += 2) {
      const dvec3 a = snapshot[i].position;
      const dvec3 b = snapshot[i + 1].position;
      const dvec3 across = glm::normalize(glm::cross(v.ray_from(a), b - a)) * 0.25;
      const double first = snapshot[i]["width"];
      const double second = snapshot[i + 1]["width"];
      reference.add({a - (across * first), a + (across * first), b + (across * second), b - (across * second)});
    }
  };
  expect_all(
      burst(40, scattered_keys, "type = 'ribbon'\nshape = 'square'\nsize = '0.5 * p.width'\nstrand = 'p.id / 2u'"),
      links, has_smooth_edges);
}

TEST_F(FromAnyCamera, Meshes) {
  texts["wedge.obj"] = "v 1 0 0\nv 0 1 0\nv 0 0 1\nv -1 -1 -1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1";
  const auto faces = [](ReferenceRasterizer& reference, const Viewpoint&, const ParticleSnapshot& snapshot) {
    for (const Particle& p : snapshot) {
      for (int left_out = 0; left_out < 4; ++left_out) {
        // Mirrored in x, and then rotated 90° about z.
        std::vector<dvec3> corners{{0, -1, 0}, {-2, 0, 0}, {0, 0, 1}, {2, 1, -1}};
        corners.erase(corners.begin() + left_out);
        for (dvec3& corner : corners) corner = p.position + (corner * p["width"]);
        reference.add(corners);
      }
    }
  };
  expect_all(burst(20, scattered_keys,
                   "type = 'mesh'\nfile = 'wedge.obj'\nblend = 'add'\nlit = false\nsize = 'p.width'\nscale = [-1, 2, "
                   "1]\nspin = [0, 0, 180]"),
             faces, has_hard_edges);
}

TEST_F(FromAnyCamera, Sheets) {
  const auto cells = [](ReferenceRasterizer& reference, const Viewpoint&, const ParticleSnapshot& snapshot) {
    for (std::size_t i = 0; i < 20; ++i) {
      if (i % 5 < 4) {
        reference.add(
            {snapshot[i].position, snapshot[i + 1].position, snapshot[i + 6].position, snapshot[i + 5].position});
      }
    }
  };
  // Folded along its columns, so that each cell stays flat.
  expect_all(burst(25,
                   "spawn = [{ type = 'grid', counts = [5, 5], spacing = 0.5 }, "
                   "{ type = 'set', position = 'vec3f(p.position.xy, abs(p.position.x) - 0.5)' }]",
                   "type = 'sheet'\nblend = 'add'\nlit = false"),
             cells, has_hard_edges);
}

TEST_F(FromAnyCamera, Liquids) {
  const auto disc_of = [](double radius) {
    return [radius](const ReferenceRasterizer&, const Viewpoint& v, const Particle& p) {
      std::vector<dvec3> rim(24);
      for (std::size_t i = 0; i < rim.size(); ++i) {
        const double angle = static_cast<double>(i) * std::numbers::pi / 12;
        rim[i] = p.position + (((v.right * std::cos(angle)) + (v.up * std::sin(angle))) * radius);
      }
      return rim;
    };
  };
  // Its surface lies between the spheres' cores and their silhouettes.
  expect_each("type = 'liquid'\nsize = 0.2", disc_of(0.1), [](const HdrImage& image, const ReferenceRasterizer& rims) {
    return every_pixel(image, rims, 0.5, [](double seen, int, int most) { return seen == 0 || most > 0; });
  });
  expect_each(
      "type = 'liquid'\nsize = 0.2", disc_of(0.04), [](const HdrImage& image, const ReferenceRasterizer& cores) {
        return every_pixel(image, cores, 0.5, [](double seen, int least, int) { return seen > 0 || least == 0; });
      });
}

TEST_F(FromAnyCamera, AStreakWhoseSizeIsInPixelsIsAsWideAtBothEnds) {
  play(burst(1, "position = [0, -1, -36]\nvelocity = [0, 0, 40]",
             "shape = 'square'\nsize = 4\nsize_unit = 'pixels'\nstretch = 1"));
  run(0.95);
  const Canvas canvas(gpu);
  for (const DrawMode mode : all_modes) {
    const HdrImage image = canvas.draw(*this, canvas.view(mode, {.eye = {0, 0, 0}, .target = {0, 0, -1}}));
    for (const std::uint32_t y : {36, 48, 63}) EXPECT_NEAR(image.total({0, y, 64, 1}).r, 4, 0.05) << y;
    EXPECT_EQ(image.total({.width = 64, .height = 32}).r, 0);
  }
}

}  // namespace
}  // namespace mote::test
