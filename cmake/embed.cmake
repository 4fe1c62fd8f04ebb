# Writes OUTPUT, which defines FUNCTION as a map from each of FILES, below ROOT, to its bytes.
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" hex HEX)
  # An array, since MSVC refuses a string literal of over 16 KB, or of over 64 KB in pieces.
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char file_${index}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${file}\", file_${index}, sizeof(file_${index}) - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
string(REGEX MATCH "^(.*)::([^:]*)$" unused "${FUNCTION}")
file(WRITE "${OUTPUT}" "#include <map>
#include <string_view>

namespace ${CMAKE_MATCH_1} {

${arrays}
// A constant table is data, where a map's initialiser list would be code for each entry.
const struct {
  const char* path;
  const unsigned char* bytes;
  std::size_t size;
} table[] = {
${entries}    {}};

const std::map<std::string_view, std::string_view>& ${CMAKE_MATCH_2}() {
  static const auto files = [] {
    std::map<std::string_view, std::string_view> map;
    for (const auto* file = table; file->path != nullptr; ++file)
      map[file->path] = {reinterpret_cast<const char*>(file->bytes), file->size};
    return map;
  }();
  return files;
}

}
")
