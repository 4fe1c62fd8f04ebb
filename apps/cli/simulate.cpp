#include <fmt/ranges.h>

#include <bit>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/commands.hpp"
#include "command/messages.hpp"
#include "common/files.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "common/offline_player.hpp"

namespace mote::app {
namespace {

std::span<const float> row_of(const Particles& particles, std::size_t row) {
  return std::span(particles.values).subspan(row * particles.columns.size(), particles.columns.size());
}

void write_csv(AtomicFile& out, const Particles& particles) {
  out.write(fmt::format("id,{}\n", fmt::join(particles.columns, ",")));
  for (std::size_t row = 0; row < particles.ids.size(); ++row) {
    out.write(fmt::format("{},{}\n", particles.ids[row], fmt::join(row_of(particles, row), ",")));
  }
}

void write_ply(AtomicFile& out, const Particles& particles) {
  out.write(fmt::format(
      "ply\nformat binary_{}_endian 1.0\nelement vertex {}\nproperty float {}\nproperty uint id\nend_header\n",
      std::endian::native == std::endian::little ? "little" : "big", particles.ids.size(),
      fmt::join(particles.columns, "\nproperty float ")));
  for (std::size_t row = 0; row < particles.ids.size(); ++row) {
    const std::span<const float> values = row_of(particles, row);
    out.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    out.write({reinterpret_cast<const char*>(&particles.ids[row]), sizeof(std::uint32_t)});
  }
}

std::size_t find_emitter(const EffectInfo& effect, const std::optional<std::string>& wanted) {
  if (!wanted) return 0;
  if (std::ranges::count(effect.disabled_emitters, *wanted) > 0)
    fail<UsageError>("--emitter: '{}' is disabled", *wanted);
  std::vector<std::string> names;
  for (const EmitterInfo& emitter : effect.emitters) {
    if (emitter.name == *wanted) return names.size();
    names.push_back(emitter.name);
  }
  fail<UsageError>("--emitter: there is no '{}'; the emitters are {}", *wanted, fmt::join(names, ", "));
}

}  // namespace

void simulate(const Request& request) {
  const std::string extension = extension_of(request.output.value_or(""));
  if (request.output && extension != ".csv" && extension != ".ply")
    fail<UsageError>("-o {}: the name must end in .csv or .ply", *request.output);

  EffectFile file = EffectFile::open(request.effects.front());
  if (request.output) file.forbid_overwriting_inputs({*request.output});
  Gpu gpu(request.adapter);
  OfflinePlayer player(gpu, file, request.play);
  const std::size_t emitter = find_emitter(player.info(), request.emitter);
  if (request.output) AtomicFile::check(*request.output);
  warn_if_software(gpu);

  const double end = last_step_end(player.info(), request.time);
  {
    Progress progress;
    player.advance_to(0);
    for (std::uint64_t frame = 0; static_cast<double>(frame) / request.fps < end; ++frame) {
      const double time = std::min(static_cast<double>(frame + 1) / request.fps, end);
      player.advance_to(time);
      progress.show(time / end);
    }
  }
  if (request.output) {
    const Particles particles = player.particles(emitter);
    AtomicFile out(*request.output);
    (extension == ".csv" ? write_csv : write_ply)(out, particles);
    check_interrupt();
    out.commit();
  }

  const std::vector<EmitterCounts> counts = player.counts();
  warn_about_drops(player.info(), counts);
  nlohmann::ordered_json report{{"time", end}, {"emitters", nlohmann::json::array()}};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    report["emitters"].push_back({{"name", player.info().emitters[i].name},
                                  {"alive", counts[i].alive},
                                  {"spawned", counts[i].spawned},
                                  {"dropped", counts[i].overflowed + counts[i].invalid}});
  }
  print_stdout("{}\n", report.dump());
}

}  // namespace mote::app
