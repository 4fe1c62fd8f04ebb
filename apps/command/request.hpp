// The parsed command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/play_options.hpp"

namespace mote::app {

inline constexpr double max_gif_fps = 50;  ///< Frames a second. Browsers slow down any that is faster.

struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

struct Request {
  std::string command;
  bool is_bare = false;  ///< No command was given, which means `view`, or the help where there is no display.
  std::string help;

  std::vector<std::string> effects;
  std::string adapter;
  PlayOptions play;
  std::optional<std::string> output;

  double time = 2;
  double fps = 60;
  std::optional<double> duration;
  std::optional<FrameRange> frames;
  std::optional<double> start;
  std::optional<Size> sheet;  ///< Columns and rows.
  std::uint32_t motion_blur = 1;
  double shutter = 180;
  bool loop = false;
  bool no_scenery = false;
  bool resume = false;
  bool reads_stdin = false;

  std::string template_name = "fountain";  ///< new
  std::optional<std::string> emitter;      ///< simulate
  bool wgsl = false;                       ///< check
  bool json = false;                       ///< bench, render, view
  std::optional<std::uint32_t> count;      ///< bench
  std::vector<std::string> scenes;         ///< bench
  bool opens_paused = false;               ///< view
  bool full_quality = false;               ///< view
};

}  // namespace mote::app
