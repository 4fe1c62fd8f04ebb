#include "support/host.hpp"

#include <algorithm>

namespace mote::test {
namespace {

std::string emitter(std::string_view births, std::string_view keys, std::string_view draw) {
  return fmt::format("\n[[emitter]]\n{}\n{}\n{}\n{}\n", births, keys, draw.empty() ? "draw = []" : "[emitter.draw]",
                     draw);
}

template <class File>
auto reader_of(const std::map<std::string, File>& files) {
  return [&files](const std::string& path) -> Result<File> {
    if (!files.contains(path)) return Diagnostics{{.message = "there is no such file"}};
    return files.at(path);
  };
}

}  // namespace

std::string burst(std::uint32_t count, std::string_view keys, std::string_view draw) {
  return emitter(fmt::format("bursts = [{{ time = 0, count = {} }}]", count), keys, draw);
}

std::string stream(std::string_view rate, std::string_view keys, std::string_view draw) {
  return emitter(fmt::format("rate = {}", rate), keys, draw);
}

Mat4 translation(double x, double y, double z) {
  Mat4 matrix = identity;
  matrix[12] = static_cast<float>(x);
  matrix[13] = static_cast<float>(y);
  matrix[14] = static_cast<float>(z);
  return matrix;
}

testing::AssertionResult mentions(const Diagnostics& problems, std::string_view words) {
  if (problems.empty()) return testing::AssertionFailure() << "it was accepted";
  return testing::AssertionResult(problems.front().message.find(words) != std::string::npos) << to_string(problems);
}

Host::Host(app::Gpu& device, const EngineDesc& desc) : gpu(device), engine(unwrap(Engine::create(desc))) {}

EffectSource Host::source(std::string_view text) const {
  EffectSource made{.text = text, .name = "test.toml", .read_text = reader_of(texts), .read_image = reader_of(images)};
  if (!models.empty()) made.read_model = [this](const std::string& path, ModelUse) { return reader_of(models)(path); };
  made.render_text = [this](const std::string& words, const std::string& font) {
    return reader_of(rendered_texts)(font + words);
  };
  return made;
}

Result<EffectId> Host::try_load(std::string_view text) { return engine.load(source(text)); }

Result<> Host::try_reload(EffectId effect, std::string_view text) { return engine.reload(effect, source(text)); }

InstanceId Host::spawn(EffectId effect, const InstanceDesc& desc) {
  latest = unwrap(engine.spawn(effect, desc));
  return latest;
}

InstanceId Host::play(std::string_view text, const InstanceDesc& desc) {
  spawn(load(text), desc);
  frame(0);
  return latest;
}

void Host::set(InstanceId instance, std::string_view param, std::initializer_list<float> value) {
  unwrap(engine.set_param(instance, param, value));
}

void Host::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  gpu.submit(record);
  engine.submitted();
}

void Host::frame(double seconds) {
  submit([&](WGPUCommandEncoder encoder) { unwrap(engine.update(encoder, seconds, inputs)); });
}

void Host::run_and_wait(int frames, double seconds) {
  for (int n = 0; n < frames; ++n) {
    frame(seconds);
    gpu.finish();
  }
}

void Host::run(double seconds, double fps) {
  for (int done = 0; done / fps < seconds; ++done) frame(std::min(1 / fps, seconds - (done / fps)));
}

EmitterCounts Host::counts(InstanceId instance, std::size_t emitter) {
  Pending<std::vector<EmitterCounts>> readback;
  submit([&](WGPUCommandEncoder encoder) { readback = engine.read_counts(encoder, instance); });
  return gpu.await(readback).at(emitter);
}

ParticleSnapshot Host::particles(InstanceId instance, std::size_t emitter) {
  Pending<Particles> readback;
  submit([&](WGPUCommandEncoder encoder) { readback = engine.read_particles(encoder, instance, emitter); });
  return snapshot_of(gpu.await(readback));
}

}  // namespace mote::test
