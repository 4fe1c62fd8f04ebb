#include "import/text_image.hpp"

#include "common/files.hpp"
#include "import_support.hpp"
#include "mote/effect.hpp"

namespace mote::test {
namespace {

/// The bounds, area and first moment in x of the coverage.
struct Ink {
  explicit Ink(const TextImage& text) {
    const auto [width, height] = text.image.size;
    for (std::uint32_t at = 0; at < width * height; ++at) {
      const std::uint8_t alpha = text.image.rgba[(std::size_t{4} * at) + 3];
      if (alpha == 0) continue;
      const glm::vec2 point = glm::vec2(at % width, at / width) / text.pixels_per_em;
      low = glm::min(low, point);
      high = glm::max(high, point);
      area += static_cast<float>(alpha) / 255 / (text.pixels_per_em * text.pixels_per_em);
      moment += point.x * static_cast<float>(alpha) / 255 / (text.pixels_per_em * text.pixels_per_em);
    }
  }

  [[nodiscard]] glm::vec2 size() const { return high - low; }

  // In ems.
  glm::vec2 low{1e9};
  glm::vec2 high{0};
  float area = 0;
  float moment = 0;
};

Ink built_in(const std::string& text) { return Ink(unwrap(app::render_text(text, std::nullopt))); }

TEST(Shaping, IsWhiteAndAsTallAsTheFontSays) {
  const TextImage text = unwrap(app::render_text("H", std::nullopt));
  EXPECT_EQ(text.pixels_per_em, 256);
  EXPECT_NEAR(Ink(text).size().y, 0.693, 0.008);  // Ubuntu's cap height.
  for (std::size_t at = 0; at < text.image.rgba.size(); ++at) ASSERT_TRUE(at % 4 == 3 || text.image.rgba[at] == 255);
}

TEST(Shaping, IsKernedAndComposed) {
  // The right side is the width with no kerning between A and V.
  EXPECT_LT(built_in("HAVH").size().x,
            built_in("HAH").size().x + built_in("HVH").size().x - built_in("HH").size().x - 0.03);
  EXPECT_EQ(unwrap(app::render_text("e\u0301", std::nullopt)).image, unwrap(app::render_text("é", std::nullopt)).image);
}

TEST(Shaping, LinesAreCentred) {
  const Ink ink = built_in("HHH\r\nH");
  EXPECT_NEAR(ink.moment / ink.area, (ink.low.x + ink.high.x) / 2, 0.01);
  EXPECT_NEAR(ink.size().y, 0.693 + 1.121, 0.01);
}

TEST(Shaping, ALongOneShrinksToFitWithNothingCutOff) {
  const TextImage text = unwrap(app::render_text(std::string(200, 'H'), std::nullopt));
  EXPECT_LE(text.image.size.width, max_image_side);
  EXPECT_NEAR(Ink(text).area / built_in("H").area, 200, 3);
}

/// DejaVu Sans has Arabic and Hebrew.
class Scripts : public testing::Test {
protected:
  void SetUp() override {
    if (!font_) GTEST_SKIP() << "DejaVuSans.ttf is not beside the Ubuntu fonts";
  }

  [[nodiscard]] Image image_of(const std::string& text) const { return unwrap(app::render_text(text, *font_)).image; }

private:
  Result<std::string> font_ = app::read_file(MOTE_FONT_DIR "/DejaVuSans.ttf", max_asset_bytes);
};

TEST_F(Scripts, ArabicLettersJoin) {
  // Three behs, and their initial, medial and final presentation forms.
  EXPECT_EQ(image_of("\u0628\u0628\u0628"), image_of("\uFE91\uFE92\uFE90"));
  EXPECT_NE(image_of("\u0628\u0628\u0628"), image_of("\uFE8F\uFE8F\uFE8F"));
}

TEST_F(Scripts, DirectionsMixAndBracketsMirror) {
  // After a left-to-right override, characters are in visual order.
  EXPECT_EQ(image_of("\u05D0\u05D1 (12"), image_of("\u202D12) \u05D1\u05D0\u202C"));
  EXPECT_EQ(image_of("ab \u05D0\u05D1 c"), image_of("\u202Dab \u05D1\u05D0 c\u202C"));
}

TEST(Shaping, RefusesWhatItCannotDraw) {
  EXPECT_EQ(refusal(app::render_text("\U000E1234", std::nullopt)),
            "no font here has the character U+E1234; name one that does with 'font'");
  EXPECT_EQ(refusal(app::render_text("a", red_and_blue_png())),
            "it is a PNG image; mote reads fonts as TrueType, OpenType and WOFF");
  EXPECT_EQ(refusal(app::render_text(std::string(4097, 'a'), std::nullopt)), "a text is limited to 4096 bytes");
}

}  // namespace
}  // namespace mote::test
