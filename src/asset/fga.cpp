#include "asset/fga.hpp"

#include <algorithm>
#include <cmath>

#include "asset/scanner.hpp"

namespace mote {
namespace {

constexpr std::string_view axis_names = "xyz";

/// FGA ignores line breaks. Empty at the end of the text.
std::string_view next_word(WordScanner& scanner) {
  std::string_view word = scanner.word();
  while (word.empty() && scanner.next_line()) word = scanner.word();
  return word;
}

std::string_view header_word(WordScanner& scanner) {
  const std::string_view word = next_word(scanner);
  if (word.empty())
    scanner.fail_at_line("a field starts with 9 numbers: its counts of cells, its minimum and its maximum");
  return word;
}

VectorField read_header(WordScanner& scanner) {
  VectorField field;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = header_word(scanner);
    const float count = scanner.number(word);
    if (count < 1 || count > max_field_resolution || count != std::floor(count)) {
      scanner.fail_at_line("the count of cells along {} is {}; it must be a whole number from 1 to {}",
                           axis_names[axis], printable_excerpt(word), max_field_resolution);
    }
    field.counts[axis] = static_cast<std::uint32_t>(count);
  }
  for (int axis = 0; axis < 3; ++axis) field.low[axis] = scanner.coordinate(header_word(scanner));
  for (int axis = 0; axis < 3; ++axis) {
    const float low = field.low[axis];
    const float high = field.high[axis] = scanner.coordinate(header_word(scanner));
    if (high < low) scanner.fail_at_line("the maximum {}, {}, is below the minimum, {}", axis_names[axis], high, low);
    if (high == low && field.counts[axis] > 1) {
      scanner.fail_at_line("the box has no size along {}, yet has {} cells along it", axis_names[axis],
                           field.counts[axis]);
    }
  }
  return field;
}

}  // namespace

VectorField read_fga(std::string_view text) {
  WordScanner scanner(text, WordScanner::Separators::blanks_and_commas);
  VectorField field = read_header(scanner);
  const glm::uvec3 counts = field.counts;
  const std::size_t cells = std::size_t{counts.x} * counts.y * counts.z;
  const std::string requirement =
      fmt::format("{}x{}x{} cells need {} numbers", counts.x, counts.y, counts.z, 3 * cells);

  // A corrupt header may claim far more cells than the text holds, so the reservation is bounded by both.
  constexpr std::size_t min_bytes_per_vector = std::string_view("0,0,0,").size();
  field.vectors.reserve(std::min(cells, text.size() / min_bytes_per_vector));
  for (std::size_t cell = 0; cell < cells; ++cell) {
    glm::vec3 vector{};
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = next_word(scanner);
      if (word.empty()) scanner.fail_at_line("{}, but the file ends after {}", requirement, (3 * cell) + axis);
      vector[axis] = scanner.number(word);
    }
    field.vectors.push_back(vector);
  }
  if (!next_word(scanner).empty()) scanner.fail_at_line("{}, but the file has more", requirement);
  return field;
}

}  // namespace mote
