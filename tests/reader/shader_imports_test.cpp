// How the files of shaders/ depend on each other.
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "base/shaders.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using Names = std::set<std::string>;

struct ShaderFile {
  Names imports;
  Names globals;  ///< Declared at module scope.
  Names locals;   ///< Parameters, members and variables, and what it lists as #extern.
  Names used;
};

/// Returns the other lines.
std::string read_directives(ShaderFile& file, std::string_view wgsl) {
  std::string code;
  std::istringstream lines{std::string(wgsl)};
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> words = line.starts_with('#') ? split_words(line) : std::vector<std::string>{""};
    if (words[0] == "#import") file.imports.insert(words[1].substr(1, words[1].size() - 2));
    if (words[0] == "#extern") file.locals.insert(words.begin() + 1, words.end());
    if (words[0] == "#writes") file.used.insert(words.begin() + 1, words.end());
    if (words[0].empty()) code += line + '\n';
  }
  return code;
}

ShaderFile parse_shader_file(std::string_view wgsl) {
  ShaderFile file;
  const std::vector<Token> tokens = tokenize_trusted(read_directives(file, wgsl), {});
  const Names keywords{"fn", "const", "struct", "alias", "var", "let"};
  int depth = 0;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    depth += (text == "{" || text == "(" ? 1 : 0) - (text == "}" || text == ")" ? 1 : 0);
    if (tokens[at].kind != Token::Kind::name || is_member(tokens, at) || tokens[at - 1].text == "@") continue;
    const bool is_declared = keywords.contains(tokens[at - 1].text) || tokens[at + 1].text == ":";
    if (is_declared) (depth == 0 ? file.globals : file.locals).insert(text);
    if (!is_declared) file.used.insert(text);
  }
  return file;
}

/// Modules are left out: they are compiled into a kernel, and see what it has.
std::map<std::string, ShaderFile> parsed_shader_files() {
  std::map<std::string, ShaderFile> files;
  for (const auto& [path, wgsl] : shader_files()) {
    if (!path.starts_with("modules/")) files[std::string(path)] = parse_shader_file(wgsl);
  }
  return files;
}

/// All that `edges` leads to from `start`, in one step or more.
Names reachable(const std::map<std::string, Names>& edges, const std::string& start) {
  Names found;
  for (std::vector waiting{start}; !waiting.empty();) {
    const auto next = edges.find(waiting.back());
    waiting.pop_back();
    for (const std::string& name : next != edges.end() ? next->second : Names{}) {
      if (found.insert(name).second) waiting.push_back(name);
    }
  }
  return found;
}

TEST(ShaderFiles, ImportWhatTheyUse) {
  const std::map<std::string, ShaderFile> files = parsed_shader_files();
  std::map<std::string, Names> imports;
  Names declared_anywhere;
  for (const auto& [path, file] : files) {
    imports[path] = file.imports;
    declared_anywhere.insert(file.globals.begin(), file.globals.end());
  }
  ASSERT_TRUE(declared_anywhere.contains("state"));
  for (const auto& [path, file] : files) {
    Names visible = file.locals;
    visible.insert(file.globals.begin(), file.globals.end());
    for (const std::string& other : reachable(imports, path))
      visible.insert(files.at(other).globals.begin(), files.at(other).globals.end());
    for (const std::string& name : file.used)
      EXPECT_TRUE(visible.contains(name) || !declared_anywhere.contains(name)) << path << " does not import " << name;
  }
}

TEST(ShaderFiles, FoldersImportEachOtherOneWayOnly) {
  const auto folder_of = [](const std::string& path) { return std::filesystem::path(path).parent_path().string(); };
  std::map<std::string, Names> imports;
  for (const auto& [path, file] : parsed_shader_files()) {
    for (const std::string& other : file.imports) {
      if (folder_of(other) != folder_of(path)) imports[folder_of(path)].insert(folder_of(other));
    }
  }
  ASSERT_TRUE(imports["sim"].contains("lib"));
  for (const auto& [folder, others] : imports) EXPECT_FALSE(reachable(imports, folder).contains(folder)) << folder;
}

TEST(ShaderFiles, BindingsAreNumberedInOrderAndWritableOnlyWhereWritten) {
  EXPECT_THAT(link_shader("sim/step.wgsl"), ::testing::HasSubstr(") var<storage, read_write> state:"));
  const std::string reading = link_shader("sim/export.wgsl");
  EXPECT_THAT(reading, ::testing::HasSubstr("@group(0) @binding(0) var<storage> table:"));
  EXPECT_THAT(reading, ::testing::HasSubstr("@group(0) @binding(3) var<storage> state:"));
}

}  // namespace
}  // namespace mote::test
