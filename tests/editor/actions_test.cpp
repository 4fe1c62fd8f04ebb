// Every editor action, on every shipped effect.
#include "editing/actions.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <functional>
#include <ranges>

#include "common/effect_file.hpp"
#include "editing/dependencies.hpp"
#include "editing/edits.hpp"
#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// Walks a file as the inspector does, and collects its enabled actions.
class ActionCollector {
public:
  explicit ActionCollector(std::string text) : text_(std::move(text)), root_(parse(text_).value_or(TomlNode{})) {
    table({});
  }

  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }

  [[nodiscard]] static std::string title_of(const Action& action) {
    return fmt::format("{}: {}", fmt::join(action.path, "."), action.label);
  }

  [[nodiscard]] std::vector<std::string> titles() const {
    std::vector<std::string> list(actions_.size());
    std::ranges::transform(actions_, list.begin(), title_of);
    return list;
  }

  [[nodiscard]] std::string after(const Action& action, std::vector<std::string> files = {}) const {
    for (std::size_t i = files.size(); i < action.files.size(); ++i)
      files.push_back(parse_value(action.files[i].key.fallback).text);
    return apply_action(outline_, action, problems_of, files);
  }

  [[nodiscard]] std::string after(const std::string& title, std::vector<std::string> files = {}) const {
    return after(actions_.at(std::ranges::find(actions_, title, title_of) - actions_.begin()), std::move(files));
  }

private:
  void add(const std::vector<Action>& actions) {
    std::ranges::copy_if(actions, std::back_inserter(actions_),
                         [](const Action& action) { return action.is_enabled() && !action.is_current; });
  }

  void value(const Field& field) {
    add(choice_actions(outline_, field));
    add(value_form_actions(outline_, field));
    const TomlNode* written = root_.find(field.path);
    if (written != nullptr && !field.key.required) add({remove_action(outline_, field.path, problems_of)});
    if (const std::string toml = outline_.toml_of(field); toml == "true" || toml == "false")
      add({set_value_action(field.path, toml == "true" ? "false" : "true")});
    // The editor treats all of a curve's points alike and shows one at a time, so one is enough.
    const TomlNode* points = written != nullptr ? points_of(*written) : nullptr;
    for (const Field& part : outline_.parts_of(field, points != nullptr ? points->children.size() - 1 : 0)) value(part);
  }

  void list(const Field& field) {
    add(add_element_actions(outline_, field));
    const std::vector<Path> elements = outline_.elements(field.path);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      add({remove_action(outline_, elements[i], problems_of)});
      if (i + 1 < elements.size()) add({swap_action(field.path, i)});
      table(elements[i]);
    }
  }

  void named(const Field& field) {
    add({set_value_action(field.path / "added", "[0, 0, 0]")});
    const TomlNode* entries = root_.find(field.path);
    for (const TomlNode& entry : entries != nullptr ? std::span(entries->children) : std::span<const TomlNode>()) {
      const Path path = field.path / entry.key;
      const bool is_param = field.key.kind == KeyInfo::Kind::params;
      if (is_param && entry.child("default") != nullptr) add({remove_action(outline_, path, problems_of)});
      value(is_param ? param_field(path, entry) : Field{path, infer_key_info(entry)});
    }
  }

  void table(const Path& path) {
    for (const KeyInfo& key : outline_.keys_of(path)) {
      const Field field{path / key.name, key};
      if (is_hidden_by_default(key) && root_.find(field.path) == nullptr) {
        add({add_key_action(outline_, field)});
      } else if (key.kind == KeyInfo::Kind::tables) {
        list(field);
      } else if (key.kind == KeyInfo::Kind::table) {
        add(type_actions(outline_, field));
        if (!is_section(key)) add({remove_action(outline_, field.path, problems_of)});
        table(field.path);
      } else if (is_section(key)) {
        named(field);
      } else {
        value(field);
      }
    }
  }

  std::string text_;
  TomlNode root_;
  Schema schema_ = built_in_schema();
  Outline outline_{text_, root_, schema_};
  std::vector<Action> actions_;
};

/// `apply_action` throws unless the result loads.
void expect_every_action_to_load(const std::string& text, const std::function<bool(const Path&)>& is_wanted = nullptr) {
  ASSERT_EQ(to_string(problems_of(text)), "");
  const ActionCollector collector(text);
  EXPECT_GT(collector.actions().size(), 50U);
  for (const Action& action : collector.actions()) {
    if (is_wanted && !is_wanted(action.path)) continue;
    try {
      EXPECT_TRUE(collector.after(action) != text) << ActionCollector::title_of(action) << " changes nothing";
    } catch (const Failure& error) {
      ADD_FAILURE() << ActionCollector::title_of(action) << ": " << error.what();
    }
  }
}

/// Splits an effect into one text for each group of emitters connected by triggers.
std::vector<std::string> split_by_triggers(const std::string& text) {
  const TomlNode root = parse(text).value_or(TomlNode{});
  const Schema schema;
  const Outline outline{text, root, schema};
  const std::vector<Path> emitters = outline.elements({"emitter"});
  std::vector<std::string> texts;
  for (const Path& first : emitters) {
    if (root.find(first / "trigger") != nullptr) continue;
    std::vector<Path> joined{first};
    for (std::size_t i = 0; i < joined.size(); ++i)
      std::ranges::copy(children_of(outline, joined[i]), std::back_inserter(joined));
    std::string& part = texts.emplace_back(text);
    for (const Path& emitter : emitters | std::views::reverse) {
      if (std::ranges::count(joined, emitter) == 0) part = erase(part, emitter);
    }
  }
  return texts;
}

using ShippedActions = testing::TestWithParam<std::string>;

TEST_P(ShippedActions, AllLeaveAnEffectThatLoads) {
  const std::string text = app::EffectFile::open(GetParam()).text;
#ifdef __SANITIZE_ADDRESS__
  if (text.size() > 3000) GTEST_SKIP() << "the short effects are enough for the sanitizers";
#endif
  // Most actions affect only an emitter, its parent and its children, and a shorter text parses faster.
  const auto is_local = [](const Path& path) {
    return path.size() > 2 && path[0] == "emitter" && path[2] != "name" && path[2] != "trigger";
  };
  expect_every_action_to_load(text, std::not_fn(is_local));
  for (const std::string& part : split_by_triggers(text)) expect_every_action_to_load(part, is_local);
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedActions, testing::ValuesIn(app::shipped_effects()));

TEST(Actions, AllLeaveASmallEffectThatLoads) {
  expect_every_action_to_load("[emitter]\nbursts = { time = 3, count = 10 }\n");
  expect_every_action_to_load(R"toml([[emitter]]
rate = { curve = [[0, 1], [1, 3e9]], by = "time" }
capacity = 9
update = [{ type = "bounds", min = [0, 0], max = [1, 1] }]
attributes = { tint = "#f80", span = { min = 2, max = "2 + time" } }
draw = { color = "p.tint * vec3f(0.5)" }
)toml");
}

TEST(Actions, AnimatedKeysTakeCurvesAndExpressionsButNoRanges) {
  const std::string text = R"toml(emitter = [{}]
[params]
gain = { default = "2 + sin(time)", min = 2, max = 3 }
path = { curve = [[0, [0, 0, 0]], [1, [1, 2, 3]]], ease = "smooth" }
[view]
exposure = "params.gain"
lights = [{ type = "spot", position = "params.path", color = [1, "time", 0] }]
)toml";
  expect_every_action_to_load(text);
  const ActionCollector collector(text);
  EXPECT_THAT(collector.titles(), Not(Contains("view.exposure: Random range")));
  EXPECT_THAT(collector.titles(), Not(Contains("params.gain: Remove")));
  EXPECT_THAT(collector.after("view.bloom: Curve"), HasSubstr("bloom = { curve = [[0, 0], [1, 0]] }"));
  EXPECT_THAT(collector.after("params.path.ease: step"), HasSubstr(R"(]]], ease = "step" })"));
}

TEST(Actions, ATriggerNamesAnotherEmitterAndReplacesTheRate) {
  EXPECT_THAT(ActionCollector("[[emitter]]\nrate = 5\n").titles(), Not(Contains("emitter.0.trigger: trigger")));
  const std::string triggered =
      ActionCollector("[[emitter]]\nname = 'a'\nrate = 5\n[[emitter]]\nrate = 7\nduration = 1\nloop = true\n")
          .after("emitter.1.trigger: trigger");
  EXPECT_EQ(triggered,
            "[[emitter]]\nname = 'a'\nrate = 5\n[[emitter]]\ntrigger = { emitter = \"a\", on = \"death\" }\n");
  EXPECT_THAT(ActionCollector(triggered).titles(), Not(Contains("emitter.0.trigger: trigger")));
  EXPECT_THAT(ActionCollector(triggered).after("emitter.1.trigger.on: life"), HasSubstr("\"life\", rate = 30"));
}

TEST(Actions, ACutoffComesAndGoesWithAnOpaqueBlend) {
  const ActionCollector additive("[emitter]\ndraw = { softness = 1 }\n");
  EXPECT_THAT(additive.titles(), Not(Contains("emitter.draw.cutoff: cutoff")));
  const std::string opaque = additive.after("emitter.draw.blend: opaque");
  EXPECT_EQ(opaque, "[emitter]\ndraw = { blend = \"opaque\" }\n");
  EXPECT_THAT(ActionCollector(opaque).titles(), Contains("emitter.draw.cutoff: cutoff"));
}

TEST(Actions, OnlyTheEmittersThatLoseTheirBoundGetACapacity) {
  const ActionCollector collector(
      "[[emitter]]\nrate = 5\n[[emitter]]\n[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'birth' }\n");
  EXPECT_EQ(collector.after("emitter.0.rate: Expression"),
            "[[emitter]]\nrate = \"5\"\ncapacity = 1000\n[[emitter]]\n"
            "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'birth' }\ncapacity = 1000\n");
}

TEST(Actions, AMeshIsBuiltInUntilItHasAFile) {
  const std::string built_in = ActionCollector("[emitter]\ndraw = []\n").after("emitter.draw: mesh");
  EXPECT_THAT(built_in, HasSubstr(R"(mesh = "sphere")"));
  const std::string from_file = ActionCollector(built_in).after("emitter.draw.0.file: file");
  EXPECT_THAT(from_file, Not(HasSubstr("sphere")));
  EXPECT_EQ(ActionCollector(from_file).after("emitter.draw.0.file: Remove"), built_in);
}

TEST(Actions, AnInputReplacesAFileAndItsAnimation) {
  const std::string from_file = ActionCollector("[emitter]\n").after("emitter.spawn: mesh", {"a.glb"});
  const std::string animated = ActionCollector(from_file).after("emitter.spawn.0.animation: animation");
  EXPECT_THAT(animated, HasSubstr(R"(file = "a.glb", animation = "0")"));
  const std::string from_host = ActionCollector(animated).after("emitter.spawn.0.input: input");
  EXPECT_THAT(from_host, HasSubstr(R"({ type = "mesh", input = "source" })"));
  EXPECT_THAT(ActionCollector(from_host).after("emitter.spawn.0.input: Remove"), HasSubstr(R"(file = "mesh.obj")"));
}

TEST(Actions, AMissingFileIsRefusedButABrokenEffectCanBeEdited) {
  const std::string text = "[emitter]\n";
  const ActionCollector collector(text);
  EXPECT_THAT(collector.after("emitter.update: collide_mesh", {"a.obj"}), HasSubstr("file = \"a.obj\""));
  EXPECT_THROW(std::ignore = collector.after("emitter.update: collide_mesh", {"missing.obj"}), Failure);
  EXPECT_EQ(ActionCollector("[emitter]\nrate = -1\nlifetime = -1\n").after("emitter.rate: Remove"),
            "[emitter]\nlifetime = -1\n");
}

}  // namespace
}  // namespace mote::editor
