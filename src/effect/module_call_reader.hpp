#pragma once

#include <map>
#include <string>

#include "effect/model.hpp"
#include "mote/schema.hpp"

namespace mote {

/// The `type` of an entry that assigns attributes. It is part of the language, and has no WGSL file.
inline constexpr std::string_view assignment_type = "set";

/// Reads the entries of one emitter's `spawn` and `update`, and of its draws' `material`.
class ModuleCallReader {
public:
  ModuleCallReader(const ModuleCatalogue& modules, Assets& assets, Emitter& emitter)
      : modules_(modules), assets_(assets), emitter_(emitter) {}

  /// `values` has the particle in scope.
  ModuleCall read(const Node& node, bool in_spawn, const ValueReader& values) {
    return read(node, in_spawn ? ModuleList::spawn : ModuleList::update, values, nullptr);
  }
  /// Adds an entry to a draw's material, and any files to its textures.
  void read_material(const Node& node, ValueReader values, Draw& draw);

  /// An attribute that has a problem has no true type, so users' modules cannot be checked against it.
  void skip_type_checks() { checks_types_ = false; }

private:
  ModuleCall read(const Node& node, ModuleList list, const ValueReader& values, Draw* draw);
  [[nodiscard]] std::shared_ptr<const Module> find_module(const Node& type, ModuleList list) const;
  std::shared_ptr<const Module> type_checked(const std::shared_ptr<const Module>& module, const ValueReader& values);
  void read_arguments(TableReader& table, const Node& node, ModuleCall& call, const ValueReader& values, Draw* draw);
  std::uint32_t read_asset(TableReader& table, const Node& node, const Module::Key& key, Asset::Kind kind);
  void read_target(TableReader& table, ModuleCall& call, const Module::Key& key, const ValueReader& values);
  void read_assignments(TableReader& table, ModuleCall& call, ModuleList list, const ValueReader& values) const;

  const ModuleCatalogue& modules_;
  Assets& assets_;
  Emitter& emitter_;
  bool checks_types_ = true;
  std::map<std::string, std::shared_ptr<const Module>> checked_;
};

/// Adds a table for each module, in each list that it can go in.
void describe_modules(Schema& schema, const ModuleCatalogue& modules);

}  // namespace mote
