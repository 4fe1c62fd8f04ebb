#include "formats/scalar.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace mote::app {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();
    const double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    return bits >= 0x8000 ? -magnitude : magnitude;
  }
};

template <class Stored>
void load_as(bool is_big_endian, const char* first, std::size_t stride, std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), first + (i * stride), bytes.size());
    if (is_big_endian) std::ranges::reverse(bytes);
    out[i] = static_cast<double>(std::bit_cast<Stored>(bytes));
  }
}

}  // namespace

void load_scalars(Scalar type, const char* first, std::size_t stride, std::span<double> out) {
  using Loaders = std::array<decltype(&load_as<float>), 4>;
  // By kind, and then by the logarithm of the size.
  static constexpr std::array loaders{
      Loaders{load_as<std::int8_t>, load_as<std::int16_t>, load_as<std::int32_t>, load_as<std::int64_t>},
      Loaders{load_as<std::uint8_t>, load_as<std::uint16_t>, load_as<std::uint32_t>, load_as<std::uint64_t>},
      Loaders{nullptr, load_as<Half>, load_as<float>, load_as<double>}};
  loaders[static_cast<std::size_t>(type.kind)][std::countr_zero(type.bytes)](type.is_big_endian, first, stride, out);
}

}  // namespace mote::app
