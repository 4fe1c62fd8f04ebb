# Writes OUTPUT, which defines FUNCTION as a map from each of FILES, below ROOT, to its bytes. DROP_COMMENTS is for
# shaders in a download: it leaves out their comment lines, modules' help and indentation.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" hex HEX)
  if(DROP_COMMENTS)
    file(READ "${ROOT}/${file}" text)
    string(REGEX REPLACE "\n *// [^\n]*" "" text "\n${text}")
    string(REGEX REPLACE "(, |//! )help = \"([^\"\\\\]|\\\\.)*\"" "" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(HEX "${text}" hex)
  endif()
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"${file}\", \"${bytes}\"sv},\n")
endforeach()
string(REGEX MATCH "^(.*)::([^:]*)$" unused "${FUNCTION}")
file(WRITE "${OUTPUT}" "#include <map>
#include <string_view>

namespace ${CMAKE_MATCH_1} {

const std::map<std::string_view, std::string_view>& ${CMAKE_MATCH_2}() {
  using namespace std::string_view_literals;
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}

}
")
