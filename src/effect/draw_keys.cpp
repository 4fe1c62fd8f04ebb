// The keys of a draw. A row of `attribute_rows` is all that a new per-particle value needs: shaders then read it as
// `attributes.NAME`.
#include "effect/draw_keys.hpp"

#include "asset/primitives.hpp"

namespace mote {
namespace {

constexpr std::size_t max_textures = 64;
constexpr std::uint32_t max_layers = 256;
constexpr std::size_t max_material_modules = 32;
constexpr double max_order = 1e6;

constexpr TypeSet billboard_draws = type_set(Draw::Kind::billboard);
constexpr TypeSet point_draws = type_set(Draw::Kind::point);
constexpr TypeSet ribbon_draws = type_set(Draw::Kind::ribbon);
constexpr TypeSet mesh_draws = type_set(Draw::Kind::mesh);
constexpr TypeSet liquid_draws = type_set(Draw::Kind::liquid);
constexpr TypeSet sprite_draws = billboard_draws | ribbon_draws;
constexpr TypeSet textured_draws = ~(point_draws | liquid_draws);

void needs(const Node& node, bool has_it, std::string_view what) {
  if (!has_it) fail(node.key_where, "'{}' needs {}", node.key, what);
}

void needs_frames(DrawState& state, const Node& node) { needs(node, state.target.is_flipbook, "'frames'"); }

template <Draw::Facing facing>
void set_facing(DrawState& state, const Node& node) {
  needs(node, state.target.facing == Draw::Facing::camera, "to be the only one of 'stretch', 'axis' and 'normal'");
  state.target.facing = facing;
}

void needs_texture(DrawState& state, const Node& node) {
  needs(node, state.table.find("texture") != nullptr, "a 'texture'");
}

void set_tumbling(DrawState& state, const Node& node) {
  const Draw::Facing facing = std::exchange(state.target.facing, Draw::Facing::normal);
  needs(node, facing == Draw::Facing::camera || facing == Draw::Facing::normal, "a draw with no 'stretch' or 'axis'");
}

struct AttributeRow {
  Type type = Type::number;
  Numbers fallback{};
  KeySpec spec;
  TypeSet implied_for = 0;  ///< Types that lack the key, but share shaders that read the attribute.
  Key<DrawState>::Hook then = nullptr;
};

const std::vector<AttributeRow>& attribute_rows() {
  using enum Draw::Facing;
  static const std::vector<AttributeRow> rows{
      {Type::number,
       {0.5},
       {.name = "cutoff",
        .help = "Alpha clip, for opaque draws: less alpha than this is discarded.",
        .limits = {0, 1},
        .types = ~liquid_draws,
        .example = "0.5"},
       liquid_draws,
       [](DrawState& s, const Node& n) { needs(n, s.target.blend == Draw::Blend::opaque, R"(blend = "opaque")"); }},
      {Type::rgba,
       {0, 0, 0, 1},
       {.name = "glow",
        .help = "Emissive colour: added whatever the light.",
        .limits = not_negative,
        .types = textured_draws,
        .example = "[0, 0, 0]"},
       ~textured_draws},
      {Type::number,
       {0},
       {.name = "softness",
        .help = "Soft particles: it fades within this distance of the scene's depth.",
        .limits = not_negative,
        .types = textured_draws,
        .example = "0.2"},
       ~textured_draws,
       [](DrawState& s, const Node& n) {
         needs(n, s.target.blend != Draw::Blend::opaque, R"(a blend other than "opaque")");
         s.target.has_soft_edges = true;
       }},
      {Type::number,
       {0},
       {.name = "frame",
        .help = "Of the flipbook, from 0, and wrapping.",
        .types = textured_draws,
        .example = "0",
        .if_absent = "plays once in a life"},
       ~textured_draws,
       needs_frames},
      {Type::number,
       {1},
       {.name = "aspect",
        .help = "Its height over its width.",
        .limits = not_negative,
        .types = billboard_draws,
        .example = "1"},
       point_draws},
      {Type::vector,
       {},
       {.name = "pivot",
        .help = "Where the particle is on it, in widths and heights from its centre.",
        .types = billboard_draws,
        .example = "[0, -0.5]"},
       point_draws},
      {Type::number,
       {0},
       {.name = "rotation", .help = "Degrees anticlockwise.", .types = billboard_draws, .example = "0"},
       point_draws},
      {Type::number,
       {0},
       {.name = "spin", .help = "Angular velocity, in degrees a second.", .types = billboard_draws, .example = "90"},
       point_draws},
      {Type::number,
       {0},
       {.name = "stretch",
        .help = "Velocity stretching: it extends back along this many seconds of its motion.",
        .limits = not_negative,
        .types = billboard_draws,
        .example = "0.05",
        .if_absent = "none"},
       point_draws,
       set_facing<stretch>},
      {Type::vector,
       {0, 1, 0},
       {.name = "axis",
        .help = "An axial billboard: its top points this way, and it rotates only about that.",
        .types = billboard_draws,
        .example = "[0, 1, 0]",
        .if_absent = "none"},
       point_draws,
       set_facing<axis>},
      {Type::count,
       {0},
       {.name = "strand",
        .help = "Only particles with the same number are joined.",
        .limits = not_negative,
        .types = ribbon_draws}},
      {Type::number,
       {0},
       {.name = "along",
        .help = "The u texture coordinate, which wraps.",
        .types = ribbon_draws,
        .example = R"("p.age / p.lifetime")",
        .if_absent = "age / lifetime"}},
      {Type::vector,
       {0, 0, 1},
       {.name = "normal",
        .help = "It faces this direction, and not the camera.",
        .types = sprite_draws,
        .example = "[0, 1, 0]",
        .if_absent = "none"},
       point_draws,
       set_facing<normal>},
      {Type::vector,
       {},
       {.name = "tilt",
        .help = "A 3D billboard: Euler angles in degrees, about x, then y, then z. It faces +z, or its 'normal'.",
        .types = billboard_draws,
        .example = "{ min = 0, max = 360 }",
        .if_absent = "none"},
       point_draws,
       set_tumbling},
      {Type::vector,
       {},
       {.name = "tumble",
        .help = "A 3D billboard's angular velocity: the axis, times degrees a second.",
        .types = billboard_draws,
        .example = "{ min = -360, max = 360 }",
        .if_absent = "none"},
       point_draws,
       set_tumbling},
      {Type::condition,
       {},
       {.name = "flip_x", .help = "Mirrors the texture left to right.", .types = textured_draws, .example = "true"},
       ~textured_draws,
       needs_texture},
      {Type::condition,
       {},
       {.name = "flip_y", .help = "Mirrors the texture top to bottom.", .types = textured_draws, .example = "true"},
       ~textured_draws,
       needs_texture},
      {Type::number,
       {0},
       {.name = "scattering",
        .help = "Forward scattering, for bright rims: how much light from behind it passes on to the camera.",
        .limits = not_negative,
        .types = ~liquid_draws,
        .example = "0.3"},
       liquid_draws,
       [](DrawState& s, const Node& n) { needs(n, s.target.lit, "lit = true"); }},
      {Type::number,
       {0},
       {.name = "emits_light",
        .help = "How much of its light falls on lit particles and solids near it.",
        .limits = not_negative,
        .types = ~liquid_draws,
        .example = "1"},
       liquid_draws},
      {Type::number,
       {0.1},
       {.name = "distortion",
        .help = "The most that it displaces what is behind it, as a fraction of its size.",
        .types = textured_draws,
        .example = "0.1"},
       ~textured_draws,
       [](DrawState& s, const Node& n) { needs(n, s.target.blend == Draw::Blend::distort, R"(blend = "distort")"); }},
      {Type::vector,
       {1, 1, 1},
       {.name = "scale", .help = "Multiplies it along each of the mesh's axes.", .types = mesh_draws}},
      {Type::number,
       {1},
       {.name = "animation_speed",
        .help = "The animation is at time * animation_speed + animation_offset.",
        .types = mesh_draws}},
      {Type::number, {}, {.name = "animation_offset", .help = "In seconds.", .types = mesh_draws}},
      {Type::vector,
       {},
       {.name = "rotation", .help = "Euler angles in degrees: about x, then y, then z.", .types = mesh_draws}},
      {Type::vector,
       {},
       {.name = "spin", .help = "Angular velocity: the axis, times degrees a second.", .types = mesh_draws}},
      {Type::vector,
       {0, 1, 0},
       {.name = "axis",
        .help = "The mesh's y axis points this way.",
        .types = mesh_draws,
        .example = R"("p.velocity")",
        .if_absent = "none"},
       0,
       set_facing<axis>},
      {Type::number,
       {0},
       {.name = "clarity",
        .help = "The thickness that absorbs two thirds of what is behind it.",
        .limits = not_negative,
        .types = liquid_draws,
        .example = "0.2",
        .if_absent = "2 sizes; 0.15 if planar"}}};
  return rows;
}

Key<DrawState> key_for(const AttributeRow& row) {
  return {key_kind_of(row.type), row.spec,
          [&row](DrawState& state, const Node& node, const KeySpec& own) {
            state.target.given.emplace_back(own.name);
            read_member(state.target.attribute(own.name), node, own, state.values);
            if (row.then != nullptr) row.then(state, node);
          },
          to_toml(row.type, row.fallback)};
}

void read_layer(DrawState& state, const Node& node, const KeySpec& spec) {
  Draw& draw = state.target;
  if (state.table.find("texture") == nullptr)
    fail(node.key_where, "'layer' picks from the list in 'texture', and this draw has none");
  const double last = draw.textures.empty() ? infinity : static_cast<double>(draw.textures.size() - 1);
  draw.layer = state.values.read(node, Type::count, {spec.limits.min, last});
}

void read_frames(DrawState& state, const Node& node, const KeySpec& spec) {
  Draw& draw = state.target;
  draw.is_flipbook = true;
  needs(node, state.table.find("texture") != nullptr, "a 'texture' to cut them from");
  const Numbers counts = state.values.read_constant(node, Type::counts, spec.limits);
  if (node.children.size() != 2) fail(node.where, "'frames' is [columns, rows]");
  draw.frames = {static_cast<std::uint32_t>(counts[0]), static_cast<std::uint32_t>(counts[1])};
  if (draw.textures.size() * draw.frames.width * draw.frames.height > max_layers)
    fail(node.where, "a draw is limited to {} frames, in all its textures together", max_layers);
  for (const auto& image : draw.textures) {
    if (image->size.width < draw.frames.width || image->size.height < draw.frames.height)
      fail(node.where, "a texture of {}x{} is too small for so many frames", image->size.width, image->size.height);
  }
}

void read_primitive(DrawState& state, const Node& node, const KeySpec& spec) {
  needs(node, state.table.find("file") == nullptr, "to be the only one of 'mesh' and 'file'");
  const auto mesh = std::make_shared<Mesh>(primitive_mesh(static_cast<Primitive>(read_choice(node, spec))));
  state.target.mesh = add_asset(state.emitter.assets, {.mesh = mesh, .is_drawn = true}, node);
}

KeyTable<DrawState> make_draw_keys() {
  using Kind = KeyInfo::Kind;
  KeyTable<DrawState> table{
      {"draw",
       {{"billboard", "a draw", "A sprite that faces the camera."},
        {"point", "a draw of points, which are one pixel each", "One logical pixel."},
        {"ribbon", "a draw of ribbons", "A trail: a strip through the particles, in order of birth."},
        {"mesh", "a draw of meshes", "An instance of a mesh for each particle."},
        {"sheet", "a draw of a sheet", "A surface through the points of a grid."},
        {"liquid", "a draw of a liquid", "A screen-space fluid surface round all the particles."}}},
      {{Kind::text,
        {.name = "file",
         .help = "A mesh's file.",
         .types = mesh_draws,
         .example = R"("mesh.obj")",
         .file = KeyInfo::File::mesh},
        [](DrawState& s, const Node& n, const KeySpec&) {
          Asset asset{.mesh = s.assets.mesh(n), .is_drawn = true};
          if (const Node* animation = s.table.find("animation")) asset.skin = s.assets.skin(n, *animation);
          s.target.mesh = add_asset(s.emitter.assets, std::move(asset), n);
        }},
       {Kind::text,
        {.name = "animation",
         .help = "The name or index of one of the file's animations, which loops.",
         .types = mesh_draws,
         .example = R"("0")",
         .if_absent = "the rest pose"},
        [](DrawState& s, const Node& n, const KeySpec&) { needs(n, s.table.find("file") != nullptr, "a 'file'"); }},
       {Kind::choice,
        {.name = "mesh",
         .help = "A built-in mesh, one unit across, in place of a file.",
         .types = mesh_draws,
         .choices = {"sphere", "box", "quad", "cylinder", "cone", "torus"},
         .example = R"("sphere")",
         .constant = true},
        read_primitive},
       {&Draw::size, {.name = "size", .help = "The full width.", .limits = not_negative, .types = sprite_draws}},
       {&Draw::size,
        {.name = "size", .help = "Multiplies the mesh's own size.", .limits = not_negative, .types = mesh_draws}},
       {&Draw::size,
        {.name = "size",
         .help = "The diameter of a lone drop.",
         .limits = not_negative,
         .types = liquid_draws,
         .example = "0.1",
         .if_absent = "2.5 of a fluid's spacings, or 0.1"}},
       {&Draw::size_in_pixels,
        {.name = "size_unit",
         .help = "What size is measured in.",
         .types = sprite_draws,
         .choices = {"world", "pixels"},
         .noun = "unit"}},
       {&Draw::shape,
        {.name = "shape",
         .help = "The sprite's mask.",
         .types = sprite_draws,
         .choices = {"soft", "disc", "square"},
         .example = R"("soft")",
         .if_absent = "soft; square with a texture"}},
       {&Draw::color,
        {.name = "color",
         .help = "Lists are linear and may exceed 1 (HDR); hex is sRGB.",
         .limits = not_negative,
         .types = ~liquid_draws}},
       {&Draw::color,
        {.name = "color",
         .help = "Where it is too deep to see through.",
         .limits = not_negative,
         .types = liquid_draws}},
       {&Draw::opacity, {.name = "opacity", .help = "Multiplies the colour's alpha.", .limits = not_negative}},
       {&Draw::blend,
        {.name = "blend",
         .help = "The blend mode.",
         .types = textured_draws,
         .choices = {"add", "alpha", "premultiplied", "opaque", "distort"}}},
       {&Draw::blend,
        {.name = "blend",
         .help = "The blend mode.",
         .types = point_draws,
         .choices = {"add", "alpha", "premultiplied", "opaque"}}},
       {&Draw::order,
        {.name = "order",
         .help =
             "Sorting layer: it goes over every draw with a lower one, whatever the depth, unless either is opaque.",
         .limits = {-max_order, max_order}}},
       {&Draw::lit, {.name = "lit", .help = "The lights shade it.", .types = ~liquid_draws}},
       {&Draw::casts_shadow,
        {.name = "casts_shadow",
         .help = "It shades lit particles, its own among them, and solids, from the directional light."}},
       {&Draw::refraction,
        {.name = "refraction",
         .help = "How strongly it bends the view of the scene behind it.",
         .limits = {0, 16},
         .types = liquid_draws}},
       {Kind::files,
        {.name = "texture",
         .help = "A PNG, JPEG, WebP or SVG, or a list of them as layers.",
         .types = textured_draws,
         .max_entries = max_textures,
         .example = "[]",
         .file = KeyInfo::File::image},
        [](DrawState& s, const Node& n, const KeySpec&) { s.target.textures.push_back(s.assets.image(n)); }},
       {Kind::count,
        {.name = "layer",
         .help = "Which texture of the list.",
         .limits = not_negative,
         .types = textured_draws,
         .example = "0",
         .if_absent = "random"},
        read_layer},
       {Kind::counts,
        {.name = "frames",
         .help = "Columns and rows of a flipbook (sprite sheet).",
         .limits = {1, max_layers},
         .types = textured_draws,
         .example = "[1, 1]",
         .constant = true},
        read_frames},
       {&Draw::blends_frames,
        {.name = "frame_blend",
         .help = "Cross-fades from each frame to the next.",
         .types = textured_draws,
         .example = "true"},
        needs_frames},
       {&Draw::has_nearest_filter,
        {.name = "filter",
         .help = "How the texture is magnified. Nearest keeps pixel art sharp.",
         .types = textured_draws,
         .choices = {"linear", "nearest"}}},
       {Kind::tables,
        {.name = "material",
         .help = "Modules that run for each pixel, in order.",
         .types = textured_draws,
         .family = "material",
         .max_entries = max_material_modules},
        [](DrawState& s, const Node& n, const KeySpec&) { s.calls.read_material(n, s.values, s.target); }}}};
  for (const AttributeRow& row : attribute_rows()) table.keys.push_back(key_for(row));
  return table;
}

}  // namespace

const KeyTable<DrawState>& draw_keys() {
  static const KeyTable<DrawState> table = make_draw_keys();
  return table;
}

Draw default_draw(Draw::Kind kind) {
  Draw draw{.kind = kind};
  for (const AttributeRow& row : attribute_rows()) {
    if (((row.spec.types | row.implied_for) & type_set(kind)) != 0)
      draw.attributes.push_back({row.spec.name, constant(row.type, row.fallback)});
  }
  if (kind == Draw::Kind::point) draw.shape = Draw::Shape::square;
  if (kind == Draw::Kind::mesh) draw.size = constant(Type::number, {1});
  if (kind == Draw::Kind::mesh || kind == Draw::Kind::sheet) {
    draw.blend = Draw::Blend::opaque;
    draw.lit = true;
  }
  if (kind == Draw::Kind::liquid) {
    draw.color = constant(Type::rgba, {0.05, 0.3, 0.55, 1});
    draw.blend = Draw::Blend::premultiplied;
    draw.has_soft_edges = true;
  }
  return draw;
}

}  // namespace mote
