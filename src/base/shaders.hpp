// The files of shaders/, which are compiled into the library.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mote {

/// By path below shaders/, such as "sim/step.wgsl".
const std::map<std::string_view, std::string_view>& shader_files();

/// `wgsl` with each `#import "PATH"` line replaced by that file, the first time that it is named.
std::string resolve_imports(std::string_view wgsl);

/// One of the shader files, with all that it imports.
std::string shader_source(std::string_view path);

}  // namespace mote
