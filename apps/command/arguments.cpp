#include "command/arguments.hpp"

#include <charconv>
#include <limits>

namespace mote::app {
namespace {

constexpr std::uint32_t any_whole = std::numeric_limits<std::uint32_t>::max();

template <class T>
T parse(const std::string& flag, const std::string& text, T least, T most, std::string_view kind) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool within = value >= least && value <= most;
  if (error != std::errc() || end != text.data() + text.size() || !within) {
    fail<UsageError>("{}: expected {} from {} to {}, not '{}'", flag, kind, least, most, text);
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

double parse_number(const std::string& flag, const std::string& text, double least, double most) {
  return parse(flag, text, least, most, "a number");
}

std::uint32_t parse_whole(const std::string& flag, const std::string& text, std::uint32_t least, std::uint32_t most) {
  return parse(flag, text, least, most, "a whole number");
}

double parse_frame_rate(const std::string& text) {
  constexpr double least = 0.001;
  constexpr double most = 10'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return parse_number("--fps", text, least, most);
  const double seconds = parse_whole("--fps", text.substr(slash + 1), 1, any_whole);
  return parse_number("--fps", text.substr(0, slash), least * seconds, most * seconds) / seconds;
}

Size parse_size(const std::string& text) {
  const auto [width, height] = split("--size", text, "xX", "WIDTHxHEIGHT, such as 1280x720");
  return {parse_whole("--size", width, 1, any_whole), parse_whole("--size", height, 1, any_whole)};
}

Size parse_sheet(const std::string& text) {
  const auto [columns, rows] = split("--sheet", text, "xX", "COLUMNSxROWS, such as 8x8");
  return {parse_whole("--sheet", columns, 1, 256), parse_whole("--sheet", rows, 1, 256)};
}

FrameRange parse_frames(const std::string& text) {
  const auto [first, end] = split("--frames", text, ":", "FIRST:END, such as 0:60");
  const FrameRange range{parse_whole("--frames", first, 0, any_whole), parse_whole("--frames", end, 1, any_whole)};
  if (range.first >= range.end) fail<UsageError>("--frames: {} holds no frames; A:B means A to B-1", text);
  return range;
}

PointerKey parse_pointer(const std::string& text) {
  constexpr std::string_view form = "SECONDS:X,Y, such as 0.5:640,360";
  constexpr double farthest = 1e6;
  const auto [time, place] = split("--pointer", text, ":", form);
  const auto [x, y] = split("--pointer", place, ",", form);
  return {parse_number("--pointer", time, 0, max_seconds),
          {static_cast<float>(parse_number("--pointer", x, -farthest, farthest)),
           static_cast<float>(parse_number("--pointer", y, -farthest, farthest))}};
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
