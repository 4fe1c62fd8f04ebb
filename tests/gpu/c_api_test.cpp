// The C API. The browser's tests use all the rest of it.
#include <memory>

#include "mote/mote.h"
#include "support/host.hpp"

namespace mote::test {
namespace {

using CEngine = std::unique_ptr<MoteEngine, decltype(&mote_engine_destroy)>;

MoteFile text_file(const char* path, std::string_view text) {
  return {.path = path, .byte_count = text.size(), .bytes = reinterpret_cast<const std::uint8_t*>(text.data())};
}

TEST(CApi, AnEngineThatCouldNotBeMadeSaysWhyAndDoesNothing) {
  const MoteEngineDesc desc{};
  const CEngine engine(mote_engine_create(&desc), mote_engine_destroy);
  ASSERT_EQ(mote_outcome(engine.get())->problem_count, 1);
  EXPECT_STREQ(mote_outcome(engine.get())->problems->message, "the device is null");
  EXPECT_FALSE(mote_restart(engine.get(), 1));
}

TEST(CApi, AsksForFilesAndThenPlays) {
  app::Gpu gpu;
  const MoteEngineDesc desc{.device = gpu.device()};
  const CEngine owner(mote_engine_create(&desc), mote_engine_destroy);
  MoteEngine* engine = owner.get();
  MoteSource source{.text = text_file("in/a.toml", "modules = ['same.wgsl']\n[[emitter]]\nrate = 100")};
  EXPECT_EQ(mote_load(engine, &source), 0);
  ASSERT_EQ(mote_outcome(engine)->wanted_count, 1);
  EXPECT_STREQ(mote_outcome(engine)->wanted->path, "in/same.wgsl");

  const MoteFile module = text_file("in/same.wgsl", "fn same(p: Particle) -> Particle { return p; }");
  source.file_count = 1;
  source.files = &module;
  const MoteInstanceDesc plain{};
  const MoteInstance instance = mote_spawn(engine, mote_load(engine, &source), &plain);
  MoteReading* reading = nullptr;
  gpu.submit([&](WGPUCommandEncoder encoder) {
    const MoteInputs inputs{};
    EXPECT_TRUE(mote_update(engine, encoder, 0.2, &inputs));
    reading = mote_read_counts(engine, encoder, instance);
  });
  EXPECT_EQ(mote_answer(reading), nullptr);
  mote_submitted(engine);
  gpu.finish();
  EXPECT_EQ(mote_answer(reading)->emitters->alive, 21);
  mote_reading_destroy(reading);
}

}  // namespace
}  // namespace mote::test
