// Everything that the editor offers, on every shipped effect.
#include "editor/offers.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <functional>
#include <ranges>

#include "common/effect_file.hpp"
#include "common/error.hpp"
#include "editor/dependencies.hpp"
#include "editor/edits.hpp"

namespace mote::editor {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// Every file but "missing.obj" is there, and is small so that reading it takes no time.
Diagnostics problems_of(const std::string& text) {
  const auto read_text = [](const std::string& path) -> Result<std::string> {
    if (path == "missing.obj") return Diagnostics{{.message = "no such file"}};
    return std::string(path.ends_with(".fga") ? "1,1,1, 0,0,0, 1,1,1, 0,1,0," : "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  };
  const auto read_image = [](const std::string&) -> Result<Image> {
    return Image{.size = {16, 16}, .rgba = std::vector<std::uint8_t>(1024, 255)};
  };
  return check_effect({.text = text, .read_text = read_text, .read_image = read_image, .staged = true});
}

/// Goes through a file as the inspector does, and lists what it offers.
class Inspection {
public:
  explicit Inspection(std::string text) : text_(std::move(text)), root_(parse(text_).value_or(Item{})) { table({}); }

  [[nodiscard]] const std::vector<Offer>& offers() const { return offers_; }

  [[nodiscard]] static std::string title_of(const Offer& offer) {
    return fmt::format("{}: {}", fmt::join(offer.path, "."), offer.label);
  }

  [[nodiscard]] std::vector<std::string> titles() const {
    std::vector<std::string> list(offers_.size());
    std::ranges::transform(offers_, list.begin(), title_of);
    return list;
  }

  [[nodiscard]] std::string after(const Offer& offer, std::vector<std::string> files = {}) const {
    for (std::size_t i = files.size(); i < offer.files.size(); ++i)
      files.push_back(parse_value(offer.files[i].key.fallback).text);
    return accept(outline_, offer, problems_of, files);
  }

  [[nodiscard]] std::string after(const std::string& title, std::vector<std::string> files = {}) const {
    return after(offers_.at(std::ranges::find(offers_, title, title_of) - offers_.begin()), std::move(files));
  }

private:
  void add(const std::vector<Offer>& offers) {
    std::ranges::copy_if(offers, std::back_inserter(offers_),
                         [](const Offer& offer) { return offer.is_available() && !offer.is_current; });
  }

  void value(const Field& field) {
    add(choice_offers(outline_, field));
    add(form_offers(outline_, field));
    const Item* written = root_.find(field.path);
    if (written != nullptr && !field.key.required) add({removal_offer(outline_, field.path, problems_of)});
    if (const std::string toml = outline_.toml_of(field); toml == "true" || toml == "false")
      add({value_offer(field.path, toml == "true" ? "false" : "true")});
    // A curve's points are all alike to the editor, which shows one at a time.
    const Item* points = written != nullptr ? points_of(*written) : nullptr;
    for (const Field& part : outline_.parts_of(field, points != nullptr ? points->children.size() - 1 : 0)) value(part);
  }

  void list(const Field& field) {
    add(element_offers(outline_, field));
    const std::vector<Path> elements = outline_.elements(field.path);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      add({removal_offer(outline_, elements[i], problems_of)});
      if (i + 1 < elements.size()) add({swap_offer(field.path, i)});
      table(elements[i]);
    }
  }

  void named(const Field& field) {
    add({value_offer(field.path / "added", "[0, 0, 0]")});
    const Item* entries = root_.find(field.path);
    for (const Item& entry : entries != nullptr ? std::span(entries->children) : std::span<const Item>()) {
      KeyInfo key = users_key(entry);
      key.constant = field.key.kind == KeyInfo::Kind::params;
      if (key.constant) add({removal_offer(outline_, field.path / entry.key, problems_of)});
      if (!key.constant) value({field.path / entry.key, key});
    }
  }

  void table(const Path& path) {
    for (const KeyInfo& key : outline_.keys_of(path)) {
      const Field field{path / key.name, key};
      if (is_extra(key) && root_.find(field.path) == nullptr) {
        add({key_offer(outline_, field)});
      } else if (key.kind == KeyInfo::Kind::tables) {
        list(field);
      } else if (key.kind == KeyInfo::Kind::table) {
        add(type_offers(outline_, field));
        if (!is_section(key)) add({removal_offer(outline_, field.path, problems_of)});
        table(field.path);
      } else if (is_section(key)) {
        named(field);
      } else {
        value(field);
      }
    }
  }

  std::string text_;
  Item root_;
  Schema schema_ = built_in_schema();
  Outline outline_{text_, root_, schema_};
  std::vector<Offer> offers_;
};

/// `accept` fails unless the result loads.
void expect_every_offer_to_load(const std::string& text, const std::function<bool(const Path&)>& is_wanted = nullptr) {
  ASSERT_EQ(to_string(problems_of(text)), "");
  const Inspection inspection(text);
  EXPECT_GT(inspection.offers().size(), 50U);
  for (const Offer& offer : inspection.offers()) {
    if (is_wanted && !is_wanted(offer.path)) continue;
    try {
      EXPECT_TRUE(inspection.after(offer) != text) << Inspection::title_of(offer) << " changes nothing";
    } catch (const app::Error& error) {
      ADD_FAILURE() << Inspection::title_of(offer) << ": " << error.what();
    }
  }
}

/// An effect's text once for each set of emitters that triggers join, without its other emitters.
std::vector<std::string> split_by_triggers(const std::string& text) {
  const Item root = parse(text).value_or(Item{});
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

using ShippedOffers = testing::TestWithParam<std::string>;

TEST_P(ShippedOffers, AllLeaveAnEffectThatLoads) {
  const std::string text = app::EffectFile::open(GetParam()).text;
#ifdef __SANITIZE_ADDRESS__
  if (text.size() > 3000) GTEST_SKIP() << "the short effects are enough for the sanitizers";
#endif
  // Most offers concern only an emitter, its parent and its children, and a shorter text is quicker to read.
  const auto is_local = [](const Path& path) {
    return path.size() > 2 && path[0] == "emitter" && path[2] != "name" && path[2] != "trigger";
  };
  expect_every_offer_to_load(text, std::not_fn(is_local));
  for (const std::string& part : split_by_triggers(text)) expect_every_offer_to_load(part, is_local);
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedOffers, testing::ValuesIn(app::shipped_effects()));

TEST(Offers, AllLeaveASmallEffectThatLoads) {
  expect_every_offer_to_load("[emitter]\nbursts = { time = 3, count = 10 }\n");
  expect_every_offer_to_load(R"toml([[emitter]]
rate = { curve = [[0, 1], [1, 3e9]], by = "time" }
capacity = 9
update = [{ type = "bounds", min = [0, 0], max = [1, 1] }]
attributes = { tint = "#f80", span = { min = 2, max = "2 + time" } }
draw = { color = "p.tint * vec3f(0.5)" }
)toml");
}

TEST(Offers, ATriggerNamesAnotherEmitterAndReplacesTheRate) {
  EXPECT_THAT(Inspection("[[emitter]]\nrate = 5\n").titles(), Not(Contains("emitter.0.trigger: trigger")));
  const std::string fed =
      Inspection("[[emitter]]\nname = 'a'\nrate = 5\n[[emitter]]\nrate = 7\nduration = 1\nloop = true\n")
          .after("emitter.1.trigger: trigger");
  EXPECT_EQ(fed, "[[emitter]]\nname = 'a'\nrate = 5\n[[emitter]]\ntrigger = { emitter = \"a\", on = \"death\" }\n");
  EXPECT_THAT(Inspection(fed).titles(), Not(Contains("emitter.0.trigger: trigger")));
  EXPECT_THAT(Inspection(fed).after("emitter.1.trigger.on: life"), HasSubstr("\"life\", rate = 30"));
}

TEST(Offers, ACutoffComesAndGoesWithAnOpaqueBlend) {
  const Inspection additive("[emitter]\ndraw = { softness = 1 }\n");
  EXPECT_THAT(additive.titles(), Not(Contains("emitter.draw.cutoff: cutoff")));
  const std::string opaque = additive.after("emitter.draw.blend: opaque");
  EXPECT_EQ(opaque, "[emitter]\ndraw = { blend = \"opaque\" }\n");
  EXPECT_THAT(Inspection(opaque).titles(), Contains("emitter.draw.cutoff: cutoff"));
}

TEST(Offers, OnlyTheEmittersThatLoseTheirBoundGetACapacity) {
  const Inspection inspection(
      "[[emitter]]\nrate = 5\n[[emitter]]\n[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'birth' }\n");
  EXPECT_EQ(inspection.after("emitter.0.rate: Expression"),
            "[[emitter]]\nrate = \"5\"\ncapacity = 1000\n[[emitter]]\n"
            "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'birth' }\ncapacity = 1000\n");
}

TEST(Offers, AMissingFileIsRefusedButABrokenEffectCanBeEdited) {
  EXPECT_THAT(Inspection("[emitter]\n").after("emitter.draw: mesh", {"a.obj"}), HasSubstr("file = \"a.obj\""));
  EXPECT_THROW(std::ignore = Inspection("[emitter]\n").after("emitter.draw: mesh", {"missing.obj"}), app::Error);
  EXPECT_EQ(Inspection("[emitter]\nrate = -1\nlifetime = -1\n").after("emitter.rate: Remove"),
            "[emitter]\nlifetime = -1\n");
}

}  // namespace
}  // namespace mote::editor
