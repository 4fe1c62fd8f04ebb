// Generates WGSL for constants, ranges, curves and expressions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/code.hpp"
#include "effect/value.hpp"

namespace mote {

/// One element of the `tunables` uniform.
using Tunable = std::array<std::uint32_t, 4>;

/// What a uniform binding holds at WebGPU's default limits.
inline constexpr std::size_t max_tunables = 4096;

std::string_view wgsl_type(Type type);
std::string wgsl_literal(const Value& constant);

/// FNV-1a and a final mix, so that texts which differ only in their last letter give unrelated numbers.
std::uint32_t hash_of(std::string_view text);

/// Writes the values of one emitter, and collects their constants for the `tunables` uniform.
class ValueWriter {
public:
  explicit ValueWriter(std::string emitter) : emitter_(std::move(emitter)) {}
  /// For a material's values. `p` is then the Surface, and the constants are read by `material_words`.
  static ValueWriter per_pixel();

  /// Declares `fn NAME(p: Particle)`, which gives the value. The name also seeds its random numbers, so they stay the
  /// same when other parts of the file are edited.
  void declare(Code& code, const std::string& name, const Value& value);

  /// WGSL for the random seed of the call site `name`.
  [[nodiscard]] std::string site(std::string_view name);

  /// WGSL for a number that tells this emitter from others, and so must not be in the code that they share.
  [[nodiscard]] std::string add_identity(std::uint32_t word);

  /// Returns the index of the first.
  std::size_t add_tunables(std::span<const Tunable> more, const Location& where);

  [[nodiscard]] const std::vector<Tunable>& tunables() const { return tunables_; }
  [[nodiscard]] const std::vector<Tunable>& identity() const { return identity_; }

private:
  std::vector<std::string> terms(Code& code, const std::string& name, const Value& value);
  std::string add_tunable(const Value& constant);
  std::string formula(Code& code, const std::string& name, const Value& value);
  void declare_curve(Code& code, const std::string& name, const Value& curve);
  void declare_expression(Code& code, const std::string& name, const Value& value);

  void open_function(Code& code, const std::string& name, const Value& value) const;

  std::string emitter_;
  bool is_per_pixel_ = false;
  std::vector<Tunable> tunables_;
  std::vector<Tunable> identity_{1};
  std::size_t identity_words_ = 0;
};

}  // namespace mote
