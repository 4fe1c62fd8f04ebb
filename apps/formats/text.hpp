// Lines, words and numbers, for the text formats and the headers of binary ones.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mote::app {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trimmed(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string lower_case(std::string_view text);

/// Short and printable, for a message.
std::string excerpt(std::string_view text, std::size_t max_length = 60);

/// Removes the first word, or the first line and its LF, CRLF or CR, and returns it.
std::string_view take_word(std::string_view& text);
std::string_view take_line(std::string_view& text);

/// The number of the line that `at` points into, from 1.
std::size_t line_number(std::string_view text, const char* at);

/// The whole word, which may be any C library's spelling of NaN.
std::optional<double> to_number(std::string_view word);
std::optional<std::uint64_t> to_count(std::string_view word);

}  // namespace mote::app
