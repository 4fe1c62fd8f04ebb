#include "editing/edits.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "common/effect_file.hpp"

namespace mote::editor {
namespace {

using Kind = TomlNode::Kind;

/// Every TOML syntax for a table or a list.
constexpr std::string_view every_style = R"(# The file's own comment.
seed = 0x10 # sixteen
params.heat = { default = 1_0.5, min = -inf }
params."two words" = 'a # b'

[view.camera]
eye = [ 1, 2,
  3 ]

# The first emitter.
[[emitter]]
name = """two
lines"""
update = [
  # Falling.
  { type = "gravity" }, # down
  { type = "drag", rate.min = 1, rate.max = 2 }  # slower
]

[emitter.draw]
size = { curve = [[0, 1], [1, 0]] }

[emitter.draw.color]
by = "p.age"

[[emitter]] # second
  rate = 5
  spawn = [{type="box"},{type="disc",radius=2},]

[[emitter.draw]]
type = "point"
[[emitter.draw]]
opacity = 0.5)";

TomlNode tree(std::string_view text) {
  const std::optional<TomlNode> root = parse(text);
  if (!root) throw std::runtime_error(fmt::format("not TOML:\n{}", text));
  return *root;
}

TomlNode value(std::string_view toml) { return tree(fmt::format("v = {}", toml)).children.at(0); }

/// A canonical form that ignores syntax. Empty tables are omitted, since they need not be written.
std::string canonical(const TomlNode& node) {
  if (node.kind < Kind::list) return fmt::format("{}{:?}", node.number, node.text);
  std::vector<std::string> parts;
  for (const TomlNode& child : node.children) {
    const std::string inner = canonical(child);
    if (node.kind == Kind::list) parts.push_back(inner);
    if (node.kind == Kind::table && inner != "{}" && inner != "[]") parts.push_back(child.key + "=" + inner);
  }
  if (node.kind == Kind::list) return fmt::format("[{}]", fmt::join(parts, ","));
  std::ranges::sort(parts);
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::multiset<std::string> comments_of(const std::string& text) {
  std::multiset<std::string> comments;
  for (const std::string& line : lines_of(text)) {
    if (const std::size_t at = line.rfind("# "); at != std::string::npos && line.find('\'') == std::string::npos)
      comments.insert(line.substr(at, line.find('\r') - at));
  }
  return comments;
}

void list_paths(const TomlNode& node, const Path& path, std::vector<Path>& paths) {
  for (const TomlNode& child : node.children) {
    paths.push_back(path / child.key);
    list_paths(child, path / child.key, paths);
  }
}

std::vector<Path> paths_of(const TomlNode& root) {
  std::vector<Path> paths;
  list_paths(root, {}, paths);
  return paths;
}

std::vector<std::string> documents() {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : every_style) windows += c == '\n' ? std::string("\r\n") : std::string(1, c);
  std::vector<std::string> all{std::string(every_style), windows};
  for (const std::string& name : app::shipped_effects()) all.push_back(app::EffectFile::open(name).text);
  return all;
}

TomlNode& node_at(TomlNode& root, const Path& path) {
  TomlNode* node = &root;
  for (const std::string& key : path) node = &*std::ranges::find(node->children, key, &TomlNode::key);
  return *node;
}

/// Makes one edit to the text, and the same one to the tree.
std::string edit_both(const std::string& text, TomlNode& model, std::mt19937& random) {
  const std::vector<Path> paths = paths_of(model);
  const Path& path = paths[random() % paths.size()];
  TomlNode& node = node_at(model, path);
  std::vector<TomlNode>& siblings = node_at(model, {path.begin(), path.end() - 1}).children;
  const std::string number = std::to_string(random() % 1000);
  const std::size_t count = node.children.size();
  if (random() % 5 == 0) {
    siblings.erase(siblings.begin() + (&node - siblings.data()));
    return erase(text, path);
  }
  if (node.kind == Kind::table) {
    const std::string key = fmt::format("new {}", random());
    node.children.push_back(value(number));
    node.children.back().key = key;
    return set(text, path / key, number);
  }
  if (node.kind != Kind::list) {
    const std::string toml = random() % 2 == 0 ? number : fmt::format("{{ min = 0, max = [{}] }}", number);
    node = value(toml);
    node.key = path.back();
    return set(text, path, toml);
  }
  if (count > 1 && random() % 2 == 0) {
    const std::size_t index = random() % (count - 1);
    std::swap(node.children[index], node.children[index + 1]);
    std::string swapped = swap_with_next(text, path, index);
    EXPECT_EQ(comments_of(swapped), comments_of(text));
    return swapped;
  }
  if (node.style != TomlNode::Style::value || random() % 2 == 0) {
    node.children.push_back(value(fmt::format("{{ n = {} }}", number)));
    return append(text, path, {{"n", number}});
  }
  const std::size_t index = random() % (count + 1);
  node.children.insert(node.children.begin() + static_cast<std::ptrdiff_t>(index), value(number));
  return insert(text, path, index, number);
}

TEST(Syntax, ReadsWhatIsWritten) {
  EXPECT_EQ(value("0x1f").number, 31);
  EXPECT_EQ(value("+1_000.5e1").number, 10005);
  EXPECT_TRUE(std::isinf(value("-inf").number));
  EXPECT_EQ(value(R"("a\"\u00e9\n")").text, "a\"é\n");
  EXPECT_EQ(value(R"('\n')").text, "\\n");
  EXPECT_EQ(value("\"\"\"\na\\\n   b\"\"\"\"").text, "ab\"");
  EXPECT_EQ(value("1979-05-27 07:32:00").kind, Kind::date);
  EXPECT_EQ(canonical(tree("a.b = 1\n[c.d]\ne = [true]")), canonical(value("{ c.d = { e = [true] }, a = { b = 1 } }")));
  EXPECT_FALSE(parse("a = [1"));
}

TEST(Syntax, AnyTextSurvivesQuoting) {
  for (const std::string text : {"", "\"\\", "a\nb\t\x7f", "é # ]", "'''"})
    EXPECT_EQ(value(toml_string(text)).text, text);
}

TEST(Edits, ChangingANumberChangesThatNumberAlone) {
  for (const std::string& text : documents()) {
    const TomlNode root = tree(text);
    for (const Path& path : paths_of(root)) {
      const TomlNode& node = *root.find(path);
      if (node.kind != Kind::number) continue;
      EXPECT_EQ(set(text, path, "42.5"), text.substr(0, node.span.begin) + "42.5" + text.substr(node.span.end));
      EXPECT_EQ(value(node.span.in(text)).number, node.number);
    }
  }
}

TEST(Edits, ModulesKeepTheirLinesAndComments) {
  const std::string text = "update = [\n  # Falls.\n  { a = 1 }, # down\n  { b = 2 } # up\n]\n";
  EXPECT_EQ(swap_with_next(text, {"update"}, 0), "update = [\n  { b = 2 }, # up\n  # Falls.\n  { a = 1 } # down\n]\n");
  EXPECT_EQ(append(text, {"update"}, {{"c", "3"}}),
            "update = [\n  # Falls.\n  { a = 1 }, # down\n  { b = 2 }, # up\n  { c = 3 }\n]\n");
  EXPECT_EQ(erase(text, {"update", "1"}), "update = [\n  # Falls.\n  { a = 1 }, # down\n]\n");
}

TEST(Edits, MissingTablesAreMade) {
  const std::string text = "# Mine.\n\n[[emitter]]\nrate = 1\n";
  EXPECT_EQ(set(text, {"view", "bloom"}, "1"), "# Mine.\n\n[view]\nbloom = 1\n\n[[emitter]]\nrate = 1\n");
  EXPECT_EQ(set(text, {"seed"}, "1"), "# Mine.\n\nseed = 1\n\n[[emitter]]\nrate = 1\n");
  EXPECT_EQ(set(text, {"emitter", "0", "draw", "size"}, "2"), text + "draw = { size = 2 }\n");
}

TEST(Edits, ASingleTableBecomesAList) {
  for (const std::string text : {"[draw]\na = 1\n", "draw = { a = 1 }", "[draw.a]\nb = 1"}) {
    const TomlNode before = tree(text);
    EXPECT_EQ(canonical(*tree(append(text, {"draw"}, {{"z", "2"}})).child("draw")),
              fmt::format("[{},{{z=2\"\"}}]", canonical(*before.child("draw"))));
  }
}

TEST(Edits, RandomEditsMatchTheSameEditsOnTheTree) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (const std::string& original : documents()) {
    for (int run = 0; run < 12; ++run) {
      std::string text = original;
      for (int step = 0; step < 12 && !tree(text).children.empty(); ++step) {
        TomlNode model = tree(text);
        const std::string edited = edit_both(text, model, random);
        ASSERT_EQ(canonical(tree(edited)), canonical(model)) << "from:\n" << text << "\nto:\n" << edited;
        if (text.find('\r') != std::string::npos) {
          ASSERT_EQ(std::ranges::count(edited, '\r'), std::ranges::count(edited, '\n')) << edited;
        }
        text = edited;
      }
    }
  }
}

}  // namespace
}  // namespace mote::editor
