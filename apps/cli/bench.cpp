#include <nlohmann/json.hpp>

#include "bench/baselines.hpp"
#include "bench/scenes.hpp"
#include "cli/commands.hpp"
#include "command/messages.hpp"

namespace mote::app {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::uint32_t count_on_gpu = 10'000'000;
constexpr std::uint32_t count_on_cpu = 100'000;

double time_of(const Timings& timings, std::string_view name) {
  const auto pass = std::ranges::find(timings.passes, name, &Timings::Pass::name);
  return pass == timings.passes.end() ? 0 : pass->milliseconds;
}

Json to_json(const Timings& timings) {
  Json json{{"frame_ms", timings.milliseconds}, {"passes_ms", Json::object()}};
  for (const Timings::Pass& pass : timings.passes) json["passes_ms"][pass.name] = pass.milliseconds;
  return json;
}

struct Measurement {
  std::string name;
  std::uint64_t alive = 0;
  std::uint64_t state_bytes = 0;  ///< Of the living, once.
  MemoryUse memory;
  Timings frame;
  Timings copy;
  std::optional<Timings> textbook;

  [[nodiscard]] double per_particle(std::uint64_t bytes) const {
    return static_cast<double>(bytes) / static_cast<double>(std::max<std::uint64_t>(alive, 1));
  }
};

Measurement measure(Gpu& gpu, const std::string& name, const EffectFile& file, const Request& request, double warm_up) {
  Measurement result{.name = name};
  const Picture picture(gpu, request.play.size);
  {
    PlayOptions options = request.play;
    options.timed = true;
    Player player(gpu, file, options);
    player.advance_to(warm_up);
    result.frame = bench::median_frame(gpu, [&] { return player.play_timed_frame(1 / request.fps, picture); });
    result.memory = player.memory();
    const std::vector<EmitterCounts> counts = player.counts();
    mention_drops(player.info(), counts);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      result.alive += counts[i].alive;
      result.state_bytes += counts[i].alive * player.info().emitters[i].state_bytes;
    }
  }
  result.copy = bench::time_copy(gpu, result.state_bytes);
  return result;
}

void print_frame(std::string_view who, const Timings& timings) {
  fmt::print("  {:<9}{:9.3f} ms ", who, timings.milliseconds);
  for (const Timings::Pass& pass : timings.passes) fmt::print("  {} {:.3f}", pass.name, pass.milliseconds);
  fmt::print("\n");
}

void print(const Measurement& m) {
  fmt::print("\n{}: {} alive, {:.1f} bytes a particle of state, {:.1f} with drawing\n", m.name, m.alive,
             m.per_particle(m.memory.particle_state), m.per_particle(m.memory.total));
  print_frame("mote", m.frame);
  if (m.textbook) print_frame("textbook", *m.textbook);
  fmt::print("  {:<9}{:9.3f} ms   simulating takes {:.2f} times as long\n", "copy", m.copy.milliseconds,
             time_of(m.frame, "simulate") / m.copy.milliseconds);
}

Json to_json(const Measurement& m) {
  return {{"name", m.name},
          {"alive", m.alive},
          {"state_bytes_per_particle", m.per_particle(m.memory.particle_state)},
          {"total_bytes_per_particle", m.per_particle(m.memory.total)},
          {"mote", to_json(m.frame)},
          {"copy_ms", m.copy.milliseconds},
          {"textbook", m.textbook ? to_json(*m.textbook) : Json()}};
}

}  // namespace

void bench(const Request& request) {
  std::vector<EffectFile> files;
  std::ranges::transform(request.effects, std::back_inserter(files), EffectFile::open);
  Gpu gpu(request.adapter);
  mention_software(gpu);
  const auto [width, height] = request.play.size;
  Json report{{"adapter", gpu.adapter().name}, {"driver", gpu.adapter().driver}, {"size", {width, height}}};
  if (!request.json) {
    fmt::print("{} ({}), {}x{}: GPU time of the median frame\n", gpu.adapter().name, gpu.adapter().driver, width,
               height);
  }
  const auto add = [&](const Measurement& measurement) {
    report["scenes"].push_back(to_json(measurement));
    if (!request.json) print(measurement);
  };

  for (std::size_t i = 0; i < files.size(); ++i) add(measure(gpu, request.effects[i], files[i], request, request.time));
  if (files.empty()) {
    for (const bench::Scene& scene :
         bench::standard_scenes(request.count.value_or(gpu.adapter().is_software() ? count_on_cpu : count_on_gpu))) {
      Measurement measurement =
          measure(gpu, scene.name, {.name = scene.name, .text = scene.effect_text()}, request, bench::settling_seconds);
      measurement.textbook = bench::time_textbook(gpu, scene, request.play.size);
      add(measurement);
    }
  }
  if (request.json) fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace mote::app
