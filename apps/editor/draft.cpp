#include "editor/draft.hpp"

#include <utility>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/log.hpp"

namespace mote::editor {

namespace fs = std::filesystem;

Draft::Draft(const std::string& path_or_name, fs::path recovery_folder)
    : watch_(path_or_name),
      file_(app::EffectFile::open(path_or_name)),
      root_(parse(file_.text)),
      last_read_(file_.text),
      recovery_folder_(std::move(recovery_folder)) {
  if (file_.shipped) watch_.reset();
  Result<std::string> left = app::read_file(recovery_file(), max_text_bytes);
  if (left && *left != text()) recovered_ = *std::move(left);
}

Draft::Asset& Draft::use_asset(const std::string& path) {
  assets_.insert(former_assets_.extract(path));
  return assets_.try_emplace(path, Asset{.watch = WatchedFile(path)}).first->second;
}

EffectSource Draft::source() {
  former_assets_ = std::exchange(assets_, {});
  return watching_source();
}

Diagnostics Draft::check(const std::string& text) {
  EffectSource source = watching_source();
  source.text = text;
  return check_effect(source);
}

EffectSource Draft::watching_source() {
  EffectSource source = file_.source();
  source.read_text = [this, read = source.read_text](const std::string& path) {
    use_asset(path);
    return read(path);
  };
  // A slider loads the effect in every frame, and must not decode its textures each time.
  source.read_image = [this, read = source.read_image](const std::string& path) {
    std::optional<Result<Image>>& image = use_asset(path).image;
    if (!image) image = read(path);
    return *image;
  };
  return source;
}

void Draft::show(std::string text) {
  file_.text = std::move(text);
  root_ = parse(file_.text);
  changed_ = true;
  conflict_ = conflict_ && is_unsaved();
  update_exit_hook();
}

void Draft::edit(std::string text) {
  if (text == file_.text) return;
  if (!std::exchange(in_gesture_, true)) earlier_.push_back(file_.text);
  later_.clear();
  show(std::move(text));
}

void Draft::replace(std::string text) {
  finish_gesture();
  edit(std::move(text));
  finish_gesture();
}

void Draft::travel(std::vector<std::string>& from, std::vector<std::string>& to) {
  if (from.empty()) return;
  finish_gesture();
  to.push_back(file_.text);
  show(std::move(from.back()));
  from.pop_back();
}

void Draft::read_disk() {
  const Result<std::string> read = app::read_file(file_.name, max_text_bytes);
  is_missing_ = !read;
  update_exit_hook();
  if (!read || *read == last_read_) return;
  const bool edited = conflict_ || text() != last_read_;
  last_read_ = *read;
  conflict_ = edited && is_unsaved();
  if (!edited) replace(last_read_);
  update_exit_hook();
}

void Draft::poll() {
  if (watch_ && watch_->has_changed()) read_disk();
  for (auto& [path, asset] : assets_) {
    if (file_.shipped || !asset.watch.has_changed()) continue;
    asset.image.reset();
    changed_ = true;
  }
  keep_recoverable();
}

void Draft::keep_mine() {
  earlier_.push_back(last_read_);
  conflict_ = false;
}

void Draft::take_disk() {
  replace(last_read_);
  conflict_ = false;
}

bool Draft::save() {
  if (file_.shipped) app::fail("a shipped effect has no file of its own; save it under a name");
  read_disk();
  if (conflict_) return false;
  app::write_file(file_.name, text());
  last_read_ = text();
  is_missing_ = false;
  update_exit_hook();
  keep_recoverable();
  return true;
}

void Draft::save_as(const fs::path& path) {
  if (fs::exists(path)) app::fail("{} exists already; choose another name", path.string());
  std::map<fs::path, std::string> copies;
  for (const auto& [from, asset] : assets_) {
    const fs::path folder = fs::path(file_.name).parent_path();
    const bool is_relative =
        fs::path(from).is_relative() || (folder.is_absolute() && from.starts_with(folder.generic_string()));
    const Result<std::string> bytes = file_.read_asset(from);
    if (!is_relative || !bytes) continue;
    const fs::path to =
        path.parent_path() / (folder.empty() ? fs::path(from) : fs::path(from).lexically_relative(folder));
    if (!fs::exists(to)) {
      copies[to] = *bytes;
    } else if (const Result<std::string> there = app::read_file(to, bytes->size()); !there || *there != *bytes) {
      app::fail("the effect needs {}, and a different file of that name is there; choose another folder", to.string());
    }
  }
  for (const auto& [to, bytes] : copies) app::write_file(to, bytes);
  app::write_file(path, text());

  discard_unsaved();
  file_.name = path.string();
  file_.shipped = false;
  watch_.emplace(path);
  last_read_ = text();
  is_missing_ = false;
  conflict_ = false;
  changed_ = true;
  update_exit_hook();
}

fs::path Draft::recovery_file() const {
  const std::string identity = file_.shipped ? file_.name : fs::absolute(file_.name).lexically_normal().string();
  return recovery_folder_ /
         fmt::format("{:.64}-{:016x}.toml", fs::path(file_.name).stem().string(), std::hash<std::string>()(identity));
}

void Draft::keep_recoverable() {
  // What an earlier run left is not touched until the user has said what to do with it.
  if (recovered_ || in_gesture_) return;
  if (!is_unsaved()) {
    if (kept_for_recovery_) discard_unsaved();
  } else if (kept_for_recovery_ != text()) {
    kept_for_recovery_ = text();
    app::write_file(recovery_file(), text());
  }
}

void Draft::update_exit_hook() {
  const auto held = app::ExitHook::lock();
  keep_on_exit_.reset();
  if (recovered_ || !is_unsaved()) return;
  keep_on_exit_ = std::make_unique<app::ExitHook>([path = recovery_file(), unsaved = text(), shown = name()] {
    app::write_file(path, unsaved);
    app::print_stderr("mote: your unsaved changes will be offered when you next open {}\n", shown);
  });
}

void Draft::restore_recovered() {
  if (recovered_) replace(*recovered_);
  kept_for_recovery_ = text();
  recovered_.reset();
  update_exit_hook();
}

void Draft::discard_unsaved() {
  std::error_code missing;
  fs::remove(recovery_file(), missing);
  recovered_.reset();
  kept_for_recovery_.reset();
  keep_on_exit_.reset();
}

}  // namespace mote::editor
