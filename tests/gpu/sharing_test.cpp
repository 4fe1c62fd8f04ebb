// Small emitters, which take one dispatch, and those that differ only in numbers, which share it.
#include <random>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Sharing : GpuTest {
  /// Those with the same `more` can share a pool, if their capacities are close.
  static std::string fountain(int variant, int capacity, std::string_view more = "") {
    return fmt::format("params.lift = {}", variant) +
           stream(std::to_string(300 + (37 * variant)),
                  fmt::format(
                      "name = 'jet{0}'\ncapacity = {1}\nlifetime = {{ min = 0.1, max = 0.{2} }}\n"
                      "velocity = 'vec3f(0, params.lift, 0)'\nspawn = [{{ type = 'radial_velocity', speed = {0} }}]\n"
                      "update = [{{ type = 'gravity' }}, {3}]",
                      variant, capacity, 3 + (variant % 6), more),
                  "size = 2");
  }
};

TEST_F(Sharing, ASmallEmitterStepsAsALargeOneDoes) {
  const auto text = [](int capacity) {
    return stream(
        "5000",
        fmt::format("capacity = {}\nlifetime = {{ min = 0.1, max = 1 }}\nbursts = [{{ time = 0.3, count = 700 }}]\n"
                    "spawn = [{{ type = 'radial_velocity' }}]\nupdate = [{{ type = 'gravity' }}]",
                    capacity));
  };
  const InstanceId small = play(text(4096));
  const InstanceId large = play(text(4097));
  run(1.2);
  const ParticleSnapshot expected = particles(large);
  const ParticleSnapshot seen = particles(small);
  ASSERT_GT(expected.size(), 2000);
  ASSERT_EQ(seen.size(), expected.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    ASSERT_EQ(seen[i].id, expected[i].id);
    ASSERT_TRUE(near(seen[i].position, expected[i].position, 1e-5));
  }
}

/// Each instance is followed by one of an engine that has nothing else loaded.
TEST_F(Sharing, NoEffectIsDisturbedByWhatHappensToTheOthers) {
  struct Pair {
    std::unique_ptr<Host> alone;
    EffectId lone_effect{};
    EffectId effect{};
    std::vector<std::pair<InstanceId, InstanceId>> instances;
  };
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  const auto below = [&](std::size_t end) { return static_cast<int>(random() % end); };
  const std::array capacities{150, 200, 700};
  std::array<Pair, 3> pairs;
  for (Pair& pair : pairs) {
    const std::string text = fountain(1, 200);
    pair.alone = std::make_unique<Host>(gpu);
    pair.lone_effect = pair.alone->load(text);
    pair.effect = load(text);
  }
  for (int turn = 0; turn < 60; ++turn) {
    Pair& pair = pairs.at(below(pairs.size()));
    const int action = pair.instances.empty() ? 0 : below(5);
    if (action <= 1) {
      pair.instances.emplace_back(spawn(pair.effect), pair.alone->spawn(pair.lone_effect));
    } else if (action == 2) {
      const auto gone = pair.instances.begin() + below(pair.instances.size());
      engine.destroy(gone->first);
      pair.alone->engine.destroy(gone->second);
      pair.instances.erase(gone);
    } else if (action == 3) {
      const double speed = 0.5 * below(5);
      unwrap(engine.set_speed(pair.instances[0].first, speed));
      unwrap(pair.alone->engine.set_speed(pair.instances[0].second, speed));
    } else {
      const std::string text =
          fountain(1, capacities.at(below(capacities.size()))) + fmt::format("opacity = 0.{}", turn + 1);
      unwrap(try_reload(pair.effect, text));
      unwrap(pair.alone->try_reload(pair.lone_effect, text));
    }
    frame(0.03);
    for (const Pair& each : pairs) each.alone->frame(0.03);
  }
  for (const Pair& pair : pairs) {
    for (const auto& [shared, lone] : pair.instances)
      EXPECT_TRUE(same_bits(particles(shared), pair.alone->particles(lone)));
  }
}

TEST_F(Sharing, EachMemberHasItsOwnNumbersParamsAndSeeds) {
  std::vector<InstanceId> shared;
  for (int variant = 1; variant <= 70; ++variant) shared.push_back(spawn(load(fountain(variant, 400))));
  run(0.3);
  for (const int variant : {1, 2, 64, 70}) {
    Host alone(gpu);
    alone.spawn(alone.load(fountain(variant, 400)));
    alone.run(0.3);
    EXPECT_TRUE(same_bits(particles(shared.at(variant - 1)), alone.particles())) << variant;
  }
}

TEST_F(Sharing, ParticlesSurviveAMoveToOtherCodeAndToALargePool) {
  const InstanceId neighbour = play(fountain(1, 400));
  const EffectId effect = load(fountain(2, 400));
  spawn(effect);
  run(0.3);
  const ParticleSnapshot before = particles();
  const ParticleSnapshot others = particles(neighbour);
  for (const std::string& text : {fountain(2, 400, "{ type = 'drag' }"), fountain(2, 100'000), fountain(2, 400)}) {
    unwrap(try_reload(effect, text));
    EXPECT_TRUE(same_bits(particles(), before));
  }
  EXPECT_TRUE(same_bits(particles(neighbour), others));
}

using SharedDraws = EveryMode;

TEST_P(SharedDraws, KeepTheirOwnOrderAndTextures) {
  images["red.png"] = solid_image({4, 4}, {255, 0, 0, 255});
  images["green.png"] = solid_image({4, 4}, {0, 255, 0, 255});
  images["blue.png"] = solid_image({4, 4}, {0, 0, 255, 255});
  const auto layer = [&](std::string_view image, int order, std::string_view keys = "") {
    return load(
        burst(1, fmt::format("position = [32, 32, 0]\n{}", keys),
              fmt::format("size = 20\nshape = 'square'\nblend = 'alpha'\nopacity = 0.5\ntexture = '{}.png'\norder = {}",
                          image, order)));
  };
  // The green one cannot share, and goes between two that do. They are spawned in another order than they are loaded.
  const std::array effects{layer("blue", 1), layer("red", 0), layer("green", 0, "update = [{ type = 'drag' }]"),
                           layer("red", 0)};
  for (const std::size_t index : {3U, 0U, 2U, 1U}) spawn(effects.at(index));
  frame(0);
  EXPECT_TRUE(near_f16(draw().at(32, 32), {0.25 + 0.0625, 0.125, 0.5}));
}

INSTANTIATE_TEST_SUITE_P(Mode, SharedDraws, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
