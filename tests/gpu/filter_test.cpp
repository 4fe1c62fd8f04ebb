// Engine::set_filter.
#include <cmath>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

using Filters = GpuTest;

TEST_F(Filters, BirthsOutsideTheWindowAreDroppedWithNoEventsAndTheRestKeepTheirIds) {
  spawn(load("warm_up = 1\n" + stream("1000", "lifetime = 9") +
             "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'birth' }\nlifetime = 9"));
  unwrap(engine.set_filter(latest, 0, {.births_from = 0.105, .births_until = 0.208}));
  run(0.5);
  const ParticleSnapshot kept = particles();
  ASSERT_EQ(kept.size(), 103U);
  EXPECT_EQ(kept.front().id, 1105U);
  EXPECT_EQ(counts().invalid, 0U);
  EXPECT_EQ(counts(latest, 1).spawned, 103U);
}

TEST_F(Filters, AHiddenEmitterIsSimulatedButNotDrawn) {
  play(burst(1, "position = [9.5, 9.5]", "type = 'point'") + burst(2, "position = [9.5, 9.5]", "type = 'point'"));
  unwrap(engine.set_filter(latest, 1, {.is_visible = false}));
  EXPECT_NEAR(Canvas(gpu).draw(*this, DrawMode::compute).total().r, 1, 0.01);
  EXPECT_EQ(counts(latest, 1).alive, 2U);
}

TEST_F(Filters, BadOnesAreRefused) {
  play(burst(1));
  EXPECT_TRUE(refused(engine.set_filter(latest, 1, {}), "no emitter 1"));
  EXPECT_TRUE(refused(engine.set_filter(latest, 0, {.births_from = 2, .births_until = 1}), "from 2 until 1"));
  EXPECT_TRUE(refused(engine.set_filter(latest, 0, {.births_from = std::nan("")}), "births cannot"));
}

}  // namespace
}  // namespace mote::test
