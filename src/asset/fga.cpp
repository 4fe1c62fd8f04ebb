#include "asset/fga.hpp"

#include <algorithm>
#include <cmath>

#include "asset/scanner.hpp"

namespace mote {
namespace {

constexpr std::string_view axis_names = "xyz";

/// Lines mean nothing in this format. Empty at the text's end.
std::string_view word_on_any_line(WordScanner& scanner) {
  std::string_view word = scanner.word();
  while (word.empty() && scanner.next_line()) word = scanner.word();
  return word;
}

std::string_view header_word(WordScanner& scanner) {
  const std::string_view word = word_on_any_line(scanner);
  if (word.empty()) scanner.refuse("a field starts with 9 numbers: its counts of cells, its minimum and its maximum");
  return word;
}

VectorField read_header(WordScanner& scanner) {
  VectorField field;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = header_word(scanner);
    const float count = scanner.number(word);
    if (count < 1 || count > max_field_side || count != std::floor(count)) {
      scanner.refuse("the count of cells along {} is {}; it must be a whole number from 1 to {}", axis_names[axis],
                     excerpt_of(word), max_field_side);
    }
    field.counts[axis] = static_cast<std::uint32_t>(count);
  }
  for (int axis = 0; axis < 3; ++axis) field.low[axis] = scanner.coordinate(header_word(scanner));
  for (int axis = 0; axis < 3; ++axis) {
    const float low = field.low[axis];
    const float high = field.high[axis] = scanner.coordinate(header_word(scanner));
    if (high < low) scanner.refuse("the maximum {}, {}, is below the minimum, {}", axis_names[axis], high, low);
    if (high == low && field.counts[axis] > 1)
      scanner.refuse("the box has no size along {}, yet has {} cells along it", axis_names[axis], field.counts[axis]);
  }
  return field;
}

}  // namespace

VectorField read_fga(std::string_view text) {
  WordScanner scanner(text, WordScanner::Separators::blanks_and_commas);
  VectorField field = read_header(scanner);
  const glm::uvec3 counts = field.counts;
  const std::size_t cells = std::size_t{counts.x} * counts.y * counts.z;
  const std::string need = fmt::format("{}x{}x{} cells need {} numbers", counts.x, counts.y, counts.z, 3 * cells);

  // The header may promise far more than the text holds.
  constexpr std::size_t least_vector_bytes = std::string_view("0,0,0,").size();
  field.vectors.reserve(std::min(cells, text.size() / least_vector_bytes));
  for (std::size_t cell = 0; cell < cells; ++cell) {
    glm::vec3 vector{};
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = word_on_any_line(scanner);
      if (word.empty()) scanner.refuse("{}, but the file ends after {}", need, (3 * cell) + axis);
      vector[axis] = scanner.number(word);
    }
    field.vectors.push_back(vector);
  }
  if (!word_on_any_line(scanner).empty()) scanner.refuse("{}, but the file has more", need);
  return field;
}

}  // namespace mote
