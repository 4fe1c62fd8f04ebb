// Stands in for fast_float in the browser, where its tables would be 4% of the download. Short decimals, which are
// nearly all that meshes have, take the exact fast path of Clinger, "How to Read Floating Point Numbers Accurately",
// 1990. The rest go to strtod, which has no locale here.
#pragma once

#include <cerrno>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <string>

namespace fast_float {

inline std::from_chars_result parse_slowly(const char* first, const char* last, double& value) {
  const std::string text(first, last);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(text.c_str(), &end);
  if (end == text.c_str() || text.find_first_of("+ \t") == 0) return {first, std::errc::invalid_argument};
  value = number;
  const bool is_out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
  return {first + (end - text.c_str()), is_out_of_range ? std::errc::result_out_of_range : std::errc()};
}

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
  if (digits == 0 || digits > max_exact_digits || has_exponent) return parse_slowly(first, last, value);
  value = (is_negative ? -mantissa : mantissa) / divisor;
  return {at, std::errc()};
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
