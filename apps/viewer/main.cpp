// The program behind `mote view`. It is apart from `mote` so that the headless commands need no window library.
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "command/program.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "viewer/still.hpp"
#include "viewer/surface.hpp"
#include "viewer/workbench.hpp"

namespace mote::viewer {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

struct ImGuiScope {
  explicit ImGuiScope(const Window& window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOther(window.handle(), true);
  }

  ImGuiScope(const ImGuiScope&) = delete;
  ImGuiScope& operator=(const ImGuiScope&) = delete;

  ~ImGuiScope() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
};

/// Counts frames over half a second at a time.
struct FrameCounter {
  /// True when there is a new figure.
  bool count() {
    ++frames;
    ++total;
    const std::chrono::duration<double> elapsed = Clock::now() - since;
    if (elapsed < 500ms) return false;
    per_second = std::exchange(frames, 0) / elapsed.count();
    since = Clock::now();
    return true;
  }

  double per_second = 0;
  int frames = 0;
  std::uint64_t total = 0;
  Clock::time_point since = Clock::now();
};

editor::Playback::Screen screen_for(const Workbench::Area& area, Size framebuffer, float pixel_ratio) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto pixels = [](float units, float each, std::uint32_t most) {
    return static_cast<std::uint32_t>(std::clamp(std::round(units * each), 0.0F, static_cast<float>(most)));
  };
  const std::uint32_t x = pixels(area.corner.x, scale.x, framebuffer.width);
  const std::uint32_t y = pixels(area.corner.y, scale.y, framebuffer.height);
  return {.corner = {x, y},
          .size = {pixels(area.size.x, scale.x, framebuffer.width - x),
                   pixels(area.size.y, scale.y, framebuffer.height - y)},
          .pixel_ratio = pixel_ratio};
}

void print_status(const Studio& studio, const editor::Playback::Screen& screen, const FrameCounter& counter) {
  const editor::Playback& playback = studio.playback;
  const EmitterCounts& counts = playback.costs().counts;
  const Quality quality = playback.quality();
  const nlohmann::ordered_json status{
      {"effect", studio.draft.name()},
      {"time", playback.time_reached()},
      {"paused", playback.settings().paused && !playback.is_seeking()},
      {"viewport", screen.viewport()},
      {"frames", counter.total},
      {"fps", counter.per_second},
      {"gpu_ms", playback.costs().frames.empty() ? 0 : playback.costs().frames.back().milliseconds},
      {"alive", counts.alive},
      {"spawned", counts.spawned},
      {"dropped", counts.overflowed + counts.invalid},
      {"quality", {{"simulated", quality.simulated}, {"drawn", quality.drawn}, {"resolution", quality.resolution}}},
      {"problems", studio.problems.size()}};
  app::print_stdout("{}\n", status.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::fflush(stdout);
}

void wait_while_minimised(Window& window, Studio& studio) {
  if (window.take_close_request()) studio.quit();
  if (studio.dialog == Studio::Dialog::unsaved) window.restore();
  studio.refresh();
  window.handle_events(0.1);
}

void play(const app::Request& request, Window& window, editor::Draft draft) {
  app::Gpu gpu(request.adapter);
  app::warn_if_software(gpu);
  Surface surface(gpu, window);
  const ImGuiScope imgui(window);
  UiRenderer renderer(gpu, surface.format());
  Studio studio(gpu, std::move(draft), request.play);
  studio.playback.settings().adaptive = !request.full_quality;
  if (request.opens_paused) {
    studio.playback.settings().paused = true;
    studio.playback.seek(request.time);
  }
  Workbench workbench(window, studio, renderer, gpu.adapter().name);

  Still still(renderer);
  FrameCounter counter;
  Clock::time_point last_frame = Clock::now();
  while (!studio.finished && !app::is_interrupted()) {
    // Not every display makes a program wait for its refresh.
    const std::chrono::duration<double> idle = last_frame + (0.95s / window.refresh_rate()) - Clock::now();
    std::this_thread::sleep_for(idle);
    window.handle_events(0);
    const std::chrono::duration<double> elapsed = Clock::now() - last_frame;
    last_frame = Clock::now();
    const Size framebuffer = window.framebuffer_size();
    if (framebuffer.width == 0 || framebuffer.height == 0) {
      wait_while_minimised(window, studio);
      continue;
    }

    ImGui_ImplGlfw_NewFrame();
    const float pixel_ratio = window.pixel_ratio();
    apply_theme(pixel_ratio / ImGui::GetIO().DisplayFramebufferScale.x);
    ImGui::NewFrame();
    const Workbench::Outcome outcome = workbench.run(counter.per_second, still.is_shown());
    if (studio.finished) break;
    studio.refresh();
    editor::Playback::Screen screen = screen_for(outcome.picture, framebuffer, pixel_ratio);
    studio.guarded([&] { still.show(studio.playback, screen); });
    ImGui::Render();
    window.set_title(fmt::format("{}{} - mote", std::filesystem::path(studio.draft.name()).filename().string(),
                                 studio.draft.is_unsaved() ? " *" : ""));

    screen.format = surface.format();
    surface.show(framebuffer, [&](WGPUTextureView target) {
      screen.target = target;
      studio.guarded([&] {
        if (!still.is_shown())
          studio.playback.frame(elapsed.count(), screen, outcome.pointer, std::max(idle.count(), 0.0));
      });
      renderer.draw(*ImGui::GetDrawData(), target, framebuffer);
    });
    if (outcome.wants_screenshot) studio.screenshot.request();
    studio.save_screenshot(screen);
    if (counter.count() && request.json) print_status(studio, screen, counter);
  }
  // The draft's exit hook keeps unsaved work, and there is no need to wait for the GPU.
  if (app::is_interrupted()) app::exit_now("", 0);
}

int run(const app::Request& request) {
  editor::Draft draft(request.effects.front(), Studio::recovery_folder());
  const Size picture = request.play.size;
  std::string why;
  const auto window = Window::open({picture.width + static_cast<std::uint32_t>(Workbench::inspector_width),
                                    picture.height + static_cast<std::uint32_t>(2 * Workbench::bar_height)},
                                   why);
  if (!window && request.is_bare) {
    app::print_stdout("{}", request.help);
    return 0;
  }
  if (!window) app::fail("cannot open a window: {}. `mote render` needs none.", why);
  app::install_interrupt_handler("", 0);
  play(request, *window, std::move(draft));
  return 0;
}

}  // namespace
}  // namespace mote::viewer

int main(int argc, char** argv) { return mote::app::run_program(argc, argv, mote::viewer::run); }
