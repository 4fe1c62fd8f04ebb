// Files that are compiled into the viewer.
#pragma once

#include <map>
#include <string_view>

namespace mote::viewer {

/// By path below this folder.
const std::map<std::string_view, std::string_view>& resources();

/// The fonts that the build found, by file name.
const std::map<std::string_view, std::string_view>& fonts();

}  // namespace mote::viewer
