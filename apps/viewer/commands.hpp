// Everything that has a key. The list of keys and the buttons' tooltips are made from this table too.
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
  open,
  save,
  save_as,
  undo,
  redo,
  screenshot,
  inspector,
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
  const char* action;
};

/// In the order of `Command`, followed by second keys for some.
std::span<const Binding> bindings();

/// In this frame.
bool was_pressed(ImGuiKeyChord chord, bool repeats);

/// "Pause or play (Space)".
std::string tip_for(Command command);

}  // namespace mote::viewer
