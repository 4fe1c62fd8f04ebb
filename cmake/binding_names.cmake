# Writes OUTPUT, which has a constant in mote::bind for each name that a binding has in the WGSL below ROOT. It is left
# untouched if they are the same, so that most edits to a shader recompile no C++.
file(GLOB_RECURSE files ${ROOT}/*.wgsl)
set(names "")
foreach(file IN LISTS files)
  file(READ ${file} wgsl)
  string(REGEX MATCHALL "@binding\\(auto\\) [^:]*" declarations "${wgsl}")
  list(TRANSFORM declarations REPLACE ".* " "")
  list(APPEND names ${declarations})
endforeach()
list(REMOVE_DUPLICATES names)
list(SORT names)
set(constants "")
foreach(name IN LISTS names)
  string(APPEND constants "inline constexpr gpu::BindingName ${name}{\"${name}\"};\n")
endforeach()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT "#pragma once

#include \"gpu/bindings.hpp\"

namespace mote::bind {

@constants@
}
")
