// Turns the TOML parser's "unexpected character" errors into messages that name the likely mistake.
#pragma once

#include <string_view>

#include "base/source.hpp"

namespace mote {

/// `description` is the parser's message, and `offset` is the byte offset of `where` in `text`.
[[noreturn]] void fail_on_syntax(std::string_view description, const Location& where, std::string_view text,
                                 std::size_t offset);

}  // namespace mote
