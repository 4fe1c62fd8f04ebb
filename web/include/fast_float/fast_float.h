// Stands in for fast_float in the browser, where its tables would be 4% of the download. Short decimals, which are
// nearly all that meshes have, take the exact fast path of Clinger, "How to Read Floating Point Numbers Accurately",
// 1990. The rest go to JavaScript's parseFloat, since strtod would link 128-bit software floats.
#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>

namespace fast_float {

/// In src/wasm/scan-float.ts. Returns the length of the number that the text starts with, or 0 if there is none.
extern "C" std::size_t scan_float(const char* text, std::size_t length, double* value);

inline std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  constexpr int max_exact_digits = 15;
  const bool is_negative = first != last && *first == '-';
  const char* at = is_negative ? first + 1 : first;
  double mantissa = 0;
  double divisor = 1;
  int digits = 0;
  for (bool is_fraction = false; at != last; ++at) {
    if (*at == '.' && !is_fraction) {
      is_fraction = true;
    } else if (*at >= '0' && *at <= '9') {
      mantissa = (10 * mantissa) + (*at - '0');
      divisor *= is_fraction ? 10 : 1;
      ++digits;
    } else {
      break;
    }
  }
  const bool has_exponent = at != last && (*at == 'e' || *at == 'E');
  if (digits > 0 && digits <= max_exact_digits && !has_exponent) {
    value = (is_negative ? -mantissa : mantissa) / divisor;
    return {at, std::errc()};
  }
  const std::size_t length = scan_float(first, static_cast<std::size_t>(last - first), &value);
  if (length == 0) return {first, std::errc::invalid_argument};
  const bool is_out_of_range = mantissa != 0 && (value == 0 || std::isinf(value));
  return {first + length, is_out_of_range ? std::errc::result_out_of_range : std::errc()};
}

inline std::from_chars_result from_chars(const char* first, const char* last, float& value) {
  double wide = value;
  const auto [end, error] = from_chars(first, last, wide);
  value = static_cast<float>(wide);
  return {end, std::isinf(value) && std::isfinite(wide) ? std::errc::result_out_of_range : error};
}

template <std::integral Integer>
std::from_chars_result from_chars(const char* first, const char* last, Integer& value) {
  return std::from_chars(first, last, value);
}

}  // namespace fast_float
