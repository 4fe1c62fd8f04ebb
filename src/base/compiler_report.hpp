// Reading what a shader compiler says: naga natively and in Firefox, Tint in Chromium.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

/// Joins a name to its module's in generated code, and is taken out of reports again.
inline constexpr std::string_view module_qualifier = "_of_module_";

/// Where in `wgsl` the problem lies.
std::optional<std::size_t> offset_named_in(std::string_view report, std::string_view wgsl);

/// What is wrong, without quotations of generated code.
std::string gist_of(std::string_view report);

}  // namespace mote
