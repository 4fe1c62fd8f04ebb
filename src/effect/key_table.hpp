// The keys of an effect file's tables, as data. One row gives a key its reader, its range, and its entry in the schema,
// from which the editors and the reference are made. Its type and default are those of the member that it is read into.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "effect/value_reader.hpp"
#include "mote/scene.hpp"
#include "mote/schema.hpp"

namespace mote {

/// A set of a table's types, a bit for each.
using TypeSet = std::uint32_t;

template <class... Enum>
constexpr TypeSet type_set(Enum... types) {
  return ((1U << static_cast<unsigned>(types)) | ...);
}

struct KeySpec {
  /// What its expressions may read.
  enum class Reads : std::uint8_t { particle, emitter, no_emitter_time };

  const char* name = "";
  const char* help = "";
  Limits limits;
  TypeSet types = ~0U;       ///< Those that have this key.
  Type type = Type::number;  ///< Of a member that does not tell: an optional Value, or a Vec3.
  Reads reads = Reads::particle;

  std::vector<std::string> choices;  ///< In the order of the member's enum.
  const char* noun = nullptr;        ///< What errors call a choice, if not the key's name.
  const char* family = "";           ///< Of a key that holds tables.
  std::size_t max_entries = 0;       ///< Above 0, it holds a list, and is read once for each entry.

  /// In TOML: what an editor first gives a key that is required, or whose absence is not the same as any value.
  const char* example = nullptr;
  const char* if_absent = "";  ///< As in KeyInfo.
  bool required = false;
  bool constant = false;  ///< For a key with a reader of its own that takes no ranges, curves or expressions.

  int pass = 0;  ///< Keys are read in order of this, and then in the table's order.
  KeyInfo::File file = KeyInfo::File::none;
};

/// `fallback` is the default in TOML, or empty.
KeyInfo describe_key(const KeySpec& spec, KeyInfo::Kind kind, std::string fallback);
KeyInfo::Kind key_kind_of(Type type);
std::string to_toml(Type type, const Numbers& numbers);

// How each type of member is read, and described with its present value as the default.
void read_member(Value& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(std::optional<Value>& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(bool& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(std::uint32_t& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(std::int32_t& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(float& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(std::optional<float>& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(Vec3& member, const Node& node, const KeySpec& spec, const ValueReader& values);
void read_member(std::string& member, const Node& node, const KeySpec& spec, const ValueReader& values);
KeyInfo describe_member(const Value& member, const KeySpec& spec);
KeyInfo describe_member(const std::optional<Value>& member, const KeySpec& spec);
KeyInfo describe_member(bool member, const KeySpec& spec);
KeyInfo describe_member(std::uint32_t member, const KeySpec& spec);
KeyInfo describe_member(std::int32_t member, const KeySpec& spec);
KeyInfo describe_member(float member, const KeySpec& spec);
KeyInfo describe_member(const std::optional<float>& member, const KeySpec& spec);
KeyInfo describe_member(const Vec3& member, const KeySpec& spec);
KeyInfo describe_member(const std::string& member, const KeySpec& spec);

std::size_t read_choice(const Node& node, const KeySpec& spec);
KeyInfo describe_choice(std::size_t index, const KeySpec& spec);

template <class Enum>
  requires std::is_enum_v<Enum>
void read_member(Enum& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  member = static_cast<Enum>(read_choice(node, spec));
}

template <class Enum>
  requires std::is_enum_v<Enum>
KeyInfo describe_member(Enum member, const KeySpec& spec) {
  return describe_choice(static_cast<std::size_t>(member), spec);
}

/// One key. `State` is what is at hand while its table is read: at least the `target` to fill, and a ValueReader
/// `values`.
template <class State>
struct Key {
  using Target = std::remove_reference_t<decltype(State::target)>;
  using Hook = void (*)(State&, const Node&);

  /// A key that is read into a member. `then` runs afterwards, for what else it implies or needs.
  template <class Member>
  Key(Member Target::* member, KeySpec key_spec, Hook then = nullptr)
      : spec(std::move(key_spec)),
        read([member, then](State& state, const Node& node, const KeySpec& own) {
          read_member(state.target.*member, node, own, state.values);
          if (then != nullptr) then(state, node);
        }),
        describe(
            [member](const Target& defaults, const KeySpec& own) { return describe_member(defaults.*member, own); }) {}

  /// A key with a reader of its own. `fallback` is its default in TOML, if it has one.
  Key(KeyInfo::Kind kind, KeySpec key_spec, std::function<void(State&, const Node&, const KeySpec&)> reader,
      std::string fallback = {})
      : spec(std::move(key_spec)),
        read(std::move(reader)),
        describe([kind, toml = std::move(fallback)](const Target&, const KeySpec& own) {
          return describe_key(own, kind, toml);
        }) {}

  KeySpec spec;
  std::function<void(State&, const Node&, const KeySpec&)> read;
  std::function<KeyInfo(const Target&, const KeySpec&)> describe;
};

/// One kind of table.
struct TableType {
  const char* name = "";  ///< The value of its `type` key, in a family that has several.
  const char* noun = "";  ///< What errors call it.
  const char* help = "";
};

/// What does not depend on how a family is read.
struct TableFamily {
  const char* name = "";
  std::vector<TableType> types;  ///< In the order of their enum.
  bool needs_type = false;       ///< Otherwise the first is the default.

  /// By the table's `type` key.
  [[nodiscard]] std::size_t type_of(const Node& table) const;
};

template <class State>
struct KeyTable {
  using Target = Key<State>::Target;

  TableFamily family;
  std::vector<Key<State>> keys;

  /// Every problem goes to `state.values.problems`.
  void read(State& state, const Node& table, std::size_t type = 0) const {
    std::vector<const Key<State>*> ordered;
    for (const Key<State>& key : keys) {
      if ((key.spec.types & type_set(type)) == 0) continue;
      const auto pass_of = [](const Key<State>* other) { return other->spec.pass; };
      ordered.insert(std::ranges::upper_bound(ordered, key.spec.pass, {}, pass_of), &key);
    }
    TableReader reader(table, state.values.problems);
    if (family.types.size() > 1) reader.read("type", [](const Node&) {});
    for (const Key<State>* key : ordered) {
      const auto use = [&](const Node& node) { key->read(state, node, key->spec); };
      if (key->spec.max_entries > 0) {
        reader.read_each(key->spec.name, key->spec.max_entries, use);
      } else if (key->spec.required) {
        reader.require(key->spec.name, use);
      } else {
        reader.read(key->spec.name, use);
      }
    }
    reader.finish(family.types[type].noun, family.name);
  }

  /// Adds one type to the schema, with the values of `defaults`.
  TableInfo& describe(Schema& schema, const Target& defaults = {}, std::size_t type = 0) const {
    TableInfo& table = schema.emplace_back(TableInfo{.family = family.name,
                                                     .type = family.types[type].name,
                                                     .is_default = type == 0 && !family.needs_type,
                                                     .help = family.types[type].help});
    for (const Key<State>& key : keys) {
      if ((key.spec.types & type_set(type)) != 0) table.keys.push_back(key.describe(defaults, key.spec));
    }
    return table;
  }
};

}  // namespace mote
