// The viewer's look: colours, type, icons, and the few controls that everything is made of.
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
inline constexpr ImU32 error = IM_COL32(255, 112, 112, 255);
}  // namespace color

struct Fonts {
  ImFont* strong = nullptr;
  ImFont* code = nullptr;
};

/// Makes the plain one the default.
Fonts load_fonts();

/// `scale` is window units to a logical pixel.
void apply_theme(float scale);

/// Logical pixels in ImGui's units.
float px(float logical);

enum class Icon : std::uint8_t { play, pause, step, restart, undo, redo, up, down, close, open, folded, more };

/// Draws in the square that starts at `corner`.
void draw_icon(Icon icon, ImVec2 corner, float side, ImU32 tint);

// Buttons without a frame, which show a tooltip.
bool icon_button(Icon icon, const std::string& tip, bool enabled = true);
bool flat_button(const std::string& label, const std::string& tip, bool lit = false);

/// The one that a dialog expects.
bool main_button(const std::string& label);

/// Users' text goes through these, where it is never taken for a format.
void text(std::string_view words, ImU32 tint = color::text);
void wrapped_text(std::string_view words, ImU32 tint = color::text);
void tooltip(std::string_view words);

/// A window without decoration that stays where it is put. Call ImGui::End afterwards.
void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more = 0);

/// 1,234,567.
std::string grouped(std::uint64_t number);

}  // namespace mote::viewer
