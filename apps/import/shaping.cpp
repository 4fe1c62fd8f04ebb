#include "import/shaping.hpp"

#include <fribidi.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "formats/refusal.hpp"

namespace mote::app {
namespace {

using ShapingBuffer = std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)>;

ShapingBuffer new_buffer() { return {hb_buffer_create(), hb_buffer_destroy}; }

std::span<const hb_glyph_info_t> contents_of(const ShapingBuffer& buffer) {
  return {hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())};
}

/// Control characters, such as tabs, become spaces. A letter and its accent are composed if the font has that, since it
/// may lack the accent alone.
std::vector<std::uint32_t> code_points(std::string_view utf8, const Font& font) {
  const ShapingBuffer buffer = new_buffer();
  hb_buffer_add_utf8(buffer.get(), std::to_address(utf8.begin()), static_cast<int>(utf8.size()), 0, -1);
  std::vector<std::uint32_t> text;
  for (const hb_glyph_info_t& info : contents_of(buffer)) {
    hb_codepoint_t composed = 0;
    if (!text.empty() &&
        hb_unicode_compose(hb_unicode_funcs_get_default(), text.back(), info.codepoint, &composed) != 0 &&
        font.has(composed)) {
      text.back() = composed;
    } else {
      text.push_back(std::max<std::uint32_t>(info.codepoint, ' '));
    }
  }
  return text;
}

struct Bidi {
  explicit Bidi(const std::vector<std::uint32_t>& text) : levels(text.size()), visual_order(text.size()) {
    const auto length = static_cast<FriBidiStrIndex>(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    fribidi_get_bidi_types(text.data(), length, types.data());
    fribidi_get_bracket_types(text.data(), length, types.data(), brackets.data());
    FriBidiParType base = FRIBIDI_PAR_ON;
    std::iota(visual_order.begin(), visual_order.end(), 0);
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &base, levels.data()) == 0 ||
        fribidi_reorder_line(0, types.data(), length, 0, base, levels.data(), nullptr, visual_order.data()) == 0)
      refuse("out of memory");
  }

  std::vector<FriBidiLevel> levels;  ///< Odd for right to left.
  std::vector<FriBidiStrIndex> visual_order;
};

struct TextRun {
  const Font* font = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  FriBidiLevel level = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// A mark or a joiner is shaped with the letter before it.
const Font& font_after(const Font* previous, std::uint32_t character, FontStack& fonts) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  const bool is_variation_selector = (character >> 4U) == 0xFE0 || (character >> 8U) == 0xE01;
  // HarfBuzz needs no glyph for these, or for the spaces below.
  if (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || is_variation_selector)
    return previous != nullptr ? *previous : fonts.primary();
  const bool is_mark =
      category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK && category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
  if (is_mark && previous != nullptr && previous->has(character)) return *previous;
  if (category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR && fonts.primary().has(' ')) return fonts.primary();
  return fonts.font_for(character);
}

std::vector<TextRun> itemise(const std::vector<std::uint32_t>& text, const Bidi& bidi, FontStack& fonts) {
  std::vector<TextRun> runs;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Font* const font = &font_after(runs.empty() ? nullptr : runs.back().font, text[i], fonts);
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text[i]);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) script = HB_SCRIPT_COMMON;
    const auto continues = [&](const TextRun& run) {
      return run.font == font && run.level == bidi.levels[i] &&
             (script == HB_SCRIPT_COMMON || run.script == HB_SCRIPT_COMMON || run.script == script);
    };
    if (runs.empty() || !continues(runs.back())) runs.push_back({font, script, bidi.levels[i], i});
    if (script != HB_SCRIPT_COMMON) runs.back().script = script;
    ++runs.back().count;
  }
  return runs;
}

void shape_run(const std::vector<std::uint32_t>& text, const TextRun& run, ShapedLine& line) {
  const ShapingBuffer buffer = new_buffer();
  hb_buffer_add_codepoints(buffer.get(), text.data(), static_cast<int>(text.size()), static_cast<unsigned>(run.first),
                           static_cast<int>(run.count));
  hb_buffer_set_direction(buffer.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
  hb_buffer_set_script(buffer.get(), run.script);
  hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(run.font->shaper(), buffer.get(), nullptr, 0);
  const hb_glyph_position_t* position = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (const hb_glyph_info_t& glyph : contents_of(buffer)) {
    const glm::vec2 offset = glm::vec2(position->x_offset, position->y_offset) / float{Font::units_per_em};
    line.glyphs.push_back({run.font, glyph.codepoint, {line.width + offset.x, -offset.y}});
    line.width += static_cast<float>(position++->x_advance) / Font::units_per_em;
  }
}

}  // namespace

ShapedLine shape_line(std::string_view utf8, FontStack& fonts) {
  if (utf8.empty()) return {};
  const std::vector<std::uint32_t> text = code_points(utf8, fonts.primary());
  const Bidi bidi(text);
  const std::vector<TextRun> runs = itemise(text, bidi, fonts);
  ShapedLine line;
  for (const std::size_t character : bidi.visual_order) {
    const auto run = std::ranges::lower_bound(runs, character, {}, &TextRun::first);
    if (run != runs.end() && run->first == character) shape_run(text, *run, line);
  }
  return line;
}

}  // namespace mote::app
