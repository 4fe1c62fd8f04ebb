#include "import/font.hpp"

#include <freetype/ftcolor.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "formats/refusal.hpp"
#include "formats/signatures.hpp"

namespace mote::app {
namespace {

/// Nearest neighbour, which is exact for an outline's bitmap, since its `scale` is 1.
void blit(const FT_Bitmap& bitmap, glm::vec2 corner, float scale, Image& canvas) {
  const auto clipped = [](float at, std::uint32_t side) {
    return static_cast<std::size_t>(std::clamp(std::ceil(at), 0.0F, static_cast<float>(side)));
  };
  const auto source = [&](std::size_t at, float start, unsigned side) {
    return std::min<std::size_t>(static_cast<std::size_t>((static_cast<float>(at) - start) / scale), side - 1);
  };
  const auto [width, height] = canvas.size;
  const std::size_t right = clipped(corner.x + (scale * static_cast<float>(bitmap.width)), width);
  const std::size_t bottom = clipped(corner.y + (scale * static_cast<float>(bitmap.rows)), height);
  const bool has_color = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
  for (std::size_t y = clipped(corner.y, height); y < bottom; ++y) {
    const unsigned char* const row = bitmap.buffer + (source(y, corner.y, bitmap.rows) * bitmap.pitch);
    for (std::size_t x = clipped(corner.x, width); x < right; ++x) {
      const std::size_t column = source(x, corner.x, bitmap.width);
      // Coverage adds, so that joined letters have no seam.
      for (std::size_t c = 0; c < 4; ++c) {
        std::uint8_t& channel = canvas.rgba[(4 * ((y * width) + x)) + c];
        channel = static_cast<std::uint8_t>(std::min(channel + row[has_color ? (4 * column) + c : column], 255));
      }
    }
  }
}

}  // namespace

Font::Font(std::string bytes, int index) : bytes_(std::move(bytes)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) refuse("out of memory");
  library_.reset(library, FT_Done_FreeType);
  FT_Face face = nullptr;
  const auto* const data = reinterpret_cast<const FT_Byte*>(bytes_.data());
  if (FT_New_Memory_Face(library, data, static_cast<FT_Long>(bytes_.size()), index, &face) == 0)
    face_.reset(face, FT_Done_Face);
  if (!face_ || !FT_IS_SFNT(face)) {
    const std::string_view description = describe_content(bytes_);
    refuse("it is {}; mote reads fonts as TrueType, OpenType and WOFF",
           description.empty() ? "damaged, or in an unknown format" : description);
  }
  FT_Palette_Set_Foreground_Color(face, {255, 255, 255, 255});
  // Through FreeType, which unpacks a WOFF's tables.
  const std::shared_ptr<hb_face_t> tables(hb_ft_face_create(face, nullptr), hb_face_destroy);
  shaper_.reset(hb_font_create(tables.get()), hb_font_destroy);
  hb_font_set_scale(shaper(), units_per_em, units_per_em);
}

bool Font::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper(), character, &glyph) != 0;
}

void Font::draw(std::uint32_t glyph, float pixels_per_em, glm::vec2 pen, Image& canvas) const {
  FT_Face face = face_.get();
  FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_COLOR | FT_LOAD_NO_HINTING | FT_LOAD_NO_SVG;
  float scale = 1;
  if (FT_IS_SCALABLE(face) || face->num_fixed_sizes == 0) {
    flags |= FT_LOAD_NO_BITMAP;
    // FreeType makes no size smaller than a pixel, so the outline is scaled from a fixed one.
    constexpr int nominal_size = 256;
    const FT_Fixed factor = std::lround(65536 * pixels_per_em / nominal_size);
    FT_Matrix matrix{factor, 0, 0, factor};
    const glm::vec2 whole(std::floor(pen.x), std::floor(pen.y));
    FT_Vector fraction{std::lround(64 * (pen.x - whole.x)), std::lround(64 * (whole.y - pen.y))};
    FT_Set_Pixel_Sizes(face, 0, nominal_size);
    FT_Set_Transform(face, &matrix, &fraction);
    pen = whole;
  } else {
    // An emoji font of bitmaps.
    const std::span strikes(face->available_sizes, face->num_fixed_sizes);
    const auto largest = std::ranges::max_element(strikes, {}, &FT_Bitmap_Size::y_ppem);
    FT_Select_Size(face, static_cast<FT_Int>(largest - strikes.begin()));
    scale = 64 * pixels_per_em / static_cast<float>(std::max<FT_Pos>(largest->y_ppem, 1));
  }
  if (FT_Load_Glyph(face, glyph, flags) != 0) {
    // A font of bitmaps has none for a space.
    if (!FT_IS_SCALABLE(face)) return;
    refuse("the font's glyph {} is damaged", glyph);
  }
  const FT_GlyphSlotRec& slot = *face->glyph;
  if (slot.bitmap.width == 0 || slot.bitmap.rows == 0) return;
  if (slot.bitmap.pixel_mode != FT_PIXEL_MODE_GRAY && slot.bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
    refuse("the font has no outlines");
  blit(slot.bitmap, pen + (scale * glm::vec2(slot.bitmap_left, -slot.bitmap_top)), scale, canvas);
}

}  // namespace mote::app
