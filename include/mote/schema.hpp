// What an effect file may hold, as data: for editors, completion and reference pages.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace mote {

struct KeyInfo {
  enum class Kind : std::uint8_t {
    number,
    count,  ///< A whole number.
    condition,
    vector,
    color,
    counts,  ///< Two or three whole numbers.
    text,
    choice,      ///< One of `choices`.
    files,       ///< A file's name, or a list of them.
    table,       ///< A table of `family`.
    tables,      ///< A list of those, or one alone.
    params,      ///< Names of the user's choosing, each an animated value or `{ default, min, max }`.
    attributes,  ///< Names of the user's choosing, each any value.
  };

  /// What a key that names files reads them as.
  enum class File : std::uint8_t { none, image, mesh, points, vector_field, font, module };

  std::string name;
  Kind kind = Kind::number;
  std::string help;

  /// In TOML: what holds where the key is absent, or, if it is required or has no default, a fair first value. A table
  /// has one only if leaving it out is not the same as leaving it empty.
  std::string fallback;
  bool required = false;
  bool has_default = true;
  std::string if_absent;  ///< Where it has no default and is not required: what leaving it out means, if anything.

  bool constant = false;  ///< It takes no ranges, curves or expressions.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices;
  std::string family;

  /// The CPU evaluates it over time: it takes curves, whose `by` defaults to `time`, and expressions, but no ranges.
  bool is_animated = false;

  File file = File::none;
};

struct TableInfo {
  /// Where it goes: effect, view, camera, light, local_light, fog, solid, emitter, burst, trigger, report, spawn,
  /// update, draw or material.
  std::string family;

  /// The value of its `type` key, in families that have several kinds of table.
  std::string type;
  bool is_default = false;  ///< Whether it is what a table of its family is when it has no `type`.

  std::string help;
  std::vector<KeyInfo> keys;
  bool takes_attributes = false;  ///< The emitter's own attributes are keys too.

  /// Keys and their TOML that an editor gives a new table, where its defaults would show nothing.
  std::vector<std::pair<std::string, std::string>> starter;

  // Of a module.
  std::string returns;     ///< Particle, Force, Contact (a collider), Surface, or a solver's struct, such as Cloth.
  bool is_solver = false;  ///< An emitter can have only one.
  bool is_grid = false;    ///< It lays births out on a grid, by its key `counts`.
  bool is_box_of_walls = false;  ///< Between its keys `min` and `max`.
  bool places_strands = false;   ///< As a beam does. An emitter can have only one, and it declares `along`.
  bool needs_depth = false;      ///< In a box of walls that has none, its key `planar` must be true.

  /// For a module or a draw that joins the emitter's one grid: how many axes of that need more than one point.
  std::uint32_t joined_axes = 0;
};

using Schema = std::vector<TableInfo>;

/// With the built-in modules.
Schema built_in_schema();

/// The tables that stand where a value does: a range and a curve, of the family "value", and a param's, of the family
/// "param". Their keys that take the type of that value are given as vectors.
Schema value_tables();

}  // namespace mote
