#include "viewer/studio.hpp"

#include "common/files.hpp"
#include "common/log.hpp"
#include "common/png.hpp"
#include "platform/paths.hpp"

namespace mote::viewer {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

Studio::Studio(app::Gpu& gpu, editor::Draft first, const app::PlayOptions& options)
    : draft(std::move(first)), playback(gpu, options) {
  draft.needs_loading();
  problems = playback.load(draft.source());
  app::print_stderr("{}", to_string(problems));
}

fs::path Studio::recovery_folder() {
  const fs::path state = platform::user_state_folder();
  return state.empty() ? ".mote-unsaved" : state / "mote";
}

void Studio::tell(std::string text, bool is_error) {
  notice = {std::move(text), is_error, Clock::now() + (is_error ? 8s : 3s)};
}

void Studio::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    const std::string_view text = error.what();
    if (!notice || !text.ends_with(notice->text)) app::print_stderr("{}", text);
    tell(std::string(text.substr(text.starts_with("mote: ") ? 6 : 0)), true);
  }
}

void Studio::refresh() {
  if (notice && Clock::now() > notice->until) notice.reset();
  if (Clock::now() >= next_poll_) {
    next_poll_ = Clock::now() + 10ms;
    guarded([&] { draft.poll(); });
  }
  if (draft.needs_loading()) guarded([&] { problems = playback.load(draft.source()); });
  if (draft.has_recovered()) {
    dialog = Dialog::recovered;
  } else if (draft.has_conflict()) {
    dialog = Dialog::conflict;
  } else if (dialog == Dialog::recovered || dialog == Dialog::conflict) {
    cancel();
  }
}

void Studio::once_work_is_safe(std::function<void()> action) {
  waiting_ = std::move(action);
  if (draft.is_unsaved()) {
    dialog = Dialog::unsaved;
  } else {
    go_on();
  }
}

void Studio::go_on() {
  dialog = Dialog::none;
  if (const std::function<void()> action = std::exchange(waiting_, nullptr)) action();
}

void Studio::discard_and_go_on() {
  draft.discard_unsaved();
  go_on();
}

void Studio::cancel() {
  waiting_ = nullptr;
  dialog = Dialog::none;
}

void Studio::open(const std::string& path_or_name) {
  guarded([&] {
    // A file that cannot be read, or is no effect at all, is no reason to give up the one that is open.
    const app::EffectFile file = app::EffectFile::open(path_or_name);
    if (!is_toml(file.text) && app::extension_of(file.name) != ".toml")
      app::fail("{} is not an effect file", file.name);
    once_work_is_safe([this, path_or_name] {
      guarded([&] {
        draft = editor::Draft(path_or_name, recovery_folder());
        playback.close();
      });
    });
  });
}

void Studio::quit() {
  once_work_is_safe([this] { finished = true; });
}

void Studio::save() {
  if (draft.is_shipped()) {
    dialog = Dialog::save_as;
    return;
  }
  guarded([&] {
    if (!draft.save()) return;
    tell("Saved " + draft.name());
    go_on();
  });
}

void Studio::save_as(const std::string& path) {
  guarded([&] {
    draft.save_as(app::extension_of(path) == ".toml" ? path : path + ".toml");
    tell("Saved " + draft.name());
    go_on();
  });
}

void Studio::save_screenshot(const editor::Playback::Screen& screen) {
  guarded([&] {
    const std::optional<Image> picture = screenshot.after_frame(playback, screen);
    if (!picture) return;
    std::string name;
    for (int number = 1; name.empty() || fs::exists(name); ++number)
      name = fmt::format("{}-{:04}.png", fs::path(draft.name()).stem().string(), number);
    app::write_file(name, app::encode_png(*picture));
    tell("Saved " + name);
  });
}

}  // namespace mote::viewer
