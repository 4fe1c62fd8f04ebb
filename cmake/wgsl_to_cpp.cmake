# Writes OUTPUT, which declares the structs and constants of the WGSL file INPUT in C++, with WGSL's layout.
file(READ "${INPUT}" code)
string(REGEX REPLACE "\n  ([a-z_0-9]+): ([^\n]+)," "\n  alignas(align_of<\\2>) \\2 \\1{};" code "${code}")
string(REGEX REPLACE "(^|\n)const " "\\1inline constexpr auto " code "${code}")
string(REPLACE "\n}" "\n};" code "${code}")
file(WRITE "${OUTPUT}" "#pragma once\n\n#include \"base/wgsl_types.hpp\"\n\nnamespace mote::wgsl {\n\n${code}\n}\n")
