// The schema agrees with what the reader accepts.
#include <fmt/ranges.h>

#include <bit>

#include "../tiny_assets.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using Kind = KeyInfo::Kind;

EffectSource with_assets(std::string_view text) {
  EffectSource source = source_of(text);
  source.read_model = tiny_model;
  source.render_text = tiny_text;
  return source;
}

/// The entry that gives a table its mesh or points, unless `key` does.
std::optional<std::string> geometry_for(const TableInfo& table, std::string_view key) {
  if (key == "mesh" || key == "file" || key == "input") return std::nullopt;
  if (key == "animation" || std::ranges::count(table.keys, "input", &KeyInfo::name) > 0) return "file = 'a.glb'";
  return table.family == "draw" && table.type == "mesh" ? std::optional("mesh = 'box'") : std::nullopt;
}

/// A file that has a table of this kind, with these entries and whatever it requires.
std::string file_with(const TableInfo& table, const KeyInfo* key, const std::string& toml) {
  std::vector<std::string> entries;
  if (!table.type.empty()) entries.push_back(fmt::format("type = '{}'", table.type));
  for (const KeyInfo& other : table.keys) {
    if (other.required && &other != key) entries.push_back(fmt::format("{} = {}", other.name, other.fallback));
  }
  if (key != nullptr) entries.push_back(fmt::format("{} = {}", key->name, toml));
  if (const auto geometry = geometry_for(table, key != nullptr ? key->name : "")) entries.push_back(*geometry);
  if (table.takes_attributes && entries.size() < 3 && (key == nullptr || key->name != "age"))
    entries.emplace_back("age = 0");
  const std::map<std::string, std::string> needs{{"draw layer", "texture = 'a.png'"},
                                                 {"draw frames", "texture = 'a.png'"},
                                                 {"draw frame", "texture = 'a.png', frames = [1, 1]"},
                                                 {"draw frame_blend", "texture = 'a.png', frames = [1, 1]"},
                                                 {"draw flip_x", "texture = 'a.png'"},
                                                 {"draw flip_y", "texture = 'a.png'"},
                                                 {"draw scattering", "lit = true"},
                                                 {"draw distortion", "blend = 'distort'"},
                                                 {"draw cutoff", "blend = 'opaque'"},
                                                 {"draw softness", "blend = 'alpha'"},
                                                 {"burst cycles", "interval = 1"},
                                                 {"emitter rate_per_distance", "capacity = 9"}};
  if (key != nullptr && needs.contains(table.family + " " + key->name))
    entries.push_back(needs.at(table.family + " " + key->name));
  if (table.family == "trigger" && key != nullptr) {
    if (key->name == "rate") std::ranges::replace(entries, R"(on = "death")", "on = 'life'");
    if (toml == "'life'") entries.emplace_back("rate = 1");
  }
  if (table.family == "effect") return fmt::format("{}\n[[emitter]]", fmt::join(entries, "\n"));
  const std::map<std::string, std::string> templates{
      {"view", "emitter = [{{}}]\nview = {}"},
      {"camera", "emitter = [{{}}]\nview.camera = {}"},
      {"solid", "emitter = [{{}}]\nview.solids = [{}]"},
      {"light", "emitter = [{{}}]\nview.light = {}"},
      {"local_light", "emitter = [{{}}]\nview.lights = [{}]"},
      {"fog", "emitter = [{{}}]\nview.fog = {}"},
      {"trigger", "emitter = [{{ update = {{ type = 'collide_plane' }} }}, {{ capacity = 9, trigger = {} }}]"},
      {"emitter", "emitter = [{}]"},
      {"burst", "[[emitter]]\ncapacity = 9\nbursts = [{}]"},
      {"spawn", "[[emitter]]\ncapacity = 9\nspawn = [{}]"},
      {"update", "[[emitter]]\ncapacity = 9\nupdate = [{}]"},
      {"report", "[[emitter]]\nupdate = [{{ type = 'collide_plane' }}]\nreport = [{}]"},
      {"material", "[[emitter]]\ndraw.material = [{}]"},
      {"draw", "[[emitter]]\ndraw = {}"}};
  const bool needs_grid = table.type == "cloth" || table.type == "sheet";
  return fmt::format(fmt::runtime(templates.at(table.family)), fmt::format("{{ {} }}", fmt::join(entries, ", "))) +
         (needs_grid ? "\nspawn = [{ type = 'grid', counts = [2, 2] }]" : "");
}

void for_each_key(const std::function<void(const TableInfo&, const KeyInfo&)>& check) {
  for (const TableInfo& table : built_in_schema()) {
    for (const KeyInfo& key : table.keys) {
      SCOPED_TRACE(fmt::format("{} {} {}", table.family, table.type, key.name));
      if (key.kind < Kind::table) check(table, key);
    }
  }
}

TEST(Schema, TheEditorsInitialValuesAreValid) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    EXPECT_EQ(to_string(problems_in(with_assets(file_with(table, &key, key.fallback)))), "");
    for (const std::string& choice : key.choices) expect_good(file_with(table, &key, fmt::format("'{}'", choice)));
  });
}

TEST(Schema, DefaultsAreTheReaders) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    if (!key.has_default || key.name == "when") return;
    const Effect written = read_effect(with_assets(file_with(table, &key, key.fallback)));
    Effect defaulted = read_effect(with_assets(file_with(table, nullptr, "")));
    const auto numbers = [&](const Effect& effect) {
      std::vector<std::uint32_t> words;
      // Components beyond a value's width are ignored.
      const std::size_t width = key.kind == Kind::vector || key.kind == Kind::color ? 3 : 1;
      if (table.family == "material") {
        // Its defaults are compiled in.
        const Value& value = *effect.emitters[0].draws[0].material[0].argument(key.name);
        for (int i = 0; i < width_of(value.type); ++i)
          words.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value.numbers.at(i))));
        return words;
      }
      for (const auto& tunable : compile(effect, effect.emitters[0]).tunables)
        words.insert(words.end(), tunable.begin(), tunable.begin() + static_cast<std::ptrdiff_t>(width));
      return words;
    };
    EXPECT_EQ(numbers(written), numbers(defaulted));
    EXPECT_EQ(std::tie(written.seed, written.steps_per_second), std::tie(defaulted.seed, defaulted.steps_per_second));
    // Each reading has its own copy of a mesh.
    for (std::size_t i = 0; i < defaulted.scene.solids.size(); ++i)
      defaulted.scene.solids[i].mesh = written.scene.solids[i].mesh;
    EXPECT_EQ(written.scene, defaulted.scene);
  });
}

TEST(Schema, KnowsWhichKeysTakeExpressions) {
  for_each_key([](const TableInfo& table, const KeyInfo& key) {
    if (key.kind > Kind::counts || (table.family == "emitter" && !key.constant)) return;
    const std::string expression = key.kind == Kind::condition ? "'time > 1'" : "'time'";
    EXPECT_EQ(problems_in(with_assets(file_with(table, &key, expression))).empty(), !key.constant);
  });
}

}  // namespace
}  // namespace mote::test
