// A module is one WGSL file: a function, with its keys declared beside it in `//!` lines of TOML.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "effect/assets.hpp"
#include "effect/solvers.hpp"
#include "effect/value_reader.hpp"

namespace mote {

struct Module {
  enum class Returns : std::uint8_t { particle, force, contact, solver, surface, morph };

  struct Key {
    std::string name;
    Type type = Type::number;
    std::optional<Asset::Kind> asset;  ///< Of a key that names a file, or holds text, whose file is the key `font`.
    bool takes_input = false;          ///< The key `input` may stand in its place.
    bool takes_animation = false;      ///< The key `animation` may name one of its file's.
    bool is_target = false;            ///< A morph's list of spawn modules.
    std::optional<Value> fallback;     ///< A key without one is required.
    Limits limits;
    std::string at_least;     ///< An earlier key, which this one must not be below.
    bool is_texture = false;  ///< A material's. Without a file, it is noise.
    bool is_vec2 = false;     ///< The function takes only the x and y of its vector.
    std::string curve_input;  ///< What its curves follow by default, if not the particle's age.
    std::string help;
    std::string example;  ///< In TOML: what an editor first gives a required key.
  };

  std::string name;
  std::string help;
  bool in_spawn = true;
  bool in_update = true;
  Returns returns = Returns::particle;
  const SolverInfo* solver = nullptr;  ///< The one whose parameters it returns.
  std::vector<Key> keys;               ///< The function's parameters after the particle.
  std::vector<std::string> anchors;    ///< A collider's keys that hold its position.
  std::string angles;                  ///< Its key, if any, of Euler angles in degrees about the anchors' mean.
  std::string facing;                  ///< Or its key of a facing direction.
  std::string scale;                   ///< Its key, if any, of a scale about the anchors' mean.
  std::string search_radius_key;       ///< The key of its neighbour search radius, if it searches.
  std::string strand_length_key;       ///< The key of how many particles make a strand, if it places strands.
  std::string walls;                   ///< A function with the same keys: the collider equivalent to its constraint.
  std::string when_example;            ///< In TOML: the `when` that an editor first gives it, if it needs one.
  Location where;

  std::vector<Token> tokens;
  std::set<std::string> declares;      ///< Its functions, constants and types.
  std::set<std::string> mentions;      ///< Every `.member`: the attributes that it may read or write.
  std::set<std::string> assigns;       ///< Those of them that it writes.
  std::set<std::string> birth_inputs;  ///< The members of `parent`, `event` and `shape` that it uses, as in Scope.
  bool builds_particles = false;       ///< It calls the constructor of what it returns, and so may write any member.
  bool reads_depth = false;            ///< It reads the scene's depth buffer.
  bool reads_world = false;            ///< It tests the host's colliders.

  /// Whether it spawns particles on a grid that cloth and sheets can join: it sets `shape.grid`, by the keys `counts`
  /// and `spacing`.
  [[nodiscard]] bool is_grid() const;

  /// Whether it has walls, and the keys `min` and `max` for the corners of the box that they make.
  [[nodiscard]] bool is_box_of_walls() const;

  /// Whether it reads a file, the scene's depth or the host's colliders.
  [[nodiscard]] bool reads_geometry() const {
    return reads_depth || reads_world ||
           std::ranges::any_of(keys, [](const Key& key) { return key.asset.has_value(); });
  }
};

enum class ModuleList : std::uint8_t { spawn, update, material };

bool belongs_in(const Module& module, ModuleList list);

using ModuleCatalogue = std::vector<std::shared_ptr<const Module>>;

/// The `//!` lines of a WGSL file, as TOML.
Node parse_declaration(const Location& file);

/// The module's name is its file's, less the folder and the extension.
Module read_module(const Location& file);

/// Those in shaders/modules/.
const ModuleCatalogue& built_in_modules();

}  // namespace mote
