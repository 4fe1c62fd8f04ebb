# Writes OUTPUT, which defines FUNCTION as a map from each of FILES, below ROOT, to its bytes.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" hex HEX)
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
