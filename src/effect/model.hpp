// The parsed and validated model of an effect file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "effect/assets.hpp"
#include "effect/module.hpp"
#include "effect/value.hpp"
#include "mote/effect.hpp"

namespace mote {

inline constexpr double infinite_cycles = 4e9;

struct NamedValue {
  std::string name;
  Value value;
};

/// One entry of `spawn`, `update` or `material`.
struct ModuleCall {
  std::shared_ptr<const Module> module;  ///< Null for `set`, whose arguments are named after attributes.
  std::vector<NamedValue> arguments;     ///< A file is an index: of the emitter's assets, or the material's textures.
  std::optional<Value> when;
  std::vector<ModuleCall> target;  ///< A morph's spawn modules.
  Location where;

  [[nodiscard]] bool is_morph() const { return module && module->returns == Module::Returns::morph; }
  [[nodiscard]] bool may_write(const std::string& attribute) const;
  [[nodiscard]] bool may_read(const std::string& attribute) const;  ///< In its module's own code.
  [[nodiscard]] bool is_built_in() const;
  [[nodiscard]] bool is_collider() const { return module && module->returns == Module::Returns::contact; }

  [[nodiscard]] bool is_solver() const { return module && module->solver != nullptr; }

  /// Whether it places the particles of strands. It then runs again when they are drawn.
  [[nodiscard]] bool places_strands() const { return module && !module->strand_length_key.empty(); }

  /// Whether it has walls that render interpolation can test too. Those shaders bind no assets, depth or neighbours.
  [[nodiscard]] bool has_render_walls() const;

  /// Null if it has no such key.
  [[nodiscard]] const Value* argument(std::string_view key) const;

  /// Empty unless it has such a key, and that is a constant.
  [[nodiscard]] std::optional<Numbers> constant_argument(std::string_view key) const;

  /// Whether it has such a key, and that can change as the effect runs.
  [[nodiscard]] bool varies(std::string_view key) const;

  /// Whether it is a collider whose position, rotation or scale can change.
  [[nodiscard]] bool moves() const;
};

struct Burst {
  Value time = constant(Type::number, {0});
  Value count = constant(Type::count, {0});
  std::optional<Value> interval;
  Value cycles = constant(Type::count, {infinite_cycles});
};

/// Makes an emitter a sub-emitter, which spawns on another's events. Its values read the parent particle as `p`.
struct Trigger {
  enum class On : std::uint8_t { birth, death, collision, life };

  std::size_t parent = 0;
  On on = On::death;
  std::uint32_t count = 1;
  Value rate = constant(Type::number, {0});
  Value when = constant(Type::condition, {1});
  Location where;
};

struct Draw {
  enum class Kind : std::uint8_t { billboard, point, ribbon, mesh, sheet, liquid };
  enum class Shape : std::uint8_t { soft, disc, square };
  enum class Blend : std::uint8_t { add, alpha, premultiplied, opaque, distort };
  enum class Facing : std::uint8_t { camera, stretch, axis, normal };

  Kind kind = Kind::billboard;
  Shape shape = Shape::soft;
  Blend blend = Blend::add;
  Facing facing = Facing::camera;
  bool size_in_pixels = false;
  bool lit = false;
  bool has_soft_edges = false;
  bool casts_shadow = false;
  bool has_nearest_filter = false;
  float refraction = 0;
  Value size = constant(Type::number, {0.1});
  Value color = constant(Type::rgba, {1, 1, 1, 1});
  Value opacity = constant(Type::number, {1});
  Value layer = constant(Type::count, {0});

  std::int32_t order = 0;

  /// The other values of its kind of draw, and the names of those that the file gives.
  std::vector<NamedValue> attributes;
  std::vector<std::string> given;

  std::vector<std::shared_ptr<const Image>> textures;
  Size frames{1, 1};  ///< Columns and rows of each texture.
  // A flipbook is a sprite sheet animation.
  bool is_flipbook = false;
  bool blends_frames = true;
  std::vector<ModuleCall> material;
  std::vector<std::shared_ptr<const Image>> material_textures;

  std::uint32_t mesh = 0;  ///< An index into the emitter's assets.
  /// Its textures are a white one, and then those of the mesh's parts in order of their first use.
  bool has_mesh_textures = false;
  Location where;

  /// Fails if there is no such attribute.
  Value& attribute(std::string_view name);

  [[nodiscard]] bool gives(std::string_view name) const { return std::ranges::count(given, name) > 0; }
  [[nodiscard]] bool occludes() const { return blend == Blend::alpha || blend == Blend::premultiplied; }

  /// Whether each of its pixels is shaded as a Surface, whatever the lights.
  [[nodiscard]] bool has_material() const { return !material.empty() || blend == Blend::distort; }
  /// Whether it is made of triangles or is a liquid, and so is not sorted among the billboards' records.
  [[nodiscard]] bool is_surface() const { return kind == Kind::mesh || kind == Kind::sheet || kind == Kind::liquid; }

  /// Whether its particles form one surface, in which any that were culled would leave a gap.
  [[nodiscard]] bool is_joined() const { return kind == Kind::ribbon || kind == Kind::sheet || kind == Kind::liquid; }
};

/// How the points of an emitter's grid are joined into sheets, or into ropes of one row.
struct GridTopology {
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  std::uint32_t sheets = 1;  ///< The capacity of an instance.
  std::uint32_t column_axis = 0;
  std::uint32_t row_axis = 0;
  Value spacing;

  [[nodiscard]] std::uint32_t nodes() const { return columns * rows * sheets; }
};

struct Emitter {
  std::string name;
  Value rate = constant(Type::number, {0});
  std::optional<Value> rate_per_distance;
  std::vector<Burst> bursts;
  Value delay = constant(Type::number, {0});
  Value duration = constant(Type::number, {infinity});
  bool loops = false;
  bool is_scenery = false;
  bool is_enabled = true;
  std::optional<Trigger> trigger;
  std::vector<Trigger> reports;  ///< Its own events that go to the host. They have only `on` and `when`.

  std::uint32_t capacity = 0;
  bool capacity_is_given = false;
  std::uint32_t max_respawns = 0;  ///< The most births in one step that may replace particles dying in it, if known.

  bool is_local = false;  ///< It is simulated in local space, so its particles move with the instance.
  Value lifetime = constant(Type::number, {1});
  std::vector<NamedValue> attributes;
  Value position = constant(Type::vector, {});
  Value velocity = constant(Type::vector, {});
  std::optional<Value> inherit_velocity;
  std::vector<ModuleCall> spawn;
  std::vector<ModuleCall> update;
  std::vector<Draw> draws;
  std::optional<GridTopology> topology;
  std::uint32_t strand_length = 1;  ///< The particles that one birth makes. They share their random numbers.

  std::vector<Asset> assets;
  /// With no rate or bursts: the input each of whose points is born once, whenever the host sets them.
  std::optional<std::uint32_t> replacing_input;
  std::uint32_t morph_samples = 0;     ///< How many samples of its source and of each target its morphs pair.
  std::vector<Variable> birth_inputs;  ///< As in Scope.

  /// These differ between two versions of a file if an edit changes what is simulated, or births that do not recur.
  std::uint64_t simulation_hash = 0;
  std::uint64_t one_shot_hash = 0;
  bool is_one_shot = false;  ///< New particles do not keep replacing the old.

  Location where;           ///< Of its header.
  Location capacity_where;  ///< Of its capacity, or of the header if the capacity was estimated.

  /// Whether births depend on how far the emitter has moved in their step.
  [[nodiscard]] bool needs_emitter_motion() const { return !trigger && (rate_per_distance || inherit_velocity); }

  /// Fails if it has no trigger.
  [[nodiscard]] const Trigger& required_trigger() const;
  /// Whether it never runs out of births unless it is stopped.
  [[nodiscard]] bool emits_endlessly() const;

  /// Whether its births by rate can change while the host does nothing.
  [[nodiscard]] bool rate_reads_clock() const;

  [[nodiscard]] std::uint32_t morphs() const;
  /// A bit for each of the effect's inputs that it reads.
  [[nodiscard]] std::uint32_t input_mask() const;
  /// Whether each instance has an input or a morph's pairing for it.
  [[nodiscard]] bool has_instance_assets() const { return input_mask() != 0 || morphs() > 0; }
  /// Whether its capacity rises to hold the points that the host sets.
  [[nodiscard]] bool grows_with_input() const { return replacing_input && !capacity_is_given; }
  /// Whether the file shows that none of its particles can die.
  [[nodiscard]] bool is_undying() const;
  [[nodiscard]] bool has_colliders() const;
  [[nodiscard]] bool has_ribbons() const;

  /// Whether its collision surfaces can meet at a crease, and so need a contact manifold: those of two modules, of a
  /// mesh, or of the depth buffer. The walls of `bounds` alone do not, since perpendicular planes are independent.
  [[nodiscard]] bool has_creases() const;

  /// Whether the value can change through a particle's life.
  [[nodiscard]] bool varies_in_life(const Value& value) const;
  /// The draw's `spin` if that can change through a life, and so must be integrated; otherwise null.
  [[nodiscard]] const Value* varying_spin(const Draw& draw) const;

  /// The module that hands its particles to a solver, or null.
  [[nodiscard]] const ModuleCall* solver() const;
  [[nodiscard]] const SolverInfo* solver_info() const;
  [[nodiscard]] bool queries_neighbours() const;

  /// Whether its particles interact with each other.
  [[nodiscard]] bool has_interactions() const { return queries_neighbours() || solver() != nullptr; }
};

struct Animation;

struct Effect {
  std::uint32_t seed = 0;
  std::uint32_t steps_per_second = 60;
  std::uint32_t warm_up_steps = 0;
  std::optional<float> sleep_after;
  std::optional<float> lod_distance;
  std::vector<ParamInfo> params;
  std::vector<InputInfo> inputs;
  std::array<double, 3> survey_origin{};
  Scene scene;
  std::shared_ptr<const Animation> animation;  ///< Of the params and the scene. Null if there is none.
  bool is_staged = false;
  bool raw_colors = false;
  ModuleCatalogue modules;
  std::vector<Emitter> emitters;  ///< Those that are enabled.
  std::vector<std::string> disabled_emitters;
  std::vector<std::size_t> order;  ///< Of the emitters, with parents before their children.

  /// Whether emitter or collider motion depends on the params or the pointer, which must then be interpolated in a
  /// step.
  [[nodiscard]] bool interpolates_inputs() const;

  /// The indices of the params that are a collider's rotation in degrees.
  [[nodiscard]] std::vector<std::size_t> angle_params() const;

  /// The sub-emitters of `parent`.
  [[nodiscard]] std::vector<const Emitter*> children_of(const Emitter& parent) const;
  [[nodiscard]] std::size_t index_of(const Emitter& emitter) const {
    return static_cast<std::size_t>(&emitter - emitters.data());
  }
};

bool may_write(const std::vector<ModuleCall>& calls, const std::string& attribute);
Reads reads_of(const std::vector<ModuleCall>& calls);
Reads reads_of(const Draw& draw);

}  // namespace mote
