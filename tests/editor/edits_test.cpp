#include "editor/edits.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "common/effect_file.hpp"

namespace mote::editor {
namespace {

using Kind = Item::Kind;

/// Every way that TOML has of writing a table or a list.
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

Item tree(std::string_view text) {
  const std::optional<Item> root = parse(text);
  if (!root) throw std::runtime_error(fmt::format("not TOML:\n{}", text));
  return *root;
}

Item value(std::string_view toml) { return tree(fmt::format("v = {}", toml)).children.at(0); }

/// What it means, whatever its style. A table with nothing in it may be left unwritten.
std::string meaning(const Item& item) {
  if (item.kind < Kind::list) return fmt::format("{}{:?}", item.number, item.text);
  std::vector<std::string> parts;
  for (const Item& child : item.children) {
    const std::string inner = meaning(child);
    if (item.kind == Kind::list) parts.push_back(inner);
    if (item.kind == Kind::table && inner != "{}" && inner != "[]") parts.push_back(child.key + "=" + inner);
  }
  if (item.kind == Kind::list) return fmt::format("[{}]", fmt::join(parts, ","));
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

void list_paths(const Item& item, const Path& path, std::vector<Path>& paths) {
  for (const Item& child : item.children) {
    paths.push_back(path / child.key);
    list_paths(child, path / child.key, paths);
  }
}

std::vector<Path> paths_of(const Item& root) {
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

Item& reach(Item& root, const Path& path) {
  Item* item = &root;
  for (const std::string& key : path) item = &*std::ranges::find(item->children, key, &Item::key);
  return *item;
}

/// Makes one edit to the text, and the same one to the tree.
std::string edit_both(const std::string& text, Item& model, std::mt19937& random) {
  const std::vector<Path> paths = paths_of(model);
  const Path& path = paths[random() % paths.size()];
  Item& item = reach(model, path);
  std::vector<Item>& siblings = reach(model, {path.begin(), path.end() - 1}).children;
  const std::string number = std::to_string(random() % 1000);
  const std::size_t count = item.children.size();
  if (random() % 5 == 0) {
    siblings.erase(siblings.begin() + (&item - siblings.data()));
    return erase(text, path);
  }
  if (item.kind == Kind::table) {
    const std::string key = fmt::format("new {}", random());
    item.children.push_back(value(number));
    item.children.back().key = key;
    return set(text, path / key, number);
  }
  if (item.kind != Kind::list) {
    const std::string toml = random() % 2 == 0 ? number : fmt::format("{{ min = 0, max = [{}] }}", number);
    item = value(toml);
    item.key = path.back();
    return set(text, path, toml);
  }
  if (count > 1 && random() % 2 == 0) {
    const std::size_t index = random() % (count - 1);
    std::swap(item.children[index], item.children[index + 1]);
    std::string swapped = swap_with_next(text, path, index);
    EXPECT_EQ(comments_of(swapped), comments_of(text));
    return swapped;
  }
  if (item.style != Item::Style::value || random() % 2 == 0) {
    item.children.push_back(value(fmt::format("{{ n = {} }}", number)));
    return append(text, path, {{"n", number}});
  }
  const std::size_t index = random() % (count + 1);
  item.children.insert(item.children.begin() + static_cast<std::ptrdiff_t>(index), value(number));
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
  EXPECT_EQ(meaning(tree("a.b = 1\n[c.d]\ne = [true]")), meaning(value("{ c.d = { e = [true] }, a = { b = 1 } }")));
  EXPECT_FALSE(parse("a = [1"));
}

TEST(Syntax, AnyTextSurvivesQuoting) {
  for (const std::string text : {"", "\"\\", "a\nb\t\x7f", "é # ]", "'''"})
    EXPECT_EQ(value(toml_string(text)).text, text);
}

TEST(Edits, ChangingANumberChangesThatNumberAlone) {
  for (const std::string& text : documents()) {
    const Item root = tree(text);
    for (const Path& path : paths_of(root)) {
      const Item& item = *root.find(path);
      if (item.kind != Kind::number) continue;
      EXPECT_EQ(set(text, path, "42.5"), text.substr(0, item.span.begin) + "42.5" + text.substr(item.span.end));
      EXPECT_EQ(value(item.span.in(text)).number, item.number);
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

TEST(Edits, ALoneTableBecomesAList) {
  for (const std::string text : {"[draw]\na = 1\n", "draw = { a = 1 }", "[draw.a]\nb = 1"}) {
    const Item before = tree(text);
    EXPECT_EQ(meaning(*tree(append(text, {"draw"}, {{"z", "2"}})).child("draw")),
              fmt::format("[{},{{z=2\"\"}}]", meaning(*before.child("draw"))));
  }
}

TEST(Edits, RandomEditsMeanWhatTheySay) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (const std::string& original : documents()) {
    for (int run = 0; run < 12; ++run) {
      std::string text = original;
      for (int step = 0; step < 12 && !tree(text).children.empty(); ++step) {
        Item model = tree(text);
        const std::string edited = edit_both(text, model, random);
        ASSERT_EQ(meaning(tree(edited)), meaning(model)) << "from:\n" << text << "\nto:\n" << edited;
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
