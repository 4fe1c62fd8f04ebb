// From a line of text to positioned glyphs: the Unicode bidirectional algorithm (UAX #9), runs of one script and font,
// and OpenType shaping.
#pragma once

#include <string_view>
#include <vector>

#include "import/font_stack.hpp"

namespace mote::app {

/// Lengths are in ems, from the left end of the baseline, with y down.
struct ShapedLine {
  struct Glyph {
    const Font* font = nullptr;
    std::uint32_t index = 0;
    glm::vec2 position{};
  };

  std::vector<Glyph> glyphs;
  float width = 0;
};

/// Its direction is that of its first letter. Throws a Refusal.
ShapedLine shape_line(std::string_view utf8, FontStack& fonts);

}  // namespace mote::app
