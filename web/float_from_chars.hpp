// Emscripten's libc++ has no std::from_chars for doubles. Without one toml++ reads them with a stringstream, which
// links all of iostreams and locales. CMakeLists.txt includes this before the reader's sources.
#pragma once

#include <fast_float/fast_float.h>

#include <charconv>

#define TOML_FLOAT_CHARCONV 1
#define TOML_INT_CHARCONV 1

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  // A number that is too small is 0, as it is in the native programs.
  return {end, error == errc::result_out_of_range && value == 0 ? errc() : error};
}

}  // namespace std
