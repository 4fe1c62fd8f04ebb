// Commands and their keyboard shortcuts. The shortcut list and the buttons' tooltips come from the same table.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>

namespace mote::viewer {

enum class Command : std::uint8_t {
  pause,
  step,
  step_back,
  restart,
  slower,
  faster,
  reset_camera,
  key_camera,
  create,
  open,
  save,
  save_as,
  undo,
  redo,
  export_file,
  screenshot,
  inspector,
  outlines,
  costs,
  adaptive,
  hide,
  full_screen,
  keys,
  quit,
};

struct Binding {
  Command command;
  ImGuiKeyChord chord;
  const char* key;
  const char* description;
};

/// In the order of `Command`, followed by alternative shortcuts for some.
std::span<const Binding> bindings();

/// Whether the shortcut was pressed in this frame.
bool was_pressed(ImGuiKeyChord chord, bool repeats);

/// "Pause or play (Space)".
std::string tooltip_for(Command command);

}  // namespace mote::viewer
