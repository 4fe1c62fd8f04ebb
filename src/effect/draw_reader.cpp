#include "effect/draw_reader.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr std::size_t max_textures = 64;
// A texture array's, at WebGPU's default limits.
constexpr std::uint32_t max_layers = 256;

// The width of a liquid's balls, in its particles' spacings.
constexpr double liquid_overlap = 2.5;

Value scaled(const Value& number, double factor) {
  return {.form = Value::Form::product, .where = number.where, .parts = {number, constant(Type::number, {factor})}};
}

class DrawReader {
public:
  DrawReader(const Node& node, const ValueReader& values, Assets& assets, Emitter& emitter)
      : node_(node), values_(values), assets_(assets), emitter_(emitter), fields_(node, values.problems) {}

  Draw read() {
    using Kind = Draw::Kind;
    draw_.where = node_.where;
    fields_.read("type", [&](const Node& n) {
      draw_.kind = choose<Kind>(n, "draw", {"billboard", "point", "ribbon", "mesh", "sheet", "liquid"});
    });
    if (draw_.kind == Kind::mesh) read_mesh();
    if (draw_.kind == Kind::sheet) make_solid();
    read_paint();
    if (draw_.kind == Kind::liquid) read_liquid();
    if (has_surface_keys()) read_surface();
    read_flipbook();
    if (draw_.kind == Kind::ribbon) read_ribbon();
    if (draw_.kind == Kind::billboard || draw_.kind == Kind::point) read_quad();
    if (is_plain_ && draw_.blend == Draw::Blend::add && !draw_.lit) draw_.details.clear();
    constexpr std::array names{"a draw",
                               "a draw of points, which are one pixel each",
                               "a draw of ribbons",
                               "a draw of meshes",
                               "a draw of a sheet",
                               "a draw of a liquid"};
    fields_.finish(names.at(static_cast<std::size_t>(draw_.kind)), "draw");
    return std::move(draw_);
  }

private:
  /// Points and liquids have the details that all draws share, but no keys for most.
  [[nodiscard]] bool has_surface_keys() const {
    return draw_.kind != Draw::Kind::point && draw_.kind != Draw::Kind::liquid;
  }

  /// True if the file gives it.
  bool detail(const std::string& name, Value value, const Limits& limits = {}) {
    const bool has_key = has_surface_keys() || name == (draw_.kind == Draw::Kind::point ? "cutoff" : "clarity");
    const bool is_given = has_key && fields_.read(name, values_.into(value, limits));
    draw_.details.push_back({name, std::move(value)});
    is_plain_ &= !is_given;
    return is_given;
  }

  void needs(std::string_view key, bool has_it, std::string_view what) {
    if (const Node* node = node_.find(key); node != nullptr && !has_it && has_surface_keys())
      values_.problems.add({diagnose(node->key_where, fmt::format("'{}' needs {}", key, what))});
  }

  void read_paint() {
    if (draw_.kind == Draw::Kind::liquid) draw_.color = constant(Type::rgba, {0.05, 0.3, 0.55, 1});
    if (std::ranges::count(emitter_.assets, Asset::Kind::picture, &Asset::kind) > 0)
      draw_.color = values_.implied("shape.color", Type::rgba, node_.where);
    fields_.read("color", values_.into(draw_.color, not_negative));
    fields_.read("opacity", values_.into(draw_.opacity, not_negative));
    if (draw_.kind != Draw::Kind::liquid) {
      fields_.read("blend", [&](const Node& n) {
        draw_.blend = choose<Draw::Blend>(n, "blend", {"add", "alpha", "premultiplied", "opaque"});
      });
    }
    const bool is_opaque = draw_.blend == Draw::Blend::opaque;
    detail("cutoff", constant(Type::number, {0.5}), {.min = 0, .max = 1});
    detail("glow", constant(Type::rgba, {0, 0, 0, 1}), not_negative);
    draw_.has_soft_edges = detail("softness", constant(Type::number, {0}), not_negative);
    needs("cutoff", is_opaque, R"(blend = "opaque")");
    needs("softness", !is_opaque, R"(a blend other than "opaque")");
    if (draw_.kind == Draw::Kind::point) draw_.shape = Draw::Shape::square;
  }

  void read_surface() {
    if (draw_.kind != Draw::Kind::sheet) fields_.read("size", values_.into(draw_.size, not_negative));
    fields_.read("lit", [&](const Node& n) { draw_.lit = n.as_boolean(); });
    const bool textured =
        fields_.read_each("texture", max_textures, [&](const Node& n) { draw_.textures.push_back(assets_.image(n)); });
    const double last = draw_.textures.empty() ? infinity : static_cast<double>(draw_.textures.size() - 1);
    if (draw_.textures.size() > 1) {
      draw_.layer = {.form = Value::Form::range, .type = Type::count};
      draw_.layer.parts = {constant(Type::count, {0}), constant(Type::count, {last})};
    }
    fields_.read("layer", [&](const Node& n) {
      if (!textured) fail(n.key_where, "'layer' picks from the list in 'texture', and this draw has none");
      draw_.layer = values_.read(n, Type::count, {.min = 0, .max = last});
    });
    needs("frames", textured, "a 'texture' to cut them from");
    if (draw_.kind == Draw::Kind::mesh || draw_.kind == Draw::Kind::sheet) return;

    if (textured) draw_.shape = Draw::Shape::square;
    fields_.read("shape",
                 [&](const Node& n) { draw_.shape = choose<Draw::Shape>(n, "shape", {"soft", "disc", "square"}); });
    if (draw_.shape == Draw::Shape::soft && draw_.blend == Draw::Blend::opaque) draw_.shape = Draw::Shape::disc;
    fields_.read("size_unit",
                 [&](const Node& n) { draw_.size_in_pixels = choose<bool>(n, "unit", {"world", "pixels"}); });
  }

  void read_frames(const Node& node) {
    const Numbers counts = values_.read_constant(node, Type::counts, {.min = 1, .max = max_layers});
    if (node.children.size() != 2) fail(node.where, "'frames' is [columns, rows]");
    draw_.frames = {static_cast<std::uint32_t>(counts[0]), static_cast<std::uint32_t>(counts[1])};
    if (draw_.textures.size() * draw_.frames.width * draw_.frames.height > max_layers)
      fail(node.where, "a draw is limited to {} frames, in all its textures together", max_layers);
    for (const auto& image : draw_.textures) {
      if (image->size.width < draw_.frames.width || image->size.height < draw_.frames.height)
        fail(node.where, "a texture of {}x{} is too small for so many frames", image->size.width, image->size.height);
    }
  }

  void read_flipbook() {
    const bool has_frames = has_surface_keys() && fields_.read("frames", [&](const Node& n) { read_frames(n); });
    if (has_surface_keys()) fields_.read("frame_blend", [&](const Node& n) { draw_.blends_frames = n.as_boolean(); });
    is_plain_ &= !has_frames;
    // Blending arrives at the last frame as life ends. Without it, that frame gets its share of the life too.
    const double count = draw_.frames.width * draw_.frames.height;
    const std::string through_life =
        fmt::format("min(p.age / p.lifetime * {:.1f}, {:.1f})", draw_.blends_frames ? count - 1 : count, count - 1);
    detail("frame",
           has_frames ? values_.implied(through_life, Type::number, node_.where) : constant(Type::number, {0}));
    for (const char* key : {"frame", "frame_blend"}) needs(key, has_frames, "'frames'");
  }

  void face(Draw::Facing facing, const std::string& key, const Value& fallback, const Limits& limits = {}) {
    if (!detail(key, fallback, limits)) return;
    needs(key, draw_.facing == Draw::Facing::camera, "to be the only one of 'stretch', 'axis' and 'normal'");
    draw_.facing = facing;
  }

  void read_quad() {
    detail("aspect", constant(Type::number, {1}), not_negative);
    detail("pivot", constant(Type::vector, {}));
    for (const char* key : {"rotation", "spin"}) detail(key, constant(Type::number, {0}));
    face(Draw::Facing::stretch, "stretch", constant(Type::number, {0}), not_negative);
    face(Draw::Facing::axis, "axis", constant(Type::vector, {0, 1, 0}));
    face(Draw::Facing::normal, "normal", constant(Type::vector, {0, 0, 1}));
  }

  void read_ribbon() {
    is_plain_ = false;
    detail("strand", constant(Type::count, {0}), not_negative);
    detail("along", values_.implied("p.age / p.lifetime", Type::number, node_.where));
    face(Draw::Facing::normal, "normal", constant(Type::vector, {0, 0, 1}));
  }

  void read_liquid() {
    is_plain_ = false;
    draw_.blend = Draw::Blend::premultiplied;
    draw_.has_soft_edges = true;
    const ModuleCall* solver = emitter_.solver();
    if (solver != nullptr && solver->argument("spacing") != nullptr)
      draw_.size = scaled(*solver->argument("spacing"), liquid_overlap);
    fields_.read("size", values_.into(draw_.size, not_negative));
    // A fluid in 2D is only one particle thick.
    const Value* planar = solver != nullptr ? solver->argument("planar") : nullptr;
    detail("clarity", scaled(draw_.size, planar != nullptr && lower_bound(*planar) > 0 ? 0.15 : 2), not_negative);
  }

  void make_solid() {
    is_plain_ = false;
    draw_.blend = Draw::Blend::opaque;
    draw_.lit = true;
  }

  void read_mesh() {
    make_solid();
    draw_.size = constant(Type::number, {1});
    fields_.require("file", [&](const Node& n) { draw_.mesh = assets_.add(n, Asset::Kind::mesh, emitter_.assets); });
    detail("scale", constant(Type::vector, {1, 1, 1}));
    for (const char* key : {"rotation", "spin"}) detail(key, constant(Type::vector, {}));
    face(Draw::Facing::axis, "axis", constant(Type::vector, {0, 1, 0}));
  }

  const Node& node_;
  const ValueReader& values_;
  Assets& assets_;
  Emitter& emitter_;
  Fields fields_;
  Draw draw_;
  bool is_plain_ = true;
};

}  // namespace

Draw read_draw(const Node& node, const ValueReader& values, Assets& assets, Emitter& emitter) {
  return DrawReader(node, values, assets, emitter).read();
}

}  // namespace mote
