#include "common/effect_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "common/archive.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/image.hpp"
#include "common/model_file.hpp"
#include "import/side_files.hpp"
#include "import/text_image.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_image_file_bytes = std::size_t{160} << 20U;

Result<std::string> read_named(const std::string& path, const FileReader& read_packed, std::size_t max_bytes) {
  return read_packed ? read_packed(path, max_bytes) : read_ordinary_file(path, max_bytes);
}

std::vector<std::string> shipped_effects_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : shipped_files()) {
    const std::filesystem::path file(path);
    if (file.parent_path() == folder && file.extension() == ".toml") names.push_back(file.stem().string());
  }
  return names;
}

/// Its effect is the file that is in the fewest folders, since zipping a folder adds one.
EffectFile open_archive(const std::string& path) {
  const auto required = [&]<class T>(Result<T> result) {
    if (!result) throw Error({{.message = result.problems().front().message, .file = path}});
    return *std::move(result);
  };
  const auto archive = required(Archive::open(required(read_file(path, max_archive_bytes))));
  std::vector<std::string> effects = archive->paths();
  std::erase_if(effects, [](const std::string& name) { return extension_of(name) != ".toml"; });
  if (effects.empty()) throw Error({{.message = "this archive has no .toml file", .file = path}});
  const auto depth = [](const std::string& name) { return std::ranges::count(name, '/'); };
  const auto least = depth(std::ranges::min(effects, {}, depth));
  std::erase_if(effects, [&](const std::string& name) { return depth(name) > least; });
  if (effects.size() > 1) {
    throw Error({{.message = fmt::format("this archive has several effects, so unpack it and choose one: {}",
                                         fmt::join(effects, ", ")),
                  .file = path}});
  }
  const std::filesystem::path effect(effects.front());
  return {.name = effect.filename().string(),
          .text = required(archive->read(effects.front(), max_text_bytes)),
          .read_packed = [archive, folder = effect.parent_path()](const std::string& name, std::size_t max_bytes) {
            return archive->read((folder / name).lexically_normal().generic_string(), max_bytes);
          }};
}

}  // namespace

std::vector<std::string> shipped_effects() { return shipped_effects_in(""); }

std::vector<std::string> template_effects() { return shipped_effects_in("templates"); }

Result<std::string> read_shipped(const std::string& path, std::size_t max_bytes) {
  if (std::filesystem::path(path).is_absolute()) return read_ordinary_file(path, max_bytes);
  const auto found = shipped_files().find(path);
  if (found != shipped_files().end()) return std::string(found->second);
  return Diagnostics{{.message = "no shipped file has this name; save the effect first, or give a full path"}};
}

EffectFile EffectFile::open(const std::string& path_or_name) {
  std::error_code ignored;
  const auto shipped = shipped_files().find(path_or_name + ".toml");
  if (shipped != shipped_files().end() && !std::filesystem::is_regular_file(path_or_name, ignored)) {
    // A template names shipped files as the gallery does.
    const std::string_view name = shipped->first.substr(path_or_name.starts_with("templates/") ? 10 : 0);
    return {.name = std::string(name), .text = std::string(shipped->second), .read_packed = read_shipped};
  }
  if (extension_of(path_or_name) == ".zip") return open_archive(path_or_name);
  Result<std::string> text = read_file(path_or_name, max_text_bytes);
  if (text) return {.name = path_or_name, .text = *std::move(text)};
  std::string message = text.problems().front().message;
  if (path_or_name.find_first_of("./\\") == std::string::npos) {
    message += fmt::format("; the shipped effects are {}", fmt::join(shipped_effects(), ", "));
  }
  throw Error({{.message = message, .file = path_or_name}});
}

EffectFile EffectFile::with_text(const std::string& path_or_name, std::string text) {
  EffectFile file = extension_of(path_or_name) == ".toml" ? EffectFile{.name = path_or_name} : open(path_or_name);
  file.text = std::move(text);
  return file;
}

Result<std::string> EffectFile::read_asset(const std::string& path) const {
  return read_named(path, read_packed, max_model_file_bytes);
}

void EffectFile::forbid_overwriting_inputs(const std::vector<std::string>& outputs) {
  std::vector<std::pair<std::string, std::filesystem::path>> destinations;
  for (const std::string& output : outputs) {
    // A name that cannot be resolved cannot be written either.
    std::error_code unresolved;
    destinations.emplace_back(output, resolve_output(output, unresolved));
  }
  const auto check = [destinations, is_packed = read_packed != nullptr](const std::string& input) -> Result<> {
    if (is_packed && std::filesystem::path(input).is_relative()) return {};
    for (const auto& [output, destination] : destinations) {
      if (std::error_code missing; std::filesystem::equivalent(input, destination, missing)) {
        return Diagnostics{{.message = fmt::format("the output {} would replace it; choose another name", output)}};
      }
    }
    return {};
  };
  if (const Result<> safe = check(name); !safe)
    throw Error({{.message = safe.problems().front().message, .file = name}});
  on_read = [check, next = std::move(on_read)](const std::string& path, std::string_view bytes) {
    const Result<> safe = check(path);
    return safe && next ? next(path, bytes) : safe;
  };
}

EffectSource EffectFile::source(const std::function<void(const std::string& path)>& before_read) const {
  const auto read = [packed = read_packed, observer = on_read, before_read](
                        const std::string& path, std::size_t max_bytes) -> Result<std::string> {
    if (before_read) before_read(path);
    Result<std::string> bytes = read_named(path, packed, max_bytes);
    if (!bytes || !observer) return bytes;
    if (const Result<> accepted = observer(path, *bytes); !accepted) return accepted.problems();
    return bytes;
  };
  return {.text = text,
          .name = name,
          .read_text = [read](const std::string& path) { return read(path, max_asset_bytes); },
          .read_image = [read](const std::string& path) -> Result<Image> {
            const Result<std::string> bytes = read(path, max_image_file_bytes);
            return bytes ? decode_image(*bytes) : bytes.problems();
          },
          .staged = true,
          .has_scenery = has_scenery,
          .read_model = [read, folder = std::filesystem::path(name).parent_path()](
                            const std::string& path, ModelUse use) { return read_model_file(path, use, folder, read); },
          .render_text = [read](const std::string& words, const std::string& font) -> Result<TextImage> {
            if (font.empty()) return render_text(words, std::nullopt);
            Result<std::string> bytes = read(font, max_asset_bytes);
            return bytes ? render_text(words, *std::move(bytes)) : bytes.problems();
          }};
}

}  // namespace mote::app
