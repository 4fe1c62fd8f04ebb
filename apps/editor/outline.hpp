// An effect file as the editor shows it: its tables and keys, as the schema describes them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "editor/syntax.hpp"
#include "mote/effect.hpp"

namespace mote::editor {

/// A key, or a part of a value, that has a row of its own.
struct Field {
  Path path;
  KeyInfo key;
};

struct Outline {
  const std::string& source;
  const Item& root;
  const Schema& schema;
  const EffectInfo* effect = nullptr;  ///< The last version that loaded.

  [[nodiscard]] bool has_raw_colors() const { return effect != nullptr && effect->scene.tonemap == Tonemap::raw; }

  /// The tables of a list. A lone table is a list of one, and so is the draw of an emitter that names none.
  [[nodiscard]] std::vector<Path> elements(const Path& list) const;

  /// The emitter that a path lies in, or an empty path.
  [[nodiscard]] Path emitter_of(const Path& path) const;

  /// Its `name`, or the one that it has by its place in the list.
  [[nodiscard]] std::string name_of(const Path& emitter) const;

  [[nodiscard]] std::vector<const TableInfo*> family(const std::string& name) const;

  /// Null unless a table of a known type belongs at this path. It need not be written.
  [[nodiscard]] const TableInfo* table_at(const Path& path) const;

  /// The keys that a table has or may be given. Those that others rule out are not among them.
  [[nodiscard]] std::vector<KeyInfo> keys_of(const Path& table) const;

  /// Whether a key has a meaning, given the other keys of its table.
  [[nodiscard]] bool applies(const Path& table, const std::string& key) const;

  /// What is written at a field's path, or else its default.
  [[nodiscard]] std::string toml_of(const Field& field) const;

  /// The parts of a value that have rows of their own. Of a curve's points, those of one.
  [[nodiscard]] std::vector<Field> parts_of(const Field& field, std::size_t point) const;

  /// Whether a value there can read `p`.
  [[nodiscard]] bool has_particle(const Path& path) const;
};

Path parent_of(const Path& path);

/// The tree of a value in TOML. It is an empty table if that is malformed.
Item parse_value(const std::string& toml);

inline bool is_hex(const Item& item) { return item.kind == Item::Kind::string && item.text.starts_with('#'); }
inline bool is_number(const Item& item) { return item.kind == Item::Kind::number; }
bool is_numbers(const Item& item);

/// Null unless the value is a well-formed curve.
const Item* points_of(const Item& value);

/// A range between two numbers, which fits in one row.
bool is_plain_range(const Item& value, const KeyInfo& key);

/// Describes a param or an attribute from how it is written.
KeyInfo users_key(const Item& entry);

/// Keys that take ranges, curves or expressions.
inline bool has_forms(const KeyInfo& key) { return !key.constant && key.kind <= KeyInfo::Kind::color; }

/// Keys that are always shown, under a heading of their own.
bool is_section(const KeyInfo& key);

/// Keys that would only be clutter until the user asks for them.
bool is_extra(const KeyInfo& key);

}  // namespace mote::editor
