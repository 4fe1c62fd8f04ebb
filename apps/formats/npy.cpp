#include "formats/npy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "formats/refusal.hpp"
#include "formats/text.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_npy_columns = 1024;

/// Saturates far above any file's size, and far enough below 2^64 that sums cannot overflow.
std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t limit = std::uint64_t{1} << 40U;
  return a != 0 && b > limit / a ? limit : a * b;
}

std::uint64_t element_count(std::span<const std::uint64_t> shape) {
  std::uint64_t count = 1;
  for (const std::uint64_t length : shape) count = saturating_product(count, length);
  return count;
}

struct Dtype {
  explicit Dtype(std::string_view code) {
    if (code.size() >= 2 && code[1] == 'O') refuse("it holds Python objects; save an array of numbers");
    const std::optional<std::uint64_t> size =
        code.size() > 2 ? to_count(code.substr(2, code.find('[') - 2)) : std::nullopt;
    if (!size) refuse("'{}' is not a dtype", excerpt(code));
    bytes = saturating_product(*size, code[1] == 'U' ? 4 : 1);
    const std::size_t kind = std::string_view("iuf").find(code[1]);
    if (kind != std::string_view::npos && bytes <= 8 && std::has_single_bit(bytes) && (code[1] != 'f' || bytes > 1))
      scalar = Scalar{static_cast<Scalar::Kind>(kind), static_cast<std::uint8_t>(bytes), code[0] == '>'};
  }

  std::uint64_t bytes = 0;
  std::optional<Scalar> scalar;  ///< None for strings, dates, padding and so on.
};

/// The header is a Python dict, as `repr` writes it.
class NpyHeader {
public:
  explicit NpyHeader(std::string_view text) : rest_(text) {
    expect("{");
    while (!take("}")) {
      const std::string_view key = string();
      expect(":");
      if (key == "descr") {
        read_descr();
      } else if (key == "shape") {
        shape = tuple();
      } else {
        is_fortran_order = take("True");
        if (!is_fortran_order) expect("False");
      }
      take(",");
    }
  }

  std::vector<std::uint64_t> shape;
  bool is_fortran_order = false;
  std::uint64_t item_bytes = 0;
  std::optional<Scalar> scalar;              ///< Of a plain array.
  std::vector<VertexReader::Column> fields;  ///< Of a structured one, with no strides.

private:
  bool take(std::string_view token) {
    rest_ = trimmed(rest_);
    const bool is_next = rest_.starts_with(token);
    if (is_next) rest_.remove_prefix(token.size());
    return is_next;
  }

  void expect(std::string_view token) {
    if (!take(token)) refuse("its header cannot be read, at '{}'", excerpt(rest_));
  }

  std::string_view take_until(std::size_t end) {
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view string() {
    const std::string_view quote = take("\"") ? "\"" : "'";
    if (quote == "'") expect(quote);
    const std::string_view text = take_until(rest_.find(quote));
    expect(quote);
    return text;
  }

  std::vector<std::uint64_t> tuple() {
    std::vector<std::uint64_t> lengths;
    expect("(");
    while (!take(")")) {
      const std::optional<std::uint64_t> length = to_count(take_until(rest_.find_first_not_of("0123456789")));
      if (!length) refuse("its header cannot be read, at '{}'", excerpt(rest_));
      lengths.push_back(*length);
      take("L");  // Python 2's long.
      take(",");
    }
    return lengths;
  }

  void read_descr() {
    if (take("[")) {
      for (; !take("]"); take(",")) read_field();
      return;
    }
    const std::string_view code = string();
    const Dtype dtype(code);
    if (!dtype.scalar) refuse("its dtype is '{}'; save it as integers, or floats of up to 64 bits", excerpt(code));
    scalar = dtype.scalar;
    item_bytes = dtype.bytes;
    fields.clear();
  }

  /// A subarray's elements are named as `position0`, `position1` and so on.
  void read_field() {
    expect("(");
    const std::string name(string());
    expect(",");
    const Dtype dtype(string());
    const std::uint64_t count = take(",") ? element_count(tuple()) : 1;
    expect(")");
    for (std::uint64_t i = 0; dtype.scalar && count <= 4 && i < count; ++i) {
      fields.push_back({count == 1 ? name : fmt::format("{}{}", name, i), *dtype.scalar,
                        static_cast<std::size_t>(item_bytes + (i * dtype.bytes))});
    }
    item_bytes = saturating_product(1, item_bytes + saturating_product(count, dtype.bytes));
    scalar.reset();
  }

  std::string_view rest_;
};

std::string_view take_npy_header(std::string_view& bytes) {
  if (bytes.size() < 12) refuse("the file is cut short");
  const int version = static_cast<unsigned char>(bytes[6]);
  if (version < 1 || version > 3) refuse("it is version {} of .npy, and mote reads 1 to 3", version);
  const Scalar length_type{Scalar::Kind::unsigned_integer, static_cast<std::uint8_t>(version == 1 ? 2 : 4)};
  const auto length = static_cast<std::size_t>(load_scalar(length_type, &bytes[8]));
  bytes.remove_prefix(8 + length_type.bytes);
  if (length > bytes.size()) refuse("the file is cut short");
  const std::string_view header = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return header;
}

/// A point is along the last axis, or along the first of a shape such as (3, n).
std::vector<VertexReader::Column> plain_columns(const NpyHeader& header, Scalar type, std::size_t items) {
  const std::vector<std::uint64_t>& shape = header.shape;
  const bool is_transposed = shape.size() == 2 && (shape[0] == 2 || shape[0] == 3) && shape[1] > 16;
  if (shape.size() < 2 || (!is_transposed && (shape.back() < 2 || shape.back() > max_npy_columns)))
    refuse("its shape is ({}), and points need one such as (n, 2), (n, 3) or (n, 6)", fmt::join(shape, ", "));
  const auto width = static_cast<std::size_t>(is_transposed ? shape[0] : shape.back());
  const bool is_planar = header.is_fortran_order != is_transposed;
  std::vector<VertexReader::Column> columns;
  columns.reserve(width);
  for (std::size_t i = 0; i < width; ++i) {
    columns.push_back(
        {"", type, i * type.bytes * (is_planar ? items / width : 1), type.bytes * (is_planar ? 1 : width)});
  }
  return columns;
}

}  // namespace

Model read_npy(std::string_view bytes, ModelUse use) {
  const NpyHeader header(take_npy_header(bytes));
  if (!header.scalar && header.fields.empty()) refuse("it holds no numbers");
  const std::uint64_t needed = saturating_product(element_count(header.shape), header.item_bytes);
  if (needed == 0) refuse("it has no points");
  if (needed > bytes.size()) refuse("the file is cut short of its shape, ({})", fmt::join(header.shape, ", "));

  auto rows = static_cast<std::size_t>(element_count(header.shape));
  std::vector<VertexReader::Column> columns = header.fields;
  for (VertexReader::Column& column : columns) column.stride = static_cast<std::size_t>(header.item_bytes);
  if (header.scalar) {
    columns = plain_columns(header, *header.scalar, rows);
    rows /= columns.size();
  }
  VertexReader vertices(std::move(columns), use, rows, FourthChannel::alpha_last);
  vertices.add_rows(std::to_address(bytes.begin()), rows);
  Model cloud = std::move(vertices).finish();
  remove_missing_points(cloud);
  return cloud;
}

}  // namespace mote::app
