// Compiling on other threads, and the host's own textures.
#include <future>
#include <random>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Loading : GpuTest {
  static std::string square(int variant) {
    return burst(1, "lifetime = inf\nposition = [32, 32, 0]",
                 fmt::format("size = 10\nshape = 'square'\ntexture = 'white.png'\nopacity = '{}.0'", variant));
  }

  gpu::Texture host_texture(const Image& image, WGPUTextureFormat format = WGPUTextureFormat_RGBA8UnormSrgb) {
    gpu::Device& device = engine.context().device;
    gpu::Texture texture(
        device, {.name = "a host's texture", .size = image.size, .format = format, .usage = WGPUTextureUsage_CopyDst});
    texture.write(device, std::as_bytes(std::span(image.rgba)));
    return texture;
  }

  Canvas canvas{gpu};
};

TEST_F(Loading, SeveralThreadsCompileWhileFramesAreDrawn) {
  images["white.png"] = solid_image({16, 16}, {255, 255, 255, 255});
  const ViewDesc view = canvas.view(DrawMode::compute);
  const std::vector<std::string> sources{square(1), square(2), square(2), "[[emitter]]\nrate = 'oops'"};
  std::vector<std::future<Result<CompiledEffect>>> threads;
  threads.reserve(sources.size());
  for (const std::string& text : sources)
    threads.push_back(std::async(std::launch::async, [&] { return engine.compile(source(text), {&view, 1}); }));
  for (std::future<Result<CompiledEffect>>& thread : std::span(threads).first(3)) {
    while (thread.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
      frame(0.01);
      std::ignore = canvas.draw(*this, view);
    }
    spawn(unwrap(engine.load(unwrap(thread.get()))));
  }
  EXPECT_TRUE(refused(threads[3].get(), "oops"));
  frame(0);
  EXPECT_NEAR(canvas.draw(*this, view).total().r, 500, 1);
}

TEST_F(Loading, AWebGpuErrorGoesToTheThreadThatCausedIt) {
  images["white.png"] = solid_image({16, 16}, {255, 255, 255, 255});
  const ViewDesc good = canvas.view(DrawMode::raster);
  ViewDesc bad = good;
  bad.target.color = WGPUTextureFormat_RGBA8Uint;
  for (int variant = 1; variant <= 3; ++variant) {
    const std::string text = square(variant);
    auto failing = std::async(std::launch::async, [&] { return engine.compile(source(text), {&bad, 1}); });
    EXPECT_TRUE(engine.compile(source(square(variant + 10)), {&good, 1}));
    EXPECT_TRUE(refused(failing.get(), "colour format"));
  }
}

TEST_F(Loading, ACompiledVersionReloadsAndServesOnlyItsOwnEngine) {
  const EffectId effect = load(stream("100"));
  spawn(effect);
  run(0.2);
  unwrap(engine.reload(effect, unwrap(engine.compile(source(stream("100", "update = [{ type = 'gravity' }]"))))));
  run(0.1);
  EXPECT_EQ(counts().spawned, 31);
  EXPECT_LT(particles().at(0).velocity.y, -0.9);
  Host other(gpu);
  EXPECT_TRUE(refused(other.engine.load(unwrap(engine.compile(source(stream("1"))))), "another engine"));
}

TEST_F(Loading, AHostsTextureLooksAsTheSameImageDoesAtEveryMipLevel) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  Image image{{50, 22}, std::vector<std::uint8_t>(std::size_t{50} * 22 * 4)};
  for (std::uint8_t& byte : image.rgba) byte = static_cast<std::uint8_t>(random());
  const gpu::Texture texture = host_texture(image);
  for (const char* draw : {"frames = [3, 2]\nframe = 'f32(p.id)'", "blend = 'opaque'", "type = 'ribbon'"}) {
    std::vector<HdrImage> seen;
    for (const Image& file : {image, Image{image.size, {}, texture.view()}}) {
      images["a.png"] = file;
      const EffectId effect =
          load(burst(6, "position = 'vec3f(6.0 + 10.0 * f32(p.id), 32, 0)'",
                     fmt::format("size = '2.0 + 5.0 * f32(p.id)'\nshape = 'square'\ntexture = 'a.png'\n{}", draw)));
      spawn(effect);
      frame(0);
      seen.push_back(canvas.draw(*this, DrawMode::compute));
      engine.unload(effect);
    }
    EXPECT_GT(seen[0].total().r, 20) << draw;
    EXPECT_GT(psnr(seen[0], seen[1]), 45) << draw;
  }
}

TEST_F(Loading, AHostsTextureIsCopiedAgainOnRequest) {
  const gpu::Texture texture = host_texture(solid_image({8, 8}, {255, 0, 0, 255}));
  images["white.png"] = {texture.size(), {}, texture.view()};
  play(square(1));
  EXPECT_TRUE(near_f16(canvas.draw(*this, DrawMode::compute).at(32, 32), {1, 0, 0}));
  texture.write(engine.context().device,
                std::as_bytes(std::span<const std::uint8_t>(solid_image({8, 8}, {0, 255, 0, 255}).rgba)));
  submit([&](WGPUCommandEncoder encoder) {
    unwrap(engine.refresh_texture(encoder, texture.view()));
    EXPECT_TRUE(refused(engine.refresh_texture(encoder, canvas.stage_frame().target), "no effect has"));
  });
  EXPECT_TRUE(near_f16(canvas.draw(*this, DrawMode::compute).at(32, 32), {0, 1, 0}));
}

TEST_F(Loading, ALoadCopiesAHostsTextureForEveryDrawThatHasIt) {
  const gpu::Texture texture = host_texture(solid_image({8, 8}, {255, 0, 0, 255}));
  images["white.png"] = {texture.size(), {}, texture.view()};
  play(square(1));
  std::ignore = canvas.draw(*this, DrawMode::compute);
  texture.write(engine.context().device,
                std::as_bytes(std::span<const std::uint8_t>(solid_image({8, 8}, {0, 255, 0, 255}).rgba)));
  load(square(2));
  EXPECT_TRUE(near_f16(canvas.draw(*this, DrawMode::compute).at(32, 32), {0, 1, 0}));
}

TEST_F(Loading, AHostsTextureThatCannotBeUsedIsRefused) {
  const gpu::Texture integers = host_texture(solid_image({8, 8}, {1, 1, 1, 1}), WGPUTextureFormat_RGBA8Uint);
  images["white.png"] = {integers.size(), {}, integers.view()};
  EXPECT_TRUE(refused(try_load(square(1)), "a host's texture must be"));
  EXPECT_TRUE(refused(try_load(burst(1, "spawn = [{ type = 'image', file = 'white.png' }]")), "only a draw can use"));
}

TEST_F(Loading, TenEffectsWithOneImageHoldOneCopy) {
  images["white.png"] = solid_image({512, 512}, {255, 255, 255, 255});
  play(square(1));
  std::ignore = canvas.draw(*this, DrawMode::compute);
  const std::uint64_t one = engine.memory().total;
  for (int n = 1; n < 10; ++n) play(square(1));
  EXPECT_NEAR(canvas.draw(*this, DrawMode::compute).total().r, 1000, 2);
  EXPECT_LT(engine.memory().total - one, 512 * 512 * 4);
}

}  // namespace
}  // namespace mote::test
