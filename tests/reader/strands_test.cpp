#include "support.hpp"

namespace mote::test {
namespace {

TEST(Strands, ACapacityHasRoomForEveryNode) {
  EXPECT_EQ(emitter_of("update = [{ type = 'beam' }]").capacity, 65U);
  EXPECT_EQ(emitter_of("bursts = [{ count = 3 }]\nupdate = [{ type = 'beam', nodes = 9 }]").capacity, 27U);
  EXPECT_EQ(emitter_of("capacity = 4\nupdate = [{ type = 'beam', nodes = 9 }]").capacity, 36U);
}

TEST(Strands, MistakesAreLocated) {
  expect_emitter_problem("update = [{ type = 'beam', nodes = §{ min = 2, max = 9 } }]", "must be a constant");
  expect_emitter_problem("update = [{ type = 'beam' }, §{ type = 'beam' }]", "already");
  expect_emitter_problem("attributes.along = 1\nupdate = [§{ type = 'beam' }]", "another name");
  expect_emitter_problem("capacity = §100_000_000\nupdate = [{ type = 'beam' }]", "6500000000 particles");
  expect_problem("modules = 'm.wgsl'\n[[emitter]]", "of type u32",
                 {{"m.wgsl", "//! strand_length = §'n'\nfn m(p: Particle, n: f32) -> Particle { return p; }"}});
  expect_problem("modules = 'm.wgsl'\n[[emitter]]", "can place strands",
                 {{"m.wgsl", "//! strand_length = §'n'\nfn m(p: Particle, n: u32) -> Force { return Force(); }"}});
}

}  // namespace
}  // namespace mote::test
