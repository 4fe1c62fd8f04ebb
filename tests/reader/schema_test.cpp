// The schema says what the reader takes.
#include <fmt/ranges.h>

#include "support.hpp"

namespace mote::test {
namespace {

using Kind = KeyInfo::Kind;

/// A file that has a table of this kind, with these entries and whatever it requires.
std::string file_with(const TableInfo& table, const KeyInfo* key, const std::string& toml) {
  std::vector<std::string> entries;
  if (!table.type.empty()) entries.push_back(fmt::format("type = '{}'", table.type));
  for (const KeyInfo& other : table.keys) {
    if (other.required && &other != key) entries.push_back(fmt::format("{} = {}", other.name, other.fallback));
  }
  if (key != nullptr) entries.push_back(fmt::format("{} = {}", key->name, toml));
  if (table.type == "set" && entries.size() < 3 && (key == nullptr || key->name != "age"))
    entries.emplace_back("age = 0");
  if (key != nullptr && key->name == "layer") entries.emplace_back("texture = 'a.png'");
  if (table.family == "effect") return fmt::format("{}\n[[emitter]]", fmt::join(entries, "\n"));
  const std::map<std::string, std::string> places{{"view", "emitter = [{{}}]\nview = {}"},
                                                  {"camera", "emitter = [{{}}]\nview.camera = {}"},
                                                  {"solid", "emitter = [{{}}]\nview.solids = [{}]"},
                                                  {"emitter", "emitter = [{}]"},
                                                  {"burst", "[[emitter]]\ncapacity = 9\nbursts = [{}]"},
                                                  {"spawn", "[[emitter]]\ncapacity = 9\nspawn = [{}]"},
                                                  {"update", "[[emitter]]\ncapacity = 9\nupdate = [{}]"},
                                                  {"draw", "[[emitter]]\ndraw = {}"}};
  return fmt::format(fmt::runtime(places.at(table.family)), fmt::format("{{ {} }}", fmt::join(entries, ", ")));
}

void for_each_key(const std::function<void(const TableInfo&, const KeyInfo&)>& check) {
  for (const TableInfo& table : built_in_schema()) {
    for (const KeyInfo& key : table.keys) {
      SCOPED_TRACE(fmt::format("{} {} {}", table.family, table.type, key.name));
      if (key.kind < Kind::table) check(table, key);
    }
  }
}

TEST(Schema, WhatAnEditorWritesFirstIsGood) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    expect_good(file_with(table, &key, key.fallback));
    for (const std::string& choice : key.choices) expect_good(file_with(table, &key, fmt::format("'{}'", choice)));
  });
}

TEST(Schema, DefaultsAreTheReaders) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    if (!key.has_default || key.name == "when") return;
    const Effect written = effect_of(file_with(table, &key, key.fallback));
    const Effect silent = effect_of(file_with(table, nullptr, ""));
    const auto numbers = [&](const Effect& effect) {
      std::vector<std::uint32_t> words;
      // What lies beyond a value's width means nothing.
      const std::size_t width = key.kind == Kind::vector || key.kind == Kind::color ? 3 : 1;
      for (const auto& tunable : compile(effect, effect.emitters[0]).tunables)
        words.insert(words.end(), tunable.begin(), tunable.begin() + static_cast<std::ptrdiff_t>(width));
      return words;
    };
    EXPECT_EQ(numbers(written), numbers(silent));
    EXPECT_EQ(std::tie(written.seed, written.steps_per_second), std::tie(silent.seed, silent.steps_per_second));
    EXPECT_EQ(written.scene, silent.scene);
  });
}

TEST(Schema, KnowsWhichKeysTakeExpressions) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    if (key.kind > Kind::counts || (table.family == "emitter" && !key.constant)) return;
    const std::string expression = key.kind == Kind::condition ? "'time > 1'" : "'time'";
    EXPECT_EQ(problems_in(file_with(table, &key, expression)).empty(), !key.constant);
  });
}

}  // namespace
}  // namespace mote::test
