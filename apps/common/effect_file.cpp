#include "common/effect_file.hpp"

#include <fmt/ranges.h>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/image.hpp"
#include "common/model_file.hpp"
#include "import/side_files.hpp"
#include "import/text_image.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_image_file_bytes = std::size_t{160} << 20U;

Result<std::string> read_named(const std::string& path, bool shipped, std::size_t max_bytes) {
  if (shipped) {
    const auto found = shipped_files().find(path);
    if (found == shipped_files().end())
      return Diagnostics{{.message = "a shipped effect can name only shipped files; save it first"}};
    return std::string(found->second);
  }
  // Opening a pipe or a terminal would wait for ever.
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return Diagnostics{{.message = "it is not an ordinary file"}};
  return read_file(path, max_bytes);
}

}  // namespace

std::vector<std::string> shipped_effects() {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : shipped_files()) {
    const std::filesystem::path file(path);
    if (!file.has_parent_path() && file.extension() == ".toml") names.push_back(file.stem().string());
  }
  return names;
}

EffectFile EffectFile::open(const std::string& path_or_name) {
  std::error_code ignored;
  const auto shipped = shipped_files().find(path_or_name + ".toml");
  if (shipped != shipped_files().end() && !std::filesystem::is_regular_file(path_or_name, ignored)) {
    return {.name = std::string(shipped->first), .text = std::string(shipped->second), .shipped = true};
  }
  Result<std::string> text = read_file(path_or_name, max_text_bytes);
  if (text) return {.name = path_or_name, .text = *std::move(text)};
  std::string message = text.problems().front().message;
  if (path_or_name.find_first_of("./\\") == std::string::npos) {
    message += fmt::format("; the shipped effects are {}", fmt::join(shipped_effects(), ", "));
  }
  throw Error({{.message = message, .file = path_or_name}});
}

Result<std::string> EffectFile::read_asset(const std::string& path) const {
  return read_named(path, shipped, max_model_file_bytes);
}

void EffectFile::forbid_overwriting_inputs(const std::vector<std::string>& outputs) {
  if (shipped) return;
  std::vector<std::pair<std::string, std::filesystem::path>> destinations;
  for (const std::string& output : outputs) {
    // A name that cannot be resolved cannot be written either.
    std::error_code unresolved;
    destinations.emplace_back(output, resolve_output(output, unresolved));
  }
  const auto check = [destinations](const std::string& input) -> Result<> {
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
  const auto read = [from_shipped = shipped, observer = on_read, before_read](
                        const std::string& path, std::size_t max_bytes) -> Result<std::string> {
    if (before_read) before_read(path);
    Result<std::string> bytes = read_named(path, from_shipped, max_bytes);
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
