// The files of shaders/, which are compiled into the library, and the linker that joins them. It knows four directives:
//
//   #import "PATH"      Inserts that file, unless the shader has it already.
//   @binding(auto)      Takes the next number in group 0. C++ binds by the variable's name; see gpu/bindings.hpp.
//   #writes NAME...     Makes storage buffers that an imported file declares read_write, in any shader with this file.
//   #extern NAME...     Lists what the file uses from the one that imports it. Only tests read it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/code.hpp"

namespace mote {

/// By path below shaders/, such as "sim/step.wgsl".
const std::map<std::string_view, std::string_view>& shader_files();

/// The browser package fetches some files only when they are first asked for, and this gives nothing until they have
/// come. Linking one fails meanwhile. Elsewhere every file is always there.
std::optional<std::string_view> request_shader_file(std::string_view path);

/// A whole shader: generated `declarations`, then the file at `path`, then the files that the declarations import.
Code link_shader(const Code& declarations, std::string_view path);

/// The same for a file that needs no generated code.
std::string link_shader(std::string_view path);

}  // namespace mote
