#include "command/arguments.hpp"

#include <fast_float/fast_float.h>

#include <limits>

#include "common/error.hpp"

namespace mote::app {
namespace {

constexpr std::uint32_t max_uint = std::numeric_limits<std::uint32_t>::max();

template <class T>
T parse(const std::string& flag, const std::string& text, T min, T max, std::string_view kind) {
  T value{};
  // Apple's libc++ has no std::from_chars for floating point.
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  const bool within = value >= min && value <= max;
  if (error != std::errc() || end != text.data() + text.size() || !within) {
    fail<UsageError>("{}: expected {} from {} to {}, not '{}'", flag, kind, min, max, text);
  }
  return value;
}

std::pair<std::string, std::string> split(const std::string& flag, const std::string& text, const char* separators,
                                          std::string_view form) {
  const std::size_t at = text.find_first_of(separators);
  if (at == std::string::npos || at == 0) fail<UsageError>("{}: expected {}, not '{}'", flag, form, text);
  return {text.substr(0, at), text.substr(at + 1)};
}

}  // namespace

double parse_number(const std::string& flag, const std::string& text, double min, double max) {
  return parse(flag, text, min, max, "a number");
}

std::uint32_t parse_uint(const std::string& flag, const std::string& text, std::uint32_t min, std::uint32_t max) {
  return parse(flag, text, min, max, "a whole number");
}

double parse_frame_rate(const std::string& text) {
  constexpr double min = 0.001;
  constexpr double max = 10'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return parse_number("--fps", text, min, max);
  const double seconds = parse_uint("--fps", text.substr(slash + 1), 1, max_uint);
  return parse_number("--fps", text.substr(0, slash), min * seconds, max * seconds) / seconds;
}

Size parse_size(const std::string& text) {
  const auto [width, height] = split("--size", text, "xX", "WIDTHxHEIGHT, such as 1280x720");
  return {parse_uint("--size", width, 1, max_uint), parse_uint("--size", height, 1, max_uint)};
}

Size parse_sheet(const std::string& text) {
  const auto [columns, rows] = split("--sheet", text, "xX", "COLUMNSxROWS, such as 8x8");
  return {parse_uint("--sheet", columns, 1, 256), parse_uint("--sheet", rows, 1, 256)};
}

FrameRange parse_frames(const std::string& text) {
  const auto [first, end] = split("--frames", text, ":", "FIRST:END, such as 0:60");
  const FrameRange range{parse_uint("--frames", first, 0, max_uint), parse_uint("--frames", end, 1, max_uint)};
  if (range.first >= range.end) fail<UsageError>("--frames: {} holds no frames; A:B means A to B-1", text);
  return range;
}

PointerKey parse_pointer(const std::string& text) {
  constexpr std::string_view form = "SECONDS:X,Y, such as 0.5:640,360";
  constexpr double max_coordinate = 1e6;
  const auto [time, position] = split("--pointer", text, ":", form);
  const auto [x, y] = split("--pointer", position, ",", form);
  return {parse_number("--pointer", time, 0, max_seconds),
          {static_cast<float>(parse_number("--pointer", x, -max_coordinate, max_coordinate)),
           static_cast<float>(parse_number("--pointer", y, -max_coordinate, max_coordinate))}};
}

std::pair<std::string, std::string> parse_setting(const std::string& text) {
  return split("--set", text, "=", "NAME=VALUE, such as heat=2");
}

DrawMode parse_draw_mode(const std::string& text) {
  if (text == "raster") return DrawMode::raster;
  if (text == "compute") return DrawMode::compute;
  if (text != "auto") fail<UsageError>("--draw: expected auto, raster or compute, not '{}'", text);
  return DrawMode::automatic;
}

}  // namespace mote::app
