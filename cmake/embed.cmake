# Writes OUTPUT, which defines FUNCTION as a map from each of FILES, below ROOT, to its bytes. DROP_COMMENTS is for
# shaders in a download: it leaves out their comment lines and indentation.
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" hex HEX)
  if(DROP_COMMENTS)
    file(READ "${ROOT}/${file}" text)
    string(REGEX REPLACE "\n *(// |#extern )[^\n]*" "" text "\n${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(HEX "${text}" hex)
  endif()
  # An array, since MSVC refuses a string literal of over 16 KB, or of over 64 KB in pieces.
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char file_${index}[] = {${bytes}0};\n")
  string(APPEND entries "      {\"${file}\", {reinterpret_cast<const char*>(file_${index}), sizeof(file_${index}) - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
string(REGEX MATCH "^(.*)::([^:]*)$" unused "${FUNCTION}")
file(WRITE "${OUTPUT}" "#include <map>
#include <string_view>

namespace ${CMAKE_MATCH_1} {

${arrays}
const std::map<std::string_view, std::string_view>& ${CMAKE_MATCH_2}() {
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}

}
")
