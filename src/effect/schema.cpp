// Modules describe themselves. The fixed tables are described here, and a test holds this to what the reader takes.
#include "effect/schema.hpp"

#include <fmt/ranges.h>

namespace mote {
namespace {

using KeyKind = KeyInfo::Kind;

KeyInfo value(std::string name, KeyKind kind, std::string fallback, std::string help, double min = -infinity,
              double max = infinity) {
  return {.name = std::move(name),
          .kind = kind,
          .help = std::move(help),
          .fallback = std::move(fallback),
          .min = min,
          .max = max};
}

KeyInfo fixed(KeyInfo key) {
  key.constant = true;
  return key;
}

KeyInfo without_default(KeyInfo key) {
  key.has_default = false;
  return key;
}

KeyInfo required(KeyInfo key) {
  key.required = true;
  return without_default(std::move(key));
}

KeyInfo choice(std::string name, std::vector<std::string> choices, std::string help) {
  KeyInfo key = value(std::move(name), KeyKind::choice, fmt::format("{:?}", choices[0]), std::move(help));
  key.choices = std::move(choices);
  return key;
}

KeyInfo nested(std::string name, KeyKind kind, std::string family, std::string help) {
  return {.name = std::move(name),
          .kind = kind,
          .help = std::move(help),
          .has_default = false,
          .family = std::move(family)};
}

KeyInfo when() { return value("when", KeyKind::condition, "true", "The module acts only where this holds."); }

void add_view(Schema& schema) {
  const KeyInfo eye = fixed(value("eye", KeyKind::vector, "[0, 0, 5]", "Where the camera is."));
  const KeyInfo target = fixed(value("target", KeyKind::vector, "[0, 0, 0]", "What it looks at."));
  const KeyInfo center = fixed(value("center", KeyKind::vector, "[0, 0, 0]", "Its middle."));
  const KeyInfo color = fixed(value("color", KeyKind::color, "[0.2, 0.2, 0.2]", "Of a face that is square on.", 0));
  schema.insert(
      schema.end(),
      {
          {.family = "view",
           .is_default = true,
           .help = "How mote's own tools show the effect.",
           .keys = {nested("camera", KeyKind::table, "camera", "How the world is seen."),
                    fixed(value("background", KeyKind::color, "[0, 0, 0]", "Behind everything.", 0)),
                    choice("tonemap", {"filmic", "clamp", "raw"}, "How light becomes the screen's colours."),
                    fixed(value("exposure", KeyKind::number, "1", "Multiplies all light.", 0, 65504)),
                    fixed(value("bloom", KeyKind::number, "0",
                                "How much of the particles' light is added again, blurred.", 0, 65504)),
                    without_default(fixed(value("trail", KeyKind::number, "0.1",
                                                "The share of the light that fades in each 1/60 s.", 0, 1))),
                    nested("solids", KeyKind::tables, "solid", "Opaque shapes that hide particles.")}},
          {.family = "camera",
           .type = "perspective",
           .is_default = true,
           .help = "Far things look smaller.",
           .keys = {eye, target, fixed(value("fov", KeyKind::number, "50", "Degrees from bottom to top.", 1, 179))}},
          {.family = "camera",
           .type = "orthographic",
           .help = "Size does not depend on distance.",
           .keys = {eye, target,
                    fixed(value("height", KeyKind::number, "5", "World units from bottom to top.", 0.001))}},
          {.family = "camera", .type = "pixels", .help = "2D: one unit a logical pixel, origin top left, y down."},
          {.family = "solid",
           .type = "sphere",
           .help = "A ball.",
           .keys = {center, fixed(value("radius", KeyKind::number, "1", "Of the ball.", 0)), color}},
          {.family = "solid",
           .type = "box",
           .help = "A box along the axes.",
           .keys = {center, fixed(value("size", KeyKind::vector, "[1, 1, 1]", "Full extents.", 0)), color}},
          {.family = "solid",
           .type = "plane",
           .help = "A plane without edges.",
           .keys = {fixed(value("point", KeyKind::vector, "[0, 0, 0]", "Any point on it.")),
                    fixed(value("normal", KeyKind::vector, "[0, 1, 0]", "The way that it faces.")), color}},
      });
}

void add_emitter(Schema& schema) {
  const KeyInfo color =
      value("color", KeyKind::color, "[1, 1, 1]", "Lists are linear and may exceed 1; hex is sRGB.", 0);
  const KeyInfo opacity = value("opacity", KeyKind::number, "1", "Multiplies the colour's alpha.", 0);
  const KeyInfo blend = choice("blend", {"add"}, "Adds colour times alpha.");
  schema.insert(
      schema.end(),
      {
          {.family = "emitter",
           .is_default = true,
           .help = "A population of particles.",
           .keys = {without_default(
                        value("name", KeyKind::text, R"("sparks")", "It seeds the emitter's random numbers too.")),
                    value("rate", KeyKind::number, "0", "Births a second.", 0, 4e9),
                    without_default(fixed(value("capacity", KeyKind::count, "100000",
                                                "The most alive at once. Worked out where it can be.", 1, 2e9))),
                    value("lifetime", KeyKind::number, "1", "In seconds; inf never dies.", 0),
                    value("position", KeyKind::vector, "[0, 0, 0]", "At birth. Spawn shapes add to it."),
                    value("velocity", KeyKind::vector, "[0, 0, 0]", "At birth. Spawn modules add to it."),
                    nested("bursts", KeyKind::tables, "burst", "Many births at one instant."),
                    nested("attributes", KeyKind::attributes, "", "Your own values, set at birth and read as p.NAME."),
                    nested("spawn", KeyKind::tables, "spawn", "Modules that run at birth, in order."),
                    nested("update", KeyKind::tables, "update", "Modules that run in every step."),
                    nested("draw", KeyKind::tables, "draw", "How the particles look.")}},
          {.family = "burst",
           .is_default = true,
           .help = "Many births at one instant.",
           .keys = {value("time", KeyKind::number, "0", "In seconds.", 0),
                    required(value("count", KeyKind::count, "1000", "Births.", 0, 4e9))}},
          {.family = "draw",
           .type = "billboard",
           .is_default = true,
           .help = "A sprite that faces the camera.",
           .keys = {value("size", KeyKind::number, "0.1", "The full width.", 0),
                    choice("size_unit", {"world", "pixels"}, "What size is measured in."), color, opacity,
                    without_default(
                        choice("shape", {"soft", "disc", "square"}, "Soft by default, or square with a texture.")),
                    without_default(value("texture", KeyKind::files, "[]", "A PNG, or a list of them as layers.")),
                    without_default(
                        value("layer", KeyKind::count, "0", "Which texture of the list. Random by default.", 0)),
                    blend}},
          {.family = "draw", .type = "point", .help = "One logical pixel.", .keys = {color, opacity, blend}},
      });
}

KeyInfo describe(const Module::Key& key) {
  constexpr std::array kinds{KeyKind::number, KeyKind::count, KeyKind::condition, KeyKind::vector,
                             KeyKind::counts, KeyKind::color, KeyKind::color};
  const double first = std::clamp(1.0, key.limits.min, key.limits.max);
  const Numbers numbers = key.fallback ? key.fallback->numbers : Numbers{first, first, first, first};
  std::string fallback = fmt::format("{}", fmt::join(std::span(numbers).first(width_of(key.type)), ", "));
  if (width_of(key.type) > 1) fallback = fmt::format("[{}]", fallback);
  if (key.type == Type::condition) fallback = fmt::format("{}", numbers[0] != 0);
  KeyInfo info = value(key.name, kinds.at(static_cast<std::size_t>(key.type)),
                       key.example.empty() ? fallback : key.example, key.help, key.limits.min, key.limits.max);
  info.constant = key.type == Type::counts;
  return key.fallback ? info : required(info);
}

void add_modules(Schema& schema, const Catalogue& modules, const std::string& family, bool Module::* belongs) {
  for (const auto& module : modules) {
    if (!(*module.*belongs)) continue;
    TableInfo& table = schema.emplace_back(TableInfo{.family = family, .type = module->name, .help = module->help});
    std::ranges::transform(module->keys, std::back_inserter(table.keys), describe);
    table.keys.push_back(when());
  }
  schema.push_back(
      {.family = family,
       .type = "set",
       .help = "Assigns attributes.",
       .keys = {without_default(value("position", KeyKind::vector, R"("p.position")", "The new position.")),
                without_default(value("velocity", KeyKind::vector, R"("p.velocity")", "The new velocity.")),
                without_default(value("age", KeyKind::number, R"("p.age")", "The new age.", 0)),
                without_default(value("lifetime", KeyKind::number, R"("p.lifetime")", "The new lifetime.", 0)), when()},
       .takes_attributes = true});
}

}  // namespace

Schema schema_with(const Catalogue& modules) {
  Schema schema{
      {.family = "effect",
       .is_default = true,
       .help = "A mote effect.",
       .keys = {
           nested("params", KeyKind::params, "", "What hosts and sliders change while it runs, read as params.NAME."),
           nested("emitter", KeyKind::tables, "emitter", "The populations of particles."),
           nested("view", KeyKind::table, "view", "How mote's own tools show the effect."),
           fixed(value("seed", KeyKind::count, "0", "Of all randomness.", 0, 4294967295)),
           fixed(value("steps_per_second", KeyKind::count, "60", "The fixed simulation step.", 1, 10'000)),
           without_default(value("modules", KeyKind::files, "[]", "WGSL files with modules of your own.")),
           fixed(value("format", KeyKind::count, "1", "The file format.", 1, 1))}}};
  add_view(schema);
  add_emitter(schema);
  add_modules(schema, modules, "spawn", &Module::in_spawn);
  add_modules(schema, modules, "update", &Module::in_update);
  return schema;
}

Schema built_in_schema() { return schema_with(built_in_modules()); }

}  // namespace mote
