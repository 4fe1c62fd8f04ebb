#include "viewer/editor_state.hpp"

#include "common/files.hpp"
#include "common/log.hpp"
#include "common/png.hpp"
#include "editing/edits.hpp"
#include "editing/emitters.hpp"
#include "editing/file_keys.hpp"
#include "editing/file_types.hpp"
#include "editing/saved_camera.hpp"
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
  notification = {std::move(text), is_error, Clock::now() + (is_error ? 8s : 5s)};
}

void EditorState::catch_errors(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    std::string_view text = error.what();
    if (text.starts_with("mote: ")) text.remove_prefix(6);
    if (text.ends_with('\n')) text.remove_suffix(1);
    if (!notification || text != notification->text) app::print_stderr("mote: {}\n", text);
    notify(std::string(text), true);
  }
}

std::string EditorState::shown_text() const {
  const std::optional<editor::Outline> parsed = outline();
  return parsed ? editor::with_solo(*parsed, solo_emitters) : document.text();
}

void EditorState::reload() {
  correct_selection();
  EffectSource source = document.source();
  const std::string shown = shown_text();
  // Problems must point into the file as it is written.
  if (shown != document.text() && check_effect(source).empty()) source.text = shown;
  problems = playback.load(source);
}

/// An edit may have removed what was selected.
void EditorState::correct_selection() {
  const std::optional<editor::Outline> parsed = outline();
  if (!parsed) return;
  const std::vector<editor::Path> emitters = parsed->elements({"emitter"});
  std::erase_if(solo_emitters, [&](const std::string& name) {
    return std::ranges::none_of(emitters, [&](const editor::Path& each) { return parsed->name_of(each) == name; });
  });
  const bool was_in_emitter = !selection.empty() && selection[0] == "emitter";
  const auto exists = [&] {
    return parsed->table_at(selection) != nullptr &&
           (parsed->root.find(selection) != nullptr || selection.back() == "view");
  };
  while (!selection.empty() && !exists()) selection.pop_back();
  if (was_in_emitter && selection.empty() && !emitters.empty()) selection = emitters.back();
}

void EditorState::refresh() {
  if (notification && Clock::now() > notification->until) notification.reset();
  if (Clock::now() >= next_poll_) {
    next_poll_ = Clock::now() + 10ms;
    catch_errors([&] { document.poll(); });
  }
  if (document.take_reload_request()) catch_errors([&] { reload(); });
  poll_export();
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
        selection.clear();
        solo_emitters.clear();
      });
    });
  });
}

void EditorState::quit() {
  if (export_job) {
    notify("An export is running. Let it finish, or cancel it.", true);
    return;
  }
  confirm_unsaved([this] { finished = true; });
}

void EditorState::save() {
  if (document.is_packed()) {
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

fs::path EditorState::own_folder() const {
  return document.is_packed() ? fs::path() : fs::path(document.name()).parent_path();
}

std::optional<editor::Outline> EditorState::outline() const {
  if (document.root() == nullptr) return std::nullopt;
  return editor::Outline{document.text(), *document.root(), playback.schema(), playback.info()};
}

editor::Validator EditorState::validator() {
  return [this](const std::string& text) { return document.check(text); };
}

void EditorState::apply(const editor::Action& action, const std::vector<std::string>& files) {
  if (files.size() < action.files.size()) {
    file_request = {action.files[files.size()].key, [this, action, names = files](const std::string& name) mutable {
                      names.push_back(name);
                      apply(action, names);
                    }};
    dialog = Dialog::asset;
    return;
  }
  catch_errors([&] {
    const std::optional<editor::Outline> parsed = outline();
    if (!parsed) app::fail("the file is not valid TOML");
    document.edit(editor::apply_action(*parsed, action, validator(), files));
    if (!action.added.empty()) select(action.added);
  });
}

void EditorState::browse_for(const editor::Field& field) {
  file_request = {field.key, [this, field](const std::string& name) {
                    if (const auto parsed = outline()) apply(editor::set_file_action(*parsed, field, name));
                  }};
  dialog = Dialog::asset;
}

void EditorState::choose_file(const editor::AssetFile& file) {
  catch_errors([&] {
    const KeyInfo& key = file_request.key;
    if (!editor::is_file_for(key.file, file.path))
      app::fail("'{}' takes {}, and {} is not one", key.name, editor::describe(key.file), file.path);
    const std::string name = document.import_file(file);
    dialog = Dialog::none;
    std::exchange(file_request, {}).use(name);
  });
}

void EditorState::drop_file(const std::string& path, const std::optional<editor::Field>& field) {
  const editor::AssetFile file{fs::absolute(path).string()};
  const std::optional<editor::Outline> parsed = outline();
  const bool is_asset = !editor::has_extension(path, "toml zip");
  const std::optional<editor::Field> key = field || !parsed ? field : editor::key_for_file(*parsed, selection, path);
  if (dialog == Dialog::asset) {
    choose_file(file);
  } else if (is_asset && key) {
    browse_for(*key);
    choose_file(file);
    cancel();
  } else if (editor::is_file_for(KeyInfo::File::image, path) || editor::is_file_for(KeyInfo::File::points, path)) {
    notify("Drop it on the key that is to use it, such as a draw's texture or file.", true);
  } else {
    open(path);
  }
}

void EditorState::select(const editor::Path& path) {
  selection = revealed = path;
  correct_selection();
}

void EditorState::toggle_solo(const std::string& emitter) {
  if (solo_emitters.erase(emitter) == 0) solo_emitters.insert(emitter);
  document.request_reload();
}

bool EditorState::is_camera_moved() const {
  const Camera& camera = playback.camera();
  return camera != playback.file_camera() && camera.type != Camera::Type::pixels;
}

editor::Edit EditorState::keep_view_edit() const {
  return [present = playback.file_camera(), wanted = playback.camera(), time = playback.time_reached()](
             std::string text) { return editor::save_camera(std::move(text), present, wanted, time); };
}

void EditorState::start_export(const editor::ExportSettings& settings) {
  catch_errors([&] {
    if (!problems.empty()) app::fail("the effect has problems, which must be fixed first");
    std::vector<std::string> flags = editor::render_flags(settings);
    std::ranges::copy(playback.command_line_flags(), std::back_inserter(flags));
    std::string text = is_camera_moved() ? keep_view_edit()(shown_text()) : shown_text();
    if (!settings.has_bloom) text = editor::erase(std::move(text), {"view", "bloom"});
    export_job = std::make_unique<editor::ExportJob>(platform::executable_path().replace_filename("mote"),
                                                     document.path_or_name(), text, std::move(flags));
    export_path = settings.path;
    dialog = Dialog::none;
    // Playing would take the GPU's time from it.
    playback.settings().paused = true;
  });
}

void EditorState::poll_export() {
  using enum editor::ExportJob::State;
  const auto result = export_job ? export_job->poll() : running;
  if (result == running) return;
  const std::string& messages = export_job->messages();
  if (result == done) notify("Saved " + export_path + (messages.empty() ? "" : "\n" + messages));
  if (result == cancelled) notify("The export was cancelled.");
  if (result == failed) notify("The export failed: " + messages, true);
  export_job.reset();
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
