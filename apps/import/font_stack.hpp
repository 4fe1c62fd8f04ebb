#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "import/font.hpp"

namespace mote::app {

/// Ubuntu-R.ttf, if the build found it.
const std::map<std::string_view, std::string_view>& built_in_fonts();

/// Font fallback, as in a browser: the effect's font, then the built-in one, then the system's. Its functions throw a
/// Refusal.
class FontStack {
public:
  explicit FontStack(std::optional<std::string> own_font);

  /// It sets the line spacing.
  const Font& primary();

  const Font& font_for(char32_t character);

private:
  std::deque<Font> fonts_;
};

}  // namespace mote::app
