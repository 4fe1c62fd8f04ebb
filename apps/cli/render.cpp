#include "cli/commands.hpp"
#include "cli/render_job.hpp"
#include "command/messages.hpp"
#include "common/files.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "export/fingerprint.hpp"
#include "export/shooter.hpp"
#include "export/video.hpp"

namespace mote::app {
namespace {

std::unique_ptr<Sink> sink_for(const Request& request, const RenderJob& job) {
  const std::string first = job.names.name_of(job.range.first);
  const Size size = request.play.size_in_pixels();
  if (job.is_video) return video_sink({first, size, job.reel.fps, request.play.transparent});
  Output::check(first);
  if (request.sheet) return sheet_sink(first, *request.sheet, size, job.kind, request.play.transparent);
  return files_sink([names = job.names](std::uint64_t frame) { return names.name_of(frame); }, size);
}

}  // namespace

void render(const Request& request) {
  const RenderJob job = render_job(request);
  EffectFile file = EffectFile::open(request.effects.front());
  Fingerprint of_inputs(request.play, job.reel);
  of_inputs.add_input(file.text);
  file.on_read = [&](const std::string& /*path*/, std::string_view bytes) {
    of_inputs.add_input(bytes);
    return Result<>();
  };
  file.guard_inputs_against(job.names.names_at_risk(job.range));
  Gpu gpu(request.adapter);
  Shooter shooter(gpu, file, request.play, job.reel, job.kind);
  // A copy, since a loop loads the effect again.
  const Fingerprint fingerprint = of_inputs;
  const std::unique_ptr<Sink> sink = sink_for(request, job);
  mention_software(gpu);

  const auto is_wanted = [&](std::uint64_t frame) {
    check_interrupt();
    return !request.resume || !is_complete_frame(job.names.name_of(frame), job.kind, fingerprint.of_frame(frame));
  };
  std::uint64_t wanted = job.range.end - job.range.first;
  for (std::uint64_t frame = job.range.first; request.resume && frame < job.range.end; ++frame)
    wanted -= is_wanted(frame) ? 0 : 1;
  if (const std::uint64_t kept = job.range.end - job.range.first - wanted; kept > 0)
    print_stderr("mote: keeping the {} of these frames that {} there\n", kept, kept > 1 ? "are" : "is");
  {
    Progress progress;
    std::uint64_t done = 0;
    const Shooter::Receiver pass_on = [&](Frame frame) {
      frame.fingerprint = fingerprint.of_frame(frame.number);
      sink->take(std::move(frame));
      progress.show(static_cast<double>(++done) / static_cast<double>(std::max(wanted, done)));
    };
    for (std::uint64_t frame = job.range.first; frame < job.range.end; ++frame) {
      if (is_wanted(frame)) shooter.shoot(frame, pass_on);
    }
    shooter.finish(pass_on);
    sink->finish();
  }
  const std::vector<EmitterCounts> counts = shooter.player().counts();
  mention_drops(shooter.player().info(), counts);
  // With motion blur, the counts are only those of the instant at which the shutter closes.
  const bool may_be_blurred = job.reel.blur > 1 && std::ranges::any_of(counts, &EmitterCounts::spawned);
  if (job.is_still && !may_be_blurred && !shooter.player().may_show(counts)) mention_emptiness(counts, request.time);
}

}  // namespace mote::app
