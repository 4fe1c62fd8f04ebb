#include "editor/document.hpp"

#include <algorithm>
#include <utility>

#include "asset/fga.hpp"
#include "base/failure.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/log.hpp"
#include "editor/thumbnail.hpp"

namespace mote::editor {

namespace fs = std::filesystem;

namespace {

std::string with_replacements(std::string text, const Entries& replacements) {
  for (const auto& [from, to] : replacements) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

Document::Document(const std::string& path_or_name, fs::path recovery_folder)
    : watch_(path_or_name),
      opened_as_(path_or_name),
      file_(app::EffectFile::open(path_or_name)),
      root_(parse(file_.text)),
      disk_text_(file_.text),
      recovery_folder_(std::move(recovery_folder)) {
  if (is_packed()) watch_.reset();
  Result<std::string> recovery = app::read_file(recovery_file(), max_text_bytes);
  if (recovery && *recovery != text()) recovered_ = *std::move(recovery);
}

std::string Document::path_or_name() const {
  if (is_shipped()) return opened_as_;
  return fs::absolute(is_packed() ? opened_as_ : file_.name).lexically_normal().string();
}

std::string Document::import_file(const AssetFile& file) {
  if (!is_packed()) return import_asset(file, fs::path(name()).parent_path());
  if (!is_shipped()) app::fail("save this effect first, so that it has a folder for {}", file.path);
  return fs::path(file.path).generic_string();
}

/// Until it has a folder, an effect names the user's files by their full paths. Returns their new names, all in TOML.
Entries Document::import_named_files(const fs::path& folder) {
  Entries names;
  const Schema schema = schema_for(watching_source());
  if (root() == nullptr || !is_shipped()) return names;
  Outline{text(), *root(), schema}.visit_values([&](const Field& field, const TomlNode& node) {
    if (field.key.file != KeyInfo::File::none && fs::path(node.text).is_absolute() && fs::is_regular_file(node.text))
      names.emplace_back(node.span.in(text()), toml_string(import_asset({node.text}, folder)));
  });
  return names;
}

std::optional<Extent> Document::read_bounds(const std::string& path, KeyInfo::File kind) {
  const EffectSource source = watching_source();
  if (kind == KeyInfo::File::image) {
    const Result<Image> image = source.read_image(path);
    return image ? std::optional(Extent{{}, {image->size.width, image->size.height, 0}}) : std::nullopt;
  }
  if (kind == KeyInfo::File::vector_field) {
    const Result<VectorField> field = attempt([&] { return read_fga(value_of(source.read_text(path))); });
    return field ? std::optional(Extent{field->low, field->high}) : std::nullopt;
  }
  const Result<Model> model =
      source.read_model(path, kind == KeyInfo::File::points ? ModelUse::points : ModelUse::mesh);
  return model ? std::optional(bounds_of(*model)) : std::nullopt;
}

std::optional<Extent> Document::file_bounds(const std::string& name, KeyInfo::File kind) {
  const std::string path = (fs::path(file_.name).parent_path() / name).lexically_normal().generic_string();
  const auto [entry, is_new] = watch_asset(path).bounds.try_emplace(kind);
  if (is_new) entry->second = read_bounds(path, kind);
  return entry->second;
}

Document::Asset& Document::watch_asset(const std::string& path) {
  assets_.insert(previous_assets_.extract(path));
  return assets_.try_emplace(path, Asset{.watch = WatchedFile(path)}).first->second;
}

EffectSource Document::source() {
  previous_assets_ = std::exchange(assets_, {});
  files_read_.clear();
  return watching_source();
}

Diagnostics Document::check(const std::string& text) {
  EffectSource source = watching_source();
  source.text = text;
  return check_effect(source);
}

EffectSource Document::watching_source() {
  EffectSource source = file_.source([this](const std::string& path) {
    watch_asset(path);
    files_read_.push_back(path);
  });
  // Decoded images and models are cached, because dragging a slider reloads the effect in every frame.
  source.read_image = [this, read = source.read_image](const std::string& path) {
    std::optional<Result<Image>>& image = watch_asset(path).image;
    if (!image) image = read(path);
    return *image;
  };
  source.read_model = [this, read = source.read_model](const std::string& path, ModelUse use) {
    const auto [entry, is_new] = watch_asset(path).models.try_emplace(use);
    if (is_new) {
      files_read_.clear();
      entry->second.model = read(path, use);
      entry->second.files = files_read_;
    }
    for (const std::string& file : entry->second.files) watch_asset(file);
    return entry->second.model;
  };
  return source;
}

void Document::set_text(std::string text) {
  file_.text = std::move(text);
  root_ = parse(file_.text);
  changed_ = true;
  conflict_ = conflict_ && is_unsaved();
  update_exit_hook();
}

void Document::edit(std::string text) {
  if (text == file_.text) return;
  if (!std::exchange(in_undo_group_, true)) undo_stack_.push_back(file_.text);
  redo_stack_.clear();
  set_text(std::move(text));
}

void Document::replace(std::string text) {
  end_undo_group();
  edit(std::move(text));
  end_undo_group();
}

void Document::step_history(std::vector<std::string>& from, std::vector<std::string>& to) {
  if (from.empty()) return;
  end_undo_group();
  to.push_back(file_.text);
  set_text(std::move(from.back()));
  from.pop_back();
}

void Document::read_disk() {
  const Result<std::string> read = app::read_file(file_.name, max_text_bytes);
  is_missing_ = !read;
  update_exit_hook();
  if (!read || *read == disk_text_) return;
  const bool edited = conflict_ || text() != disk_text_;
  disk_text_ = *read;
  conflict_ = edited && is_unsaved();
  if (!edited) replace(disk_text_);
  update_exit_hook();
}

void Document::forget_models_that_read(const std::string& file) {
  for (auto* assets : {&assets_, &previous_assets_}) {
    for (auto& [path, asset] : *assets)
      std::erase_if(asset.models, [&](const auto& entry) { return std::ranges::count(entry.second.files, file) > 0; });
  }
}

void Document::poll() {
  if (watch_ && watch_->has_changed()) read_disk();
  for (auto& [path, asset] : assets_) {
    if ((is_packed() && fs::path(path).is_relative()) || !asset.watch.has_changed()) continue;
    asset.image.reset();
    asset.bounds.clear();
    forget_models_that_read(path);
    changed_ = true;
  }
  autosave();
}

void Document::keep_mine() {
  undo_stack_.push_back(disk_text_);
  conflict_ = false;
}

void Document::load_from_disk() {
  replace(disk_text_);
  conflict_ = false;
}

bool Document::save() {
  if (is_packed()) app::fail("this effect has no file of its own; save it under a name");
  read_disk();
  if (conflict_) return false;
  app::write_file(file_.name, text());
  disk_text_ = text();
  is_missing_ = false;
  update_exit_hook();
  autosave();
  return true;
}

void Document::save_as(const fs::path& path) {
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
    if (is_packed() && *fs::path(from).lexically_normal().begin() == "..")
      app::fail("the effect names {}, which is outside its folder; unpack the archive yourself", from);
    if (!fs::exists(to)) {
      copies[to] = *bytes;
    } else if (const Result<std::string> existing = app::read_file(to, bytes->size());
               !existing || *existing != *bytes) {
      app::fail("the effect needs {}, and a different file of that name is there; choose another folder", to.string());
    }
  }
  for (const auto& [to, bytes] : copies) app::write_file(to, bytes);
  const Entries imported = import_named_files(path.parent_path());
  app::write_file(path, with_replacements(text(), imported));

  // Undo must not bring back the paths that the files were copied from.
  for (std::vector<std::string>* stack : {&undo_stack_, &redo_stack_}) {
    for (std::string& earlier : *stack) earlier = with_replacements(std::move(earlier), imported);
  }
  set_text(with_replacements(text(), imported));
  discard_unsaved();
  file_.name = path.string();
  file_.read_packed = nullptr;
  watch_.emplace(path);
  disk_text_ = text();
  is_missing_ = false;
  conflict_ = false;
  changed_ = true;
  update_exit_hook();
}

fs::path Document::recovery_file() const {
  const std::string identity = is_shipped() ? file_.name : path_or_name();
  return recovery_folder_ /
         fmt::format("{:.64}-{:016x}.toml", fs::path(file_.name).stem().string(), std::hash<std::string>()(identity));
}

void Document::autosave() {
  // An earlier run's recovery file is not overwritten until the user has restored or discarded it.
  if (recovered_ || in_undo_group_) return;
  if (!is_unsaved()) {
    if (autosaved_text_) discard_unsaved();
  } else if (autosaved_text_ != text()) {
    autosaved_text_ = text();
    app::write_file(recovery_file(), text());
  }
}

void Document::update_exit_hook() {
  const auto lock_guard = app::ExitHook::lock();
  autosave_hook_.reset();
  if (recovered_ || !is_unsaved()) return;
  autosave_hook_ = std::make_unique<app::ExitHook>([path = recovery_file(), unsaved = text(), shown = name()] {
    app::write_file(path, unsaved);
    app::print_stderr("mote: your unsaved changes will be offered when you next open {}\n", shown);
  });
}

void Document::restore_recovered() {
  if (recovered_) replace(*recovered_);
  autosaved_text_ = text();
  recovered_.reset();
  update_exit_hook();
}

void Document::discard_unsaved() {
  std::error_code missing;
  fs::remove(recovery_file(), missing);
  recovered_.reset();
  autosaved_text_.reset();
  autosave_hook_.reset();
}

}  // namespace mote::editor
