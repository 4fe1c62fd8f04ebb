// The fixture: a minimal host program, on a device with WebGPU's default limits.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "common/gpu.hpp"
#include "support/particle_snapshot.hpp"

namespace mote::test {

using app::unwrap;

/// An emitter with one burst at time 0. `keys` and `draw` are lines of TOML; without `draw` it is not drawn.
std::string burst(std::uint32_t count, std::string_view keys = "", std::string_view draw = "");

/// An emitter with a rate, which is any TOML value.
std::string stream(std::string_view rate, std::string_view keys = "", std::string_view draw = "");

Mat4 translation(double x, double y = 0, double z = 0);

/// Whether `result` failed, with a message that holds `words`.
testing::AssertionResult mentions(const Diagnostics& problems, std::string_view words);
template <class T>
testing::AssertionResult refused(const Result<T>& result, std::string_view words) {
  return mentions(result.problems(), words);
}

/// Whatever the engine refuses, and any WebGPU error, is thrown and so fails the test.
struct Host {
  explicit Host(app::Gpu& device) : Host(device, device.engine_desc()) {}
  Host(app::Gpu& device, const EngineDesc& desc);

  [[nodiscard]] EffectSource source(std::string_view text) const;
  Result<EffectId> try_load(std::string_view text);
  Result<> try_reload(EffectId effect, std::string_view text);
  EffectId load(std::string_view text) { return unwrap(try_load(text)); }
  InstanceId spawn(EffectId effect, const InstanceDesc& desc = {});

  /// Loads, spawns and takes the step at time 0.
  InstanceId play(std::string_view text, const InstanceDesc& desc = {});

  void set(std::string_view param, std::initializer_list<float> value) { set(latest, param, value); }
  void set(InstanceId instance, std::string_view param, std::initializer_list<float> value);

  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  void frame(double seconds);

  /// Frames that each wait for the GPU, so that what they read back has arrived.
  void run_and_wait(int frames, double seconds = 1.0 / 60);

  /// The last frame is cut short if need be.
  void run(double seconds, double fps = 10);

  EmitterCounts counts() { return counts(latest); }
  EmitterCounts counts(InstanceId instance, std::size_t emitter = 0);
  ParticleSnapshot particles() { return particles(latest); }
  ParticleSnapshot particles(InstanceId instance, std::size_t emitter = 0);

  app::Gpu& gpu;
  Engine engine;
  Inputs inputs;
  std::map<std::string, std::string> texts;  ///< The files that effects can name.
  std::map<std::string, Image> images;
  std::map<std::string, Model> models;              ///< If there are none, they are OBJs among the texts.
  std::map<std::string, TextImage> rendered_texts;  ///< By their font and then their text.
  InstanceId latest{};  ///< The most recently spawned instance: the default for methods that take none.
};

struct DefaultDevice {
  app::Gpu default_gpu{"", app::Gpu::Limits::webgpu_default};
};

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
struct GpuTest : testing::Test, DefaultDevice, Host {
  GpuTest() : Host(default_gpu) {}

protected:
  void TearDown() override { gpu.finish(); }
};

template <class Fixture, class Param>
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture a parameter.
struct WithParam : Fixture, testing::WithParamInterface<Param> {};

}  // namespace mote::test
