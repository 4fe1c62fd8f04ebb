// Reads a draw by the table of draw_keys.cpp, and fills in the defaults that depend on other keys.
#include "effect/draw_reader.hpp"

#include <algorithm>

#include "effect/draw_keys.hpp"

namespace mote {
namespace {

// The diameter of a liquid's spheres, in its particles' spacings.
constexpr double liquid_overlap = 2.5;
// Its default clarity, in those diameters. A fluid in 2D is only one particle thick.
constexpr double liquid_clarity = 2;
constexpr double planar_liquid_clarity = 0.15;

Value scaled(const Value& number, double factor) {
  return {.form = Value::Form::product, .where = number.where, .parts = {number, constant(Type::number, {factor})}};
}

bool lacks(const DrawState& state, std::string_view key) { return state.table.find(key) == nullptr; }

void imply_texturing(DrawState& state) {
  Draw& draw = state.target;
  if (draw.textures.size() > 1 && lacks(state, "layer")) {
    const auto last = static_cast<double>(draw.textures.size() - 1);
    draw.layer = {.form = Value::Form::range,
                  .type = Type::count,
                  .parts = {constant(Type::count, {0}), constant(Type::count, {last})}};
  }
  if (draw.kind == Draw::Kind::billboard || draw.kind == Draw::Kind::ribbon) {
    if (!lacks(state, "texture") && lacks(state, "shape")) draw.shape = Draw::Shape::square;
    if (draw.shape == Draw::Shape::soft && draw.blend == Draw::Blend::opaque) draw.shape = Draw::Shape::disc;
  }
  if (draw.is_flipbook && lacks(state, "frame")) {
    // Blending arrives at the last frame as life ends. Without it, that frame gets an equal part of the life too.
    const double count = draw.frames.width * draw.frames.height;
    draw.attribute("frame") = state.values.implied(
        fmt::format("min(p.age / p.lifetime * {:.1f}, {:.1f})", draw.blends_frames ? count - 1 : count, count - 1),
        Type::number, draw.where);
  }
}

void imply_mesh_textures(Draw& draw, const Mesh& mesh) {
  constexpr std::size_t max_mesh_textures = 255;
  if (mesh.parts.empty()) return;
  draw.has_mesh_textures = true;
  draw.textures = {std::make_shared<Image>(Image{{1, 1}, {255, 255, 255, 255}})};
  for (const Mesh::Part& part : mesh.parts) {
    if (part.texture && std::ranges::count(draw.textures, part.texture) == 0) draw.textures.push_back(part.texture);
  }
  if (draw.textures.size() > 1 + max_mesh_textures)
    fail(draw.where, "a drawn mesh is limited to {} textures; give the draw its own 'texture'", max_mesh_textures);
}

void imply_liquid(DrawState& state) {
  Draw& draw = state.target;
  const ModuleCall* solver = state.emitter.solver();
  const Value* spacing = solver != nullptr ? solver->argument("spacing") : nullptr;
  if (spacing != nullptr && lacks(state, "size")) draw.size = scaled(*spacing, liquid_overlap);
  const Value* planar = solver != nullptr ? solver->argument("planar") : nullptr;
  const bool is_planar = planar != nullptr && lower_bound(*planar) > 0;
  if (lacks(state, "clarity"))
    draw.attribute("clarity") = scaled(draw.size, is_planar ? planar_liquid_clarity : liquid_clarity);
}

}  // namespace

Draw read_draw(const Node& node, const ValueReader& values, Assets& assets, Emitter& emitter, ModuleCallReader& calls) {
  const std::size_t type = draw_keys().family.type_of(node);
  Draw draw = default_draw(static_cast<Draw::Kind>(type));
  draw.where = node.where;
  if (std::ranges::any_of(emitter.assets, [](const Asset& asset) { return !asset.is_drawn && asset.is_colored(); }))
    draw.color = values.implied("shape.color", Type::rgba, node.where);
  if (draw.kind == Draw::Kind::ribbon)
    draw.attribute("along") = values.implied("p.age / p.lifetime", Type::number, node.where);

  DrawState state{draw, values, node, assets, emitter, calls};
  draw_keys().read(state, node, type);
  if (draw.kind == Draw::Kind::mesh && lacks(state, "file") && lacks(state, "mesh"))
    fail(node.where, R"(a draw of meshes needs 'file', or a built-in 'mesh', as in mesh = "sphere")");
  if (draw.blend == Draw::Blend::distort) draw.lit = false;
  imply_texturing(state);
  // After a problem with its file, the index is of no asset, or of another.
  if (draw.kind == Draw::Kind::mesh && lacks(state, "texture") && draw.mesh < emitter.assets.size() &&
      emitter.assets[draw.mesh].mesh)
    imply_mesh_textures(draw, *emitter.assets[draw.mesh].mesh);
  if (draw.kind == Draw::Kind::liquid) imply_liquid(state);
  return draw;
}

void describe_draws(Schema& schema) {
  for (std::size_t type = 0; type < draw_keys().family.types.size(); ++type) {
    const auto kind = static_cast<Draw::Kind>(type);
    TableInfo& table = draw_keys().describe(schema, default_draw(kind), type);
    table.joined_axes = kind == Draw::Kind::sheet ? 2 : 0;
    if (kind == Draw::Kind::mesh) table.starter = {{"size", "0.1"}, {"mesh", R"("sphere")"}};
  }
}

}  // namespace mote
