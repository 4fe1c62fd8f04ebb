// The program behind `mote view`. It is separate from `mote` so that the headless commands need no window library.
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "command/program.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "viewer/main_window.hpp"
#include "viewer/paused_frame_cache.hpp"
#include "viewer/surface.hpp"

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
  /// True when `per_second` has been updated.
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

editor::Playback::Viewport viewport_for(const Rect& area, Size framebuffer, float pixel_ratio) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto pixels = [](float units, float pixels_per_unit, std::uint32_t limit) {
    return static_cast<std::uint32_t>(std::clamp(std::round(units * pixels_per_unit), 0.0F, static_cast<float>(limit)));
  };
  const std::uint32_t x = pixels(area.corner.x, scale.x, framebuffer.width);
  const std::uint32_t y = pixels(area.corner.y, scale.y, framebuffer.height);
  return {.corner = {x, y},
          .size = {pixels(area.size.x, scale.x, framebuffer.width - x),
                   pixels(area.size.y, scale.y, framebuffer.height - y)},
          .pixel_ratio = pixel_ratio};
}

void print_status(const EditorState& state, const editor::Playback::Viewport& viewport, const FrameCounter& counter) {
  const editor::Playback& playback = state.playback;
  const EmitterCounts& counts = playback.stats().counts;
  const Quality quality = playback.quality();
  const nlohmann::ordered_json status{
      {"effect", state.document.name()},
      {"time", playback.time_reached()},
      {"paused", playback.settings().paused && !playback.is_seeking()},
      {"viewport", viewport.logical_size()},
      {"frames", counter.total},
      {"fps", counter.per_second},
      {"gpu_ms", playback.stats().frames.empty() ? 0 : playback.stats().frames.back().milliseconds},
      {"alive", counts.alive},
      {"spawned", counts.spawned},
      {"dropped", counts.overflowed + counts.invalid},
      {"quality", {{"simulated", quality.simulated}, {"drawn", quality.drawn}, {"resolution", quality.resolution}}},
      {"problems", state.problems.size()},
      {"exporting", state.export_job != nullptr}};
  app::print_stdout("{}\n", status.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::fflush(stdout);
}

void wait_while_minimised(Window& window, EditorState& state) {
  if (window.take_close_request()) state.quit();
  if (state.dialog == EditorState::Dialog::unsaved) window.restore();
  state.refresh();
  window.handle_events(0.1);
}

void play(const app::Request& request, Window& window, editor::Document document) {
  app::Gpu gpu(request.adapter);
  app::warn_if_software(gpu);
  Surface surface(gpu, window);
  const ImGuiScope imgui(window);
  UiRenderer renderer(gpu, surface.format());
  EditorState state(gpu, std::move(document), request.play);
  state.playback.settings().adaptive = !request.full_quality;
  if (request.opens_paused) {
    state.playback.settings().paused = true;
    state.playback.seek(request.time);
  }
  MainWindow main_window(window, state, renderer, gpu.adapter().name);

  PausedFrameCache paused_frame(renderer);
  FrameCounter counter;
  Clock::time_point last_frame = Clock::now();
  while (!state.finished && !app::is_interrupted()) {
    // Limit the frame rate here, since not every display blocks on vsync.
    const std::chrono::duration<double> idle = last_frame + (0.95s / window.refresh_rate()) - Clock::now();
    std::this_thread::sleep_for(idle);
    window.handle_events(0);
    const std::chrono::duration<double> elapsed = Clock::now() - last_frame;
    last_frame = Clock::now();
    const Size framebuffer = window.framebuffer_size();
    if (framebuffer.width == 0 || framebuffer.height == 0) {
      wait_while_minimised(window, state);
      continue;
    }

    ImGui_ImplGlfw_NewFrame();
    const float pixel_ratio = window.pixel_ratio();
    apply_theme(pixel_ratio / ImGui::GetIO().DisplayFramebufferScale.x);
    ImGui::NewFrame();
    const MainWindow::FrameResult result = main_window.run(counter.per_second, paused_frame.is_shown());
    if (state.finished) break;
    state.refresh();
    editor::Playback::Viewport viewport = viewport_for(result.viewport, framebuffer, pixel_ratio);
    state.catch_errors([&] { paused_frame.show(state.playback, viewport); });
    ImGui::Render();
    window.set_title(fmt::format("{}{} - mote", std::filesystem::path(state.document.name()).filename().string(),
                                 state.document.is_unsaved() ? " *" : ""));

    viewport.format = surface.format();
    surface.show(framebuffer, [&](WGPUTextureView target) {
      viewport.target = target;
      state.catch_errors([&] {
        if (!paused_frame.is_shown())
          state.playback.frame(elapsed.count(), viewport, result.pointer, std::max(idle.count(), 0.0));
      });
      renderer.draw(*ImGui::GetDrawData(), target, framebuffer);
    });
    if (result.wants_screenshot) state.screenshot.request();
    state.save_screenshot(viewport);
    if (counter.count() && request.json) print_status(state, viewport, counter);
  }
  // The document's exit hook autosaves unsaved changes, and there is no need to wait for the GPU.
  if (app::is_interrupted()) app::exit_now("", 0);
}

int run(const app::Request& request) {
  editor::Document document(request.effects.front(), EditorState::recovery_folder());
  const Size viewport_size = request.play.size;
  std::string why;
  const auto window = Window::open({viewport_size.width + static_cast<std::uint32_t>(MainWindow::inspector_width),
                                    viewport_size.height + static_cast<std::uint32_t>(2 * MainWindow::bar_height)},
                                   why);
  if (!window && request.is_bare) {
    app::print_stdout("{}", request.help);
    return 0;
  }
  if (!window) app::fail("cannot open a window: {}. `mote render` needs none.", why);
  app::install_interrupt_handler("", 0);
  play(request, *window, std::move(document));
  return 0;
}

}  // namespace
}  // namespace mote::viewer

int main(int argc, char** argv) { return mote::app::run_program(argc, argv, mote::viewer::run); }
