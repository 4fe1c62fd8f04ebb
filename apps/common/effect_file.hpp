#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/model_file.hpp"
#include "mote/effect.hpp"

namespace mote::app {

/// The files of effects/, which are compiled into the programs, by path below it.
const std::map<std::string_view, std::string_view>& shipped_files();

std::vector<std::string> shipped_effects();

/// What new effects start from. Each is also the shipped effect `templates/NAME`.
std::vector<std::string> template_effects();

/// A full path is read from disk, since an editor can give the user's files to a shipped effect.
Result<std::string> read_shipped(const std::string& path, std::size_t max_bytes);

struct EffectFile {
  /// The path of an effect file or of a ZIP archive with one, or else the name of a shipped effect.
  static EffectFile open(const std::string& path_or_name);

  /// The same with other text. An effect file then need not exist.
  static EffectFile with_text(const std::string& path_or_name, std::string text);

  /// Refers to this object's text. `before_read` hears of each file that a load tries, even a missing one.
  [[nodiscard]] EffectSource source(const std::function<void(const std::string& path)>& before_read = {}) const;

  /// The bytes of a file that it names.
  [[nodiscard]] Result<std::string> read_asset(const std::string& path) const;

  /// Fails if one of `outputs` is this file, by any spelling or link, and makes a load fail if one is a file that it
  /// names. Call it after setting `on_read`.
  void forbid_overwriting_inputs(const std::vector<std::string>& outputs);

  std::string name;
  std::string text;

  /// Of a shipped effect or an archive: reads the files that it names. An archive, which may come from anyone, can name
  /// none outside itself.
  FileReader read_packed;

  /// Sees each file that a load reads, and may refuse it.
  std::function<Result<>(const std::string& path, std::string_view bytes)> on_read;
  bool has_scenery = true;  ///< As in EffectSource.
};

}  // namespace mote::app
