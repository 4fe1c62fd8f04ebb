#include "viewer/editor_state.hpp"

#include "common/files.hpp"
#include "common/log.hpp"
#include "common/png.hpp"
#include "platform/paths.hpp"

namespace mote::viewer {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

EditorState::EditorState(app::Gpu& gpu, editor::Document first, const app::PlayOptions& options)
    : document(std::move(first)), playback(gpu, options) {
  document.take_reload_request();
  problems = playback.load(document.source());
  app::print_stderr("{}", to_string(problems));
}

fs::path EditorState::recovery_folder() {
  const fs::path folder = platform::user_state_folder();
  return folder.empty() ? ".mote-unsaved" : folder / "mote";
}

void EditorState::notify(std::string text, bool is_error) {
  notification = {std::move(text), is_error, Clock::now() + (is_error ? 8s : 3s)};
}

void EditorState::catch_errors(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    const std::string_view text = error.what();
    if (!notification || !text.ends_with(notification->text)) app::print_stderr("{}", text);
    notify(std::string(text.substr(text.starts_with("mote: ") ? 6 : 0)), true);
  }
}

void EditorState::refresh() {
  if (notification && Clock::now() > notification->until) notification.reset();
  if (Clock::now() >= next_poll_) {
    next_poll_ = Clock::now() + 10ms;
    catch_errors([&] { document.poll(); });
  }
  if (document.take_reload_request()) catch_errors([&] { problems = playback.load(document.source()); });
  if (document.has_recovered()) {
    dialog = Dialog::recovered;
  } else if (document.has_conflict()) {
    dialog = Dialog::conflict;
  } else if (dialog == Dialog::recovered || dialog == Dialog::conflict) {
    cancel();
  }
}

void EditorState::confirm_unsaved(std::function<void()> action) {
  pending_action_ = std::move(action);
  if (document.is_unsaved()) {
    dialog = Dialog::unsaved;
  } else {
    proceed();
  }
}

void EditorState::proceed() {
  dialog = Dialog::none;
  if (const std::function<void()> action = std::exchange(pending_action_, nullptr)) action();
}

void EditorState::discard_and_proceed() {
  document.discard_unsaved();
  proceed();
}

void EditorState::cancel() {
  pending_action_ = nullptr;
  dialog = Dialog::none;
}

void EditorState::open(const std::string& path_or_name) {
  catch_errors([&] {
    // Check the file first, so that an unreadable or non-effect file does not close the open document.
    const app::EffectFile file = app::EffectFile::open(path_or_name);
    if (!is_toml(file.text) && app::extension_of(file.name) != ".toml")
      app::fail("{} is not an effect file", file.name);
    confirm_unsaved([this, path_or_name] {
      catch_errors([&] {
        document = editor::Document(path_or_name, recovery_folder());
        playback.close();
      });
    });
  });
}

void EditorState::quit() {
  confirm_unsaved([this] { finished = true; });
}

void EditorState::save() {
  if (document.is_shipped()) {
    dialog = Dialog::save_as;
    return;
  }
  catch_errors([&] {
    if (!document.save()) return;
    notify("Saved " + document.name());
    proceed();
  });
}

void EditorState::save_as(const std::string& path) {
  catch_errors([&] {
    document.save_as(app::extension_of(path) == ".toml" ? path : path + ".toml");
    notify("Saved " + document.name());
    proceed();
  });
}

void EditorState::save_screenshot(const editor::Playback::Viewport& viewport) {
  catch_errors([&] {
    const std::optional<Image> image = screenshot.after_frame(playback, viewport);
    if (!image) return;
    std::string name;
    for (int number = 1; name.empty() || fs::exists(name); ++number)
      name = fmt::format("{}-{:04}.png", fs::path(document.name()).stem().string(), number);
    app::write_file(name, app::encode_png(*image));
    notify("Saved " + name);
  });
}

}  // namespace mote::viewer
