#include "cli/commands.hpp"
#include "cli/render_job.hpp"
#include "command/messages.hpp"
#include "common/files.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "export/fingerprint.hpp"
#include "export/frame_renderer.hpp"
#include "export/video.hpp"

namespace mote::app {
namespace {

std::unique_ptr<Sink> sink_for(const Request& request, const RenderJob& job) {
  const std::string first = job.names.name_of(job.range.first);
  const Size size = request.play.size_in_pixels();
  if (job.is_video) return video_sink({first, size, job.schedule.fps, request.play.transparent});
  AtomicFile::check(first);
  if (request.sheet) return sheet_sink(first, *request.sheet, size, job.kind, request.play.transparent);
  return files_sink([names = job.names](std::uint64_t frame) { return names.name_of(frame); }, size);
}

}  // namespace

void render(const Request& request) {
  const RenderJob job = render_job(request);
  EffectFile file = request.reads_stdin ? EffectFile::with_text(request.effects.front(), read_stdin(max_text_bytes))
                                        : EffectFile::open(request.effects.front());
  file.has_scenery = !request.no_scenery;
  Fingerprint fingerprint(request.play, job.schedule);
  fingerprint.add_input(file.text);
  if (request.no_scenery) fingerprint.add_input("no scenery");
  file.on_read = [&](const std::string& /*path*/, std::string_view bytes) {
    fingerprint.add_input(bytes);
    return Result<>();
  };
  file.forbid_overwriting_inputs(job.names.names_to_check(job.range));
  Gpu gpu(request.adapter);
  FrameRenderer renderer(gpu, file, request.play, job.schedule, job.kind);
  const std::unique_ptr<Sink> sink = sink_for(request, job);
  warn_if_software(gpu);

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
    const FrameRenderer::FrameCallback on_frame = [&](Frame frame) {
      frame.fingerprint = fingerprint.of_frame(frame.number);
      sink->write(std::move(frame));
      progress.show(static_cast<double>(++done) / static_cast<double>(std::max(wanted, done)));
      if (!request.json) return;
      print_stdout("{{\"done\":{},\"frames\":{}}}\n", done, wanted);
      std::fflush(stdout);
    };
    for (std::uint64_t frame = job.range.first; frame < job.range.end; ++frame) {
      if (is_wanted(frame)) renderer.render(frame, on_frame);
    }
    renderer.finish(on_frame);
    sink->finish();
  }
  const std::vector<EmitterCounts> counts = renderer.counts();
  warn_about_drops(renderer.player().info(), counts);
  warn_about_drops(renderer.player().draw_stats());
  // With motion blur, the counts are only those of the instant at which the shutter closes.
  const bool may_be_blurred = job.schedule.blur_samples > 1 && std::ranges::any_of(counts, &EmitterCounts::spawned);
  if (job.is_still && !may_be_blurred && !renderer.player().may_show(counts))
    warn_no_particles(renderer.player().info(), counts, request.time);
}

}  // namespace mote::app
