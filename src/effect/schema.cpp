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

KeyInfo nested(std::string name, KeyKind kind, std::string family, std::string help, std::string first = "") {
  return {.name = std::move(name),
          .kind = kind,
          .help = std::move(help),
          .fallback = std::move(first),
          .has_default = false,
          .family = std::move(family)};
}

KeyInfo flag(std::string name, bool fallback, std::string help) {
  return fixed(value(std::move(name), KeyKind::condition, fmt::format("{}", fallback), std::move(help)));
}

/// A key whose absence is cheaper than any value, and so is not the same as one.
KeyInfo optional(std::string name, KeyKind kind, std::string first, std::string help, double min = -infinity,
                 double max = infinity) {
  return without_default(value(std::move(name), kind, std::move(first), std::move(help), min, max));
}

KeyInfo mesh_file() { return required(value("file", KeyKind::text, R"("mesh.obj")", "An OBJ file.")); }

KeyInfo when() { return value("when", KeyKind::condition, "true", "The module acts only where this holds."); }

void add_view(Schema& schema) {
  const KeyInfo eye = fixed(value("eye", KeyKind::vector, "[0, 0, 5]", "Where the camera is."));
  const KeyInfo target = fixed(value("target", KeyKind::vector, "[0, 0, 0]", "What it looks at."));
  const KeyInfo center = fixed(value("center", KeyKind::vector, "[0, 0, 0]", "Its middle."));
  const KeyInfo color = fixed(value("color", KeyKind::color, "[0.2, 0.2, 0.2]", "Of a face that is square on.", 0));
  const KeyInfo rotation = fixed(value("rotation", KeyKind::vector, "[0, 0, 0]", "Degrees about x, then y, then z."));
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
                    nested("light", KeyKind::table, "light", "For solids, and for draws that are lit.", "{}"),
                    nested("solids", KeyKind::tables, "solid", "Opaque shapes that hide particles.")}},
          {.family = "light",
           .is_default = true,
           .help = "One distant light.",
           .keys = {fixed(value("direction", KeyKind::vector, "[-0.4, -0.8, -0.45]", "The way that it shines.")),
                    fixed(value("color", KeyKind::color, "[0.8, 0.8, 0.8]", "On a face that is square to it.", 0)),
                    fixed(value("ambient", KeyKind::color, "[0.2, 0.2, 0.2]", "On every face.", 0))}},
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
           .help = "A box.",
           .keys = {center, fixed(value("size", KeyKind::vector, "[1, 1, 1]", "Full extents.", 0)), rotation, color}},
          {.family = "solid",
           .type = "mesh",
           .help = "The faces of a mesh.",
           .keys = {mesh_file(), center, fixed(value("scale", KeyKind::number, "1", "Multiplies its size.", 1e-9)),
                    rotation, color}},
          {.family = "solid",
           .type = "plane",
           .help = "A plane without edges.",
           .keys = {fixed(value("point", KeyKind::vector, "[0, 0, 0]", "Any point on it.")),
                    fixed(value("normal", KeyKind::vector, "[0, 1, 0]", "The way that it faces.")), color}},
      });
}

void add_emitter(Schema& schema) {
  schema.insert(
      schema.end(),
      {
          {.family = "emitter",
           .is_default = true,
           .help = "A population of particles.",
           .keys =
               {optional("name", KeyKind::text, R"("sparks")", "It seeds the emitter's random numbers too."),
                value("rate", KeyKind::number, "0", "Births a second.", 0, 4e9),
                optional("rate_per_distance", KeyKind::number, "100", "Births for each unit that it moves.", 0, 4e9),
                value("delay", KeyKind::number, "0", "Seconds before it starts.", 0),
                optional("duration", KeyKind::number, "2", "Seconds that it gives birth for; endless by default.", 0),
                flag("loop", false, "Starts again after its duration."),
                fixed(optional("capacity", KeyKind::count, "100000",
                               "The most alive at once. Worked out where it can be.", 1, 2e9)),
                without_default(choice("space", {"world", "local"}, "Local particles go where the instance goes.")),
                value("lifetime", KeyKind::number, "1", "In seconds; inf never dies.", 0),
                value("position", KeyKind::vector, "[0, 0, 0]", "At birth. Spawn shapes add to it."),
                value("velocity", KeyKind::vector, "[0, 0, 0]", "At birth. Spawn modules add to it."),
                optional("inherit_velocity", KeyKind::number, "1",
                         "The share of the emitter's velocity, or the parent's, that is added at birth."),
                nested("trigger", KeyKind::table, "trigger", "Births from another emitter's events.",
                       R"({ emitter = "emitter0", on = "death" })"),
                nested("bursts", KeyKind::tables, "burst", "Many births at one instant."),
                nested("attributes", KeyKind::attributes, "", "Your own values, set at birth and read as p.NAME."),
                nested("spawn", KeyKind::tables, "spawn", "Modules that run at birth, in order."),
                nested("update", KeyKind::tables, "update", "Modules that run in every step."),
                nested("draw", KeyKind::tables, "draw", "How the particles look.")}},
          {.family = "burst",
           .is_default = true,
           .help = "Many births at one instant.",
           .keys = {value("time", KeyKind::number, "0", "In seconds from the emitter's start.", 0),
                    required(value("count", KeyKind::count, "1000", "Births.", 0, 4e9)),
                    optional("interval", KeyKind::number, "1", "Seconds until it fires again.", 0),
                    optional("cycles", KeyKind::count, "3", "How often it fires in all; endless by default.", 0, 4e9)}},
          {.family = "trigger",
           .is_default = true,
           .help = "Births from another emitter's events.",
           .keys = {required(value("emitter", KeyKind::text, R"("emitter0")", "The parent's name.")),
                    required(choice("on", {"death", "birth", "collision", "life"}, "What happens to a parent.")),
                    fixed(value("count", KeyKind::count, "1", "Births at each event.", 1, 2e9)),
                    optional("rate", KeyKind::number, "30", "Through life: events a second, for each parent.", 0),
                    value("when", KeyKind::condition, "true", "Only parents for which this holds.")}},
      });
}

void add_draws(Schema& schema) {
  using Keys = std::vector<KeyInfo>;
  const auto add = [&](const std::string& type, std::string help, std::initializer_list<Keys> groups) {
    TableInfo& table = schema.emplace_back(
        TableInfo{.family = "draw", .type = type, .is_default = type == "billboard", .help = std::move(help)});
    for (const Keys& keys : groups) table.keys.insert(table.keys.end(), keys.begin(), keys.end());
  };
  const auto paint = [](std::vector<std::string> blends) {
    return Keys{value("color", KeyKind::color, "[1, 1, 1]", "Lists are linear and may exceed 1; hex is sRGB.", 0),
                value("opacity", KeyKind::number, "1", "Multiplies the colour's alpha.", 0),
                choice("blend", std::move(blends), "How it meets what lies behind it."),
                optional("cutoff", KeyKind::number, "0.5", "Opaque: less alpha than this leaves a hole.", 0, 1)};
  };
  const auto surface = [](bool lit) {
    return Keys{optional("texture", KeyKind::files, "[]", "A PNG or JPEG, or a list of them as layers."),
                optional("layer", KeyKind::count, "0", "Which texture of the list. Random by default.", 0),
                fixed(optional("frames", KeyKind::counts, "[1, 1]", "Columns and rows of a flipbook.", 1, 256)),
                optional("frame", KeyKind::number, "0", "From 0, and wrapping. By default it plays once in a life."),
                without_default(flag("frame_blend", true, "Fades from each frame to the next.")),
                optional("softness", KeyKind::number, "0.2", "It fades within this distance of the scene's depth.", 0),
                flag("lit", lit, "The light shades it."),
                optional("glow", KeyKind::color, "[0, 0, 0]", "Added to its colour, whatever the light.", 0)};
  };
  const Keys flat{
      value("size", KeyKind::number, "0.1", "The full width.", 0),
      choice("size_unit", {"world", "pixels"}, "What size is measured in."),
      without_default(choice("shape", {"soft", "disc", "square"}, "Soft by default, or square with a texture."))};
  const Keys adding = paint({"add", "alpha", "premultiplied", "opaque"});
  const KeyInfo normal = optional("normal", KeyKind::vector, "[0, 1, 0]", "It faces this way, and not the camera.");
  add("billboard", "A sprite that faces the camera.",
      {flat,
       adding,
       surface(false),
       {optional("aspect", KeyKind::number, "1", "Its height over its width.", 0),
        optional("pivot", KeyKind::vector, "[0, -0.5]",
                 "Where the particle is on it, in widths and heights from its centre."),
        optional("rotation", KeyKind::number, "0", "Degrees anticlockwise."),
        optional("spin", KeyKind::number, "90", "Degrees a second."),
        optional("stretch", KeyKind::number, "0.05", "It trails back along this many seconds of its velocity.", 0),
        optional("axis", KeyKind::vector, "[0, 1, 0]", "Its top points this way, and it turns only about that."),
        normal}});
  add("point", "One logical pixel.", {adding});
  add("ribbon", "A band through the particles, in order of birth.",
      {flat,
       adding,
       surface(false),
       {value("strand", KeyKind::count, "0", "Only particles with the same number are joined.", 0),
        optional("along", KeyKind::number, R"("p.age / p.lifetime")", "The place across the texture, which wraps."),
        normal}});
  add("mesh", "A copy of a mesh for each particle.",
      {{mesh_file(), value("size", KeyKind::number, "1", "Multiplies the mesh's own size.", 0)},
       paint({"opaque", "add", "alpha", "premultiplied"}),
       surface(true),
       {value("scale", KeyKind::vector, "[1, 1, 1]", "Multiplies it along each of the mesh's axes."),
        value("rotation", KeyKind::vector, "[0, 0, 0]", "Degrees about x, then y, then z."),
        value("spin", KeyKind::vector, "[0, 0, 0]", "It turns about this vector, by its length in degrees a second."),
        optional("axis", KeyKind::vector, R"("p.velocity")", "The mesh's y axis points this way.")}});
  add("sheet", "A surface through the points of a grid.",
      {paint({"opaque", "add", "alpha", "premultiplied"}), surface(true)});
  add("liquid", "One smooth, shining surface round all the particles.",
      {{value("color", KeyKind::color, "[0.05, 0.3, 0.55]", "Where it is too deep to see through.", 0),
        value("opacity", KeyKind::number, "1", "Multiplies how much a particle hides.", 0),
        optional("size", KeyKind::number, "0.1", "Of a lone drop. By default, 2.5 of a fluid's spacings.", 0),
        optional("clarity", KeyKind::number, "0.2", "The depth that hides two thirds of what is behind it.", 0)}});
}

KeyInfo describe(const Module::Key& key) {
  if (key.asset) return required(value(key.name, KeyKind::text, key.example.empty() ? R"("")" : key.example, key.help));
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
    table.returns = module->solver != nullptr
                        ? module->solver->returns
                        : std::array{"Particle", "Force", "Contact"}.at(static_cast<std::size_t>(module->returns));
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
           fixed(value("warm_up", KeyKind::number, "0", "Seconds that it has run already when it starts.", 0)),
           without_default(value("modules", KeyKind::files, "[]", "WGSL files with modules of your own.")),
           fixed(value("format", KeyKind::count, "1", "The file format.", 1, 1))}}};
  add_view(schema);
  add_emitter(schema);
  add_draws(schema);
  add_modules(schema, modules, "spawn", &Module::in_spawn);
  add_modules(schema, modules, "update", &Module::in_update);
  return schema;
}

Schema built_in_schema() { return schema_with(built_in_modules()); }

}  // namespace mote
