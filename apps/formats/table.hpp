#pragma once

#include <string_view>

#include "mote/model.hpp"

namespace mote::app {

/// Delimited text with a point on each line: XYZ, CSV, TXT, PTS or ASC. Throws a Refusal.
Model read_table(std::string_view text, ModelUse use);

/// Whether the first line that is not a comment or a count is a row of numbers, or a header with a position.
bool starts_like_table(std::string_view text);

}  // namespace mote::app
