// The values of flags. Each function throws a UsageError that names the flag.
#pragma once

#include <string>
#include <utility>

#include "command/request.hpp"

namespace mote::app {

inline constexpr double max_seconds = 1e6;

double parse_number(const std::string& flag, const std::string& text, double min, double max);

/// A number, or a fraction such as 30000/1001.
double parse_frame_rate(const std::string& text);

std::uint32_t parse_uint(const std::string& flag, const std::string& text, std::uint32_t min, std::uint32_t max);
Size parse_size(const std::string& text);
Size parse_sheet(const std::string& text);
FrameRange parse_frames(const std::string& text);
PointerKey parse_pointer(const std::string& text);
std::pair<std::string, std::string> parse_setting(const std::string& text);
DrawMode parse_draw_mode(const std::string& text);

}  // namespace mote::app
