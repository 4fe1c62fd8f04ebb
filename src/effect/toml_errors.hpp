// The TOML parser says which character it did not expect. This says which mistake that usually is.
#pragma once

#include <string_view>

#include "base/source.hpp"

namespace mote {

/// `description` is the parser's, and `offset` is where `where` lies in `text`.
[[noreturn]] void fail_on_syntax(std::string_view description, const Location& where, std::string_view text,
                                 std::size_t offset);

}  // namespace mote
