#include "import/text_image.hpp"

#include <glm/common.hpp>

#include "formats/refusal.hpp"
#include "formats/text.hpp"
#include "import/premultiplied.hpp"
#include "import/shaping.hpp"

namespace mote::app {
namespace {

constexpr float ample_pixels_per_em = 256;
constexpr float text_margin = 2;

/// Centred lines, and the box around their ink, in ems.
struct TextLayout {
  TextLayout(std::string_view text, FontStack& fonts) {
    hb_font_extents_t font{};
    hb_font_get_h_extents(fonts.primary().shaper(), &font);
    const float line_height =
        (static_cast<float>(font.ascender) - static_cast<float>(font.descender)) / Font::units_per_em;
    for (float baseline = 0; !text.empty(); baseline += line_height) {
      const ShapedLine line = shape_line(take_line(text), fonts);
      for (ShapedLine::Glyph glyph : line.glyphs) {
        glyph.position += glm::vec2(-line.width / 2, baseline);
        add(glyph);
      }
    }
  }

  void add(const ShapedLine::Glyph& glyph) {
    glyphs.push_back(glyph);
    hb_glyph_extents_t ink{};
    hb_font_get_glyph_extents(glyph.font->shaper(), glyph.index, &ink);
    const glm::vec2 flip = glm::vec2(1, -1) / float{Font::units_per_em};
    const glm::vec2 corner = glyph.position + (flip * glm::vec2(ink.x_bearing, ink.y_bearing));
    for (const glm::vec2 point : {corner, corner + (flip * glm::vec2(ink.width, ink.height))}) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }

  std::vector<ShapedLine::Glyph> glyphs;
  glm::vec2 low{0};
  glm::vec2 high{0};
};

}  // namespace

Result<TextImage> render_text(std::string_view text, std::optional<std::string> font) {
  return catch_refusal([&] {
    if (text.size() > max_spawned_text_bytes) refuse("a text is limited to {} bytes", max_spawned_text_bytes);
    FontStack fonts(std::move(font));
    const TextLayout layout(text, fonts);
    const glm::vec2 ems = layout.high - layout.low;
    const float room = max_image_side - (2 * text_margin) - 1;
    const float pixels_per_em = std::min(ample_pixels_per_em, room / std::max({ems.x, ems.y, 1.0F}));
    const glm::uvec2 size(glm::ceil((ems * pixels_per_em) + (2 * text_margin)));
    Image image{{size.x, size.y}, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    for (const auto& [glyph_font, index, position] : layout.glyphs)
      glyph_font->draw(index, pixels_per_em, ((position - layout.low) * pixels_per_em) + text_margin, image);
    straighten_bgra(image.rgba);
    return TextImage{std::move(image), pixels_per_em};
  });
}

}  // namespace mote::app
