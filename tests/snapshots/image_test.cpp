// Every shipped effect looks as its reference images do.
//
// images/times.json gives each effect two times. The first is early, since the browser must reach it too
// (web/test/shipped.test.js). By the second, all of the effect is on show.
#include <nlohmann/json.hpp>

#include "color_difference.hpp"
#include "common/error.hpp"
#include "common/png.hpp"
#include "snapshot.hpp"

namespace mote::test {
namespace {

// Both are far below what an eye would notice: the mean catches a faint change all over, and the maximum a local one.
constexpr ColorDifference image_tolerance{.mean = 0.02, .max = 1.5};

::testing::AssertionResult looks_like(const Image& actual, const Image& expected) {
  const auto [mean, max] = color_difference(actual, expected);
  const bool is_alike = mean <= image_tolerance.mean && max <= image_tolerance.max;
  return ::testing::AssertionResult(is_alike)
         << fmt::format("ΔE has a mean of {:.4f} and a maximum of {:.2f}", mean, max);
}

class Images : public Snapshot {
protected:
  /// In one run, so that shaders are compiled and the warm-up is simulated once.
  [[nodiscard]] std::array<Image, 2> render(const std::string& effect) const {
    const auto times = nlohmann::json::parse(read(source("images/times.json").string()));
    if (!times.contains(effect)) throw std::runtime_error("add " + effect + " to tests/snapshots/images/times.json");
    const auto [first, second] = times.at(effect).get<std::array<double, 2>>();
    mote(fmt::format("render {} -o %d.png --size 160x90 --start {} --fps {} --duration {}", effect, first,
                     1 / (second - first), 2 * (second - first)));
    return {picture("0.png"), picture("1.png")};
  }
};

TEST_P(Images, MatchTheReferences) {
  const std::string& effect = GetParam();
  const std::array<Image, 2> frames = render(effect);
  ASSERT_FALSE(looks_like(frames[0], frames[1])) << "nothing moves, so the references may show only solids";

  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const std::string name = fmt::format("{}.{}.png", effect, frame);
    // Encoded again to drop the fingerprint, which would change every file with each version.
    const std::string png = app::encode_png(frames.at(frame));
    const Image expected = app::unwrap(app::decode_png(reference("images/" + name, png)));
    if (!is_on_lavapipe()) GTEST_SKIP() << "it renders, but other adapters rasterise and round differently";
    const ::testing::AssertionResult result = looks_like(frames.at(frame), expected);
    const std::string kept = fmt::format("{}/{}", MOTE_FAILED_SNAPSHOTS, name);
    if (!result) write(kept, png);
    EXPECT_TRUE(result) << "compare " << kept << " with " << source("images/" + name).string();
  }
}

INSTANTIATE_TEST_SUITE_P(Shipped, Images, ::testing::ValuesIn(effects_in(MOTE_EFFECTS)), test_name);

using ImageComparison = CommandLine;

TEST_F(ImageComparison, CatchesExposureAMissingDrawAndAnotherSeed) {
  const auto scene = [&](int seed, double exposure, const std::string& more_draws) {
    write("scene.toml", fmt::format("seed = {}\nview.exposure = {}\n[[emitter]]\nbursts = [{{ count = 200 }}]\n"
                                    "spawn = [{{ type = 'sphere', radius = 2 }}]\n"
                                    "draw = [{{ size = 0.3, color = [0.3, 0.1, 0.02] }}, {}]",
                                    seed, exposure, more_draws));
    mote("render scene.toml -o scene.png --size 160x90 --time 0");
    return picture("scene.png");
  };
  const std::string faint_draw = "{ size = 0.05, color = 0.05 }";
  const Image original = scene(1, 1, faint_draw);
  EXPECT_TRUE(looks_like(scene(1, 1.0001, faint_draw), original));
  EXPECT_FALSE(looks_like(scene(1, 1.02, faint_draw), original));
  EXPECT_FALSE(looks_like(scene(1, 1, ""), original));
  EXPECT_FALSE(looks_like(scene(2, 1, faint_draw), original));
}

}  // namespace
}  // namespace mote::test
