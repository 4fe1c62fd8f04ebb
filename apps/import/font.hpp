#pragma once

#include <hb-ft.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>

#include "mote/image.hpp"

namespace mote::app {

/// A TrueType, OpenType or WOFF font, which HarfBuzz shapes and FreeType draws. Its functions throw a Refusal.
class Font {
public:
  /// HarfBuzz's positions are in these, whatever the font's own units.
  static constexpr int units_per_em = 1 << 14;

  /// `index` chooses one of a collection.
  explicit Font(std::string bytes, int index = 0);
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
  [[nodiscard]] bool has(char32_t character) const;

  /// Adds a glyph to premultiplied BGRA pixels, with its origin at `pen`, from their top left.
  void draw(std::uint32_t glyph, float pixels_per_em, glm::vec2 pen, Image& canvas) const;

private:
  std::string bytes_;
  std::shared_ptr<FT_LibraryRec_> library_;
  std::shared_ptr<FT_FaceRec> face_;
  std::shared_ptr<hb_font_t> shaper_;
};

}  // namespace mote::app
