#include "import/font_stack.hpp"

#include <fontconfig/fontconfig.h>

#include <fstream>
#include <sstream>

#include "import/lazy_library.hpp"

namespace mote::app {
namespace {

struct Fontconfig {
  LazyLibrary fontconfig{"fontconfig", 1};
  MOTE_LAZY_FUNCTION(fontconfig, FcConfigSubstitute);
  MOTE_LAZY_FUNCTION(fontconfig, FcDefaultSubstitute);
  MOTE_LAZY_FUNCTION(fontconfig, FcFontMatch);
  MOTE_LAZY_FUNCTION(fontconfig, FcNameParse);
  MOTE_LAZY_FUNCTION(fontconfig, FcPatternDestroy);
  MOTE_LAZY_FUNCTION(fontconfig, FcPatternGetInteger);
  MOTE_LAZY_FUNCTION(fontconfig, FcPatternGetString);
};

/// Adds the best of the system's fonts for the character, which need not have it.
void add_system_font(char32_t character, std::deque<Font>& fonts) {
  static const Fontconfig fc;
  const std::string name = fmt::format("sans-serif:charset={:x}", std::uint32_t{character});
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  const Pattern wanted(fc.FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), fc.FcPatternDestroy);
  if (!wanted) return;
  fc.FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  fc.FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Pattern match(fc.FcFontMatch(nullptr, wanted.get(), &result), fc.FcPatternDestroy);
  FcChar8* path = nullptr;
  if (!match || fc.FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch) return;
  int index = 0;
  fc.FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);
  std::ostringstream bytes;
  bytes << std::ifstream(reinterpret_cast<const char*>(path), std::ios::binary).rdbuf();
  // The high bits choose an instance of a variable font, which the shaper would not follow.
  fonts.emplace_back(std::move(bytes).str(), index & 0xFFFF);
}

}  // namespace

FontStack::FontStack(std::optional<std::string> own_font) {
  if (own_font) fonts_.emplace_back(*std::move(own_font));
  for (const auto& [name, bytes] : built_in_fonts()) fonts_.emplace_back(std::string(bytes));
}

const Font& FontStack::primary() { return fonts_.empty() ? font_for(U'a') : fonts_.front(); }

const Font& FontStack::font_for(char32_t character) {
  for (const Font& font : fonts_) {
    if (font.has(character)) return font;
  }
  // A system that lacks fontconfig, or offers a font that cannot be used, is one with no such font.
  const Result<bool> is_found = catch_refusal([&] {
    add_system_font(character, fonts_);
    return !fonts_.empty() && fonts_.back().has(character);
  });
  if (!is_found || !*is_found)
    refuse("no font here has the character U+{:04X}; name one that does with 'font'", std::uint32_t{character});
  return fonts_.back();
}

}  // namespace mote::app
