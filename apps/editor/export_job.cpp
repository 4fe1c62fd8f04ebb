#include "editor/export_job.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace mote::editor {
namespace {

constexpr int motion_blur_samples = 16;

std::vector<std::string> render_command(const std::filesystem::path& program, const std::string& effect,
                                        std::vector<std::string> flags) {
  flags.insert(flags.begin(), {program.string(), "render", effect, "--stdin", "--json"});
  return flags;
}

}  // namespace

std::vector<std::string> render_flags(const ExportSettings& settings) {
  using enum ExportSettings::Kind;
  std::vector<std::string> flags{"--output=" + settings.path,
                                 fmt::format("--size={}x{}", settings.size.width, settings.size.height),
                                 fmt::format("--scale={}", settings.scale),
                                 fmt::format("--{}={}", settings.kind == still ? "time" : "start", settings.start)};
  if (settings.kind != still) flags.push_back(fmt::format("--duration={}", settings.duration));
  if (settings.kind == video) flags.push_back(fmt::format("--fps={}", settings.frames_per_second));
  if (settings.kind == flipbook)
    flags.push_back(fmt::format("--sheet={}x{}", settings.cells.width, settings.cells.height));
  if (settings.kind != still && settings.loops) flags.emplace_back("--loop");
  if (settings.has_motion_blur) flags.push_back(fmt::format("--motion-blur={}", motion_blur_samples));
  if (settings.is_transparent) flags.emplace_back("--transparent");
  if (!settings.has_scenery) flags.emplace_back("--no-scenery");
  return flags;
}

ExportJob::ExportJob(const std::filesystem::path& program, const std::string& effect, const std::string& text,
                     std::vector<std::string> flags)
    : process_(render_command(program, effect, std::move(flags)), app::Process::Stop::interrupt) {
  process_.write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  process_.close_input();
}

void ExportJob::read_line(const std::string& line) {
  if (const auto progress = nlohmann::json::parse(line, nullptr, false); progress.is_object()) {
    frames_done_ = progress.value("done", frames_done_);
    frames_ = progress.value("frames", frames_);
  } else if (!line.starts_with("mote: running on the CPU")) {
    messages_ += (messages_.empty() ? "" : "\n") + line.substr(line.starts_with("mote: ") ? 6 : 0);
  }
}

ExportJob::State ExportJob::poll() {
  if (state_ != State::running) return state_;
  const std::optional<int> status = process_.read_output(unread_);
  for (std::size_t end = 0; (end = unread_.find('\n')) != std::string::npos; unread_.erase(0, end + 1))
    read_line(unread_.substr(0, end));
  if (status == 0) {
    state_ = State::done;
  } else if (status) {
    state_ = is_cancelled_ ? State::cancelled : State::failed;
  }
  return state_;
}

void ExportJob::cancel() {
  is_cancelled_ = true;
  process_.interrupt();
}

}  // namespace mote::editor
