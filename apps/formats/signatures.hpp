// Recognises common formats, so that a message can name one that is not read.
#pragma once

#include <string_view>

namespace mote::app {

/// Such as "a LAS or LAZ point cloud" or "a GIF image". Empty if the first bytes are of no known format.
std::string_view describe_content(std::string_view bytes);

/// The same, for formats that have no signature. The extension is in lower case, with its dot.
std::string_view describe_extension(std::string_view extension);

}  // namespace mote::app
