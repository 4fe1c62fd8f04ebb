#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mote/image.hpp"
#include "mote/result.hpp"

namespace mote::app {

/// UTF-8 text, in the font whose bytes are given or else in the built-in one.
Result<TextImage> render_text(std::string_view text, std::optional<std::string> font);

}  // namespace mote::app
