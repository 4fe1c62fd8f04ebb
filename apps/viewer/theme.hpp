// The viewer's theme: colours, fonts, icons and basic widgets.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::viewer {

namespace color {
inline constexpr ImU32 panel = IM_COL32(20, 20, 26, 255);
inline constexpr ImU32 card = IM_COL32(29, 29, 38, 255);
inline constexpr ImU32 field = IM_COL32(42, 42, 54, 255);
inline constexpr ImU32 hover = IM_COL32(58, 58, 74, 255);
inline constexpr ImU32 text = IM_COL32(228, 226, 232, 255);
inline constexpr ImU32 dim = IM_COL32(140, 139, 156, 255);
inline constexpr ImU32 accent = IM_COL32(255, 166, 64, 255);
inline constexpr ImU32 camera = IM_COL32(120, 190, 255, 255);
inline constexpr ImU32 error = IM_COL32(255, 112, 112, 255);
}  // namespace color

struct Fonts {
  ImFont* strong = nullptr;
  ImFont* code = nullptr;
};

/// The regular font becomes the default.
Fonts load_fonts();

/// `scale` is in window units per logical pixel.
void apply_theme(float scale);

/// Multiplies a colour's alpha.
ImU32 faded(ImU32 tint, float opacity);

/// Converts logical pixels to ImGui's units.
float px(float logical);

enum class Icon : std::uint8_t {
  play,
  pause,
  step,
  restart,
  undo,
  redo,
  keyframe,
  up,
  down,
  close,
  open,
  collapsed,
  more,
  folder
};

/// Draws in the square that starts at `corner`.
void draw_icon(Icon icon, ImVec2 corner, float side, ImU32 tint);

// Buttons without a frame, which show a tooltip.
bool icon_button(Icon icon, const std::string& tooltip_text, bool enabled = true);
bool flat_button(const std::string& label, const std::string& tooltip_text, bool highlighted = false);

/// A dialog's default button.
bool default_button(const std::string& label);

/// The next button of a dialog's row.
bool next_button(const char* label);

void dialog_title(const Fonts& fonts, std::string_view content);

/// Safe for user text, which they never treat as a format string.
void text(std::string_view content, ImU32 tint = color::text);
void wrapped_text(std::string_view content, ImU32 tint = color::text);
void tooltip(std::string_view content);

/// In ImGui's units.
struct Rect {
  ImVec2 corner;
  ImVec2 size;

  [[nodiscard]] bool contains(ImVec2 point) const {
    return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size.x && point.y < corner.y + size.y;
  }
};

/// An undecorated window at a fixed position. Call ImGui::End afterwards.
void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more = 0);

/// With thousands separators: 1,234,567.
std::string format_count(std::uint64_t number);

}  // namespace mote::viewer
