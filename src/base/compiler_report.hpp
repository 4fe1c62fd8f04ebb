// Parses shader compilers' error reports: naga's natively and in Firefox, Tint's in Chromium.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

/// Joins a name to its module's in generated code, and is taken out of reports again.
inline constexpr std::string_view module_qualifier = "_of_module_";

/// The byte offset in `wgsl` that the report points at.
std::optional<std::size_t> error_offset(std::string_view report, std::string_view wgsl);

/// The error message, without excerpts of generated code.
std::string summarise_report(std::string_view report);

}  // namespace mote
