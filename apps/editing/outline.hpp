// An effect file as the editor shows it: its tables and keys, as the schema describes them.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editing/toml_tree.hpp"
#include "mote/curve.hpp"
#include "mote/effect.hpp"

namespace mote::editor {

/// A key, or a part of a value, that has a row of its own.
struct Field {
  Path path;
  KeyInfo key;
};

struct Outline {
  const std::string& source;
  const TomlNode& root;
  const Schema& schema;
  const EffectInfo* effect = nullptr;  ///< The last version that loaded.

  [[nodiscard]] bool has_raw_colors() const;

  /// The tables of a list. A single table is a list of one, and so is an emitter's implicit draw.
  [[nodiscard]] std::vector<Path> elements(const Path& list) const;

  /// The emitter that a path lies in, or an empty path.
  [[nodiscard]] Path emitter_of(const Path& path) const;

  /// Its `name`, or the default name from its index.
  [[nodiscard]] std::string name_of(const Path& emitter) const;

  [[nodiscard]] std::vector<const TableInfo*> family(const std::string& name) const;

  /// The schema of the table at this path, or null if there is none. The table need not be in the file.
  [[nodiscard]] const TableInfo* table_at(const Path& path) const;

  /// The keys that a table has or may be given, without those that its other keys rule out.
  [[nodiscard]] std::vector<KeyInfo> keys_of(const Path& table) const;

  /// The schema of whatever is at this path: a key, or a part of its value, such as a point of a curve.
  [[nodiscard]] std::optional<KeyInfo> key_at(const Path& path) const;

  /// Calls `visitor` for each value in the file that has a schema, and then for its parts.
  void visit_values(const std::function<void(const Field&, const TomlNode&)>& visitor) const;

  /// Whether a key has a meaning, given the other keys of its table.
  [[nodiscard]] bool applies(const Path& table, const std::string& key) const;

  /// The field's value as written in the file, or else its default.
  [[nodiscard]] std::string toml_of(const Field& field) const;

  /// The parts of a value that have their own rows. For a curve, only the rows of point `point`.
  [[nodiscard]] std::vector<Field> parts_of(const Field& field, std::size_t point) const;

  /// Whether a value there can read `p`.
  [[nodiscard]] bool has_particle(const Path& path) const;
};

Path parent_of(const Path& path);
inline bool is_within(const Path& path, const Path& outer) {
  return path.size() >= outer.size() && std::equal(outer.begin(), outer.end(), path.begin());
}

/// Parses one TOML value. Returns an empty table if it is malformed.
TomlNode parse_value(const std::string& toml);

inline bool is_hex(const TomlNode& node) { return node.kind == TomlNode::Kind::string && node.text.starts_with('#'); }
inline bool is_number(const TomlNode& node) { return node.kind == TomlNode::Kind::number; }
bool is_number_list(const TomlNode& node);

/// Null unless the value is a well-formed curve.
const TomlNode* points_of(const TomlNode& value);

/// Linear, unless it names another.
Ease ease_of(const TomlNode& curve);

/// Whether a value there is animated by the CPU: it takes no ranges, and its curves follow the time.
inline bool is_animated(const Path& path) { return !path.empty() && (path[0] == "view" || path[0] == "params"); }

/// A range between two numbers, which fits in one row.
bool is_scalar_range(const TomlNode& value, const KeyInfo& key);

/// Infers the schema of a param or an attribute from its value.
KeyInfo infer_key_info(const TomlNode& entry);

/// The default of the param at `path`, whether or not that has a `min` and a `max`.
Field param_field(const Path& path, const TomlNode& entry);

/// The param that a value is, if it is nothing but `params.NAME`.
std::optional<Field> param_named_by(const TomlNode& root, const TomlNode& value);

/// Keys that take ranges, curves or expressions.
inline bool takes_value_forms(const KeyInfo& key) { return !key.constant && key.kind <= KeyInfo::Kind::color; }

/// Keys that are always shown, under a heading of their own.
bool is_section(const KeyInfo& key);

/// Keys that are hidden until the user adds them, to reduce clutter.
bool is_hidden_by_default(const KeyInfo& key);

}  // namespace mote::editor
