#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "bench/baselines.hpp"
#include "bench/measure.hpp"
#include "bench/scenes.hpp"
#include "cli/commands.hpp"
#include "command/messages.hpp"
#include "common/log.hpp"

namespace mote::app {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::uint32_t count_on_gpu = 10'000'000;
constexpr std::uint32_t count_on_cpu = 100'000;

Json to_json(const Timings& timings) {
  Json json{{"frame_ms", timings.milliseconds}, {"passes_ms", Json::object()}};
  for (const Timings::Pass& pass : timings.passes) json["passes_ms"][pass.name] = pass.milliseconds;
  return json;
}

struct Row {
  std::string name;
  bench::Measurement mote;
  Timings copy;
  std::optional<Timings> textbook;

  [[nodiscard]] double per_particle(std::uint64_t bytes) const {
    return static_cast<double>(bytes) / static_cast<double>(std::max<std::uint64_t>(mote.alive, 1));
  }
};

Row measure(Gpu& gpu, const std::string& name, const bench::Config& config) {
  Row row{.name = name, .mote = bench::measure(gpu, config)};
  if (row.mote.dropped > 0) print_stderr("mote: {} dropped {} particles\n", name, row.mote.dropped);
  warn_about_drops(row.mote.draw_stats);
  row.copy = bench::time_copy(gpu, row.mote.state_bytes);
  return row;
}

std::vector<bench::Scene> chosen_scenes(const Request& request, bool on_cpu) {
  std::vector<bench::Scene> scenes =
      bench::standard_scenes(request.count.value_or(on_cpu ? count_on_cpu : count_on_gpu));
  std::vector<std::string> names;
  std::ranges::transform(scenes, std::back_inserter(names), &bench::Scene::name);
  for (const std::string& wanted : request.scenes) {
    if (std::ranges::count(names, wanted) == 0)
      fail<UsageError>("--scene: there is no '{}'; the scenes are {}", wanted, fmt::join(names, ", "));
  }
  if (!request.scenes.empty())
    std::erase_if(scenes, [&](const auto& scene) { return std::ranges::count(request.scenes, scene.name) == 0; });
  return scenes;
}

void print_frame(std::string_view who, const Timings& timings) {
  print_stdout("  {:<9}{:9.3f} ms ", who, timings.milliseconds);
  for (const Timings::Pass& pass : timings.passes) print_stdout("  {} {:.3f}", pass.name, pass.milliseconds);
  print_stdout("\n");
}

void print(const Row& row) {
  const bench::Measurement& m = row.mote;
  print_stdout("\n{}: {} alive, {:.1f} bytes a particle of state, {:.1f} with drawing\n", row.name, m.alive,
               row.per_particle(m.memory.particle_state), row.per_particle(m.memory.total));
  print_frame("mote", m.frame);
  print_frame("in a host", m.host_frame);
  if (row.textbook) print_frame("textbook", *row.textbook);
  print_stdout("  {:<9}{:9.3f} ms   simulating alone takes {:.3f} ms, {:.2f} times as long\n", "copy",
               row.copy.milliseconds, m.step_milliseconds, m.step_milliseconds / row.copy.milliseconds);
  print_stdout("  {:<9}{:9.3f} ms   in a host {:.3f} ms; loading and the first frame took {:.0f} ms\n", "on CPU",
               m.cpu_milliseconds, m.host_cpu_milliseconds, m.start_milliseconds);
}

Json to_json(const Row& row) {
  const bench::Measurement& m = row.mote;
  return {{"name", row.name},
          {"alive", m.alive},
          {"state_bytes_per_particle", row.per_particle(m.memory.particle_state)},
          {"total_bytes_per_particle", row.per_particle(m.memory.total)},
          {"mote", to_json(m.frame)},
          {"host", to_json(m.host_frame)},
          {"step_ms", m.step_milliseconds},
          {"cpu_ms", m.cpu_milliseconds},
          {"host_cpu_ms", m.host_cpu_milliseconds},
          {"start_ms", m.start_milliseconds},
          {"copy_ms", row.copy.milliseconds},
          {"textbook", row.textbook ? to_json(*row.textbook) : Json()}};
}

}  // namespace

void bench(const Request& request) {
  std::vector<EffectFile> files;
  std::ranges::transform(request.effects, std::back_inserter(files), EffectFile::open);
  Gpu gpu(request.adapter);
  const std::vector<bench::Scene> scenes = chosen_scenes(request, gpu.adapter().is_software());
  warn_if_software(gpu);
  const auto [width, height] = request.play.size;
  Json report{{"adapter", gpu.adapter().name}, {"driver", gpu.adapter().driver}, {"size", {width, height}}};
  if (!request.json) {
    print_stdout("{} ({}), {}x{}: GPU time of the median frame\n", gpu.adapter().name, gpu.adapter().driver, width,
                 height);
  }
  const auto add = [&](const Row& row) {
    report["scenes"].push_back(to_json(row));
    if (!request.json) print(row);
    std::fflush(stdout);
  };

  for (std::size_t i = 0; i < files.size(); ++i)
    add(measure(gpu, request.effects[i], {files[i], request.play, request.time, 1 / request.fps}));
  for (const bench::Scene& scene : files.empty() ? std::span(scenes) : std::span<const bench::Scene>()) {
    try {
      Row row = measure(gpu, scene.name,
                        {scene.effect(), request.play, scene.warm_up_seconds, 1 / request.fps, true, scene.instances,
                         scene.out_of_view});
      if (scene.has_textbook) row.textbook = bench::time_textbook(gpu, scene, request.play.size);
      add(row);
    } catch (const Error& error) {
      // Not every GPU has room for the largest scenes.
      if (scene.count <= scenes.front().count) throw;
      print_stderr("mote: {} is left out:\n{}", scene.name, error.what());
    }
  }
  if (request.json) print_stdout("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace mote::app
