#include "editing/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "effect/references.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t max_children = 8;

/// The modules or draws in a list that satisfy `predicate`.
template <class Predicate>
std::vector<Path> find_tables(const Outline& outline, const Path& list, Predicate predicate) {
  std::vector<Path> paths = outline.elements(list);
  std::erase_if(paths, [&](const Path& path) {
    const TableInfo* table = outline.table_at(path);
    return table == nullptr || !std::invoke(predicate, *table);
  });
  return paths;
}

std::size_t count_colliders(const Outline& outline, const Path& emitter) {
  return find_tables(outline, emitter / "update", [](const TableInfo& table) { return table.returns == "Contact"; })
      .size();
}

bool reports(const Outline& outline, const Path& emitter, std::string_view event) {
  return std::ranges::any_of(outline.elements(emitter / "report"), [&](const Path& report) {
    const TomlNode* on = outline.root.find(report / "on");
    return on != nullptr && on->text == event;
  });
}

bool needs_grid(const Outline& outline, const Path& emitter) {
  return !find_tables(outline, emitter / "update", &TableInfo::joined_axes).empty() ||
         !find_tables(outline, emitter / "draw", &TableInfo::joined_axes).empty();
}

/// Whether an expression in `item` reads `owner.name`, or any member of `owner` if the name is empty.
bool reads(const TomlNode* node, std::string_view owner, std::string_view name = "") {
  if (node == nullptr) return false;
  if (!find_references(node->text, fmt::format("{}.{}", owner, name)).empty()) return true;
  return std::ranges::any_of(node->children, [&](const TomlNode& child) { return reads(&child, owner, name); });
}

bool is_attribute_used(const Outline& outline, const Path& emitter, const std::string& name) {
  const auto sets = [&](const char* list) {
    return std::ranges::any_of(find_tables(outline, emitter / list, &TableInfo::takes_attributes),
                               [&](const Path& set) { return outline.root.find(set / name) != nullptr; });
  };
  const auto inherits = [&](const Path& child) {
    return reads(outline.root.find(child), "parent", name) || reads(outline.root.find(child / "trigger"), "p", name);
  };
  return reads(outline.root.find(emitter), "p", name) || sets("spawn") || sets("update") ||
         std::ranges::any_of(children_of(outline, emitter), inherits);
}

/// Why cloth or a sheet cannot be added. It needs a grid with more than one point along `axes` axes.
std::string why_cannot_connect_grid(const Outline& outline, const Path& emitter, std::size_t axes) {
  const std::vector<Path> grids = find_tables(outline, emitter / "spawn", &TableInfo::is_grid);
  const TomlNode* counts = grids.size() == 1 ? outline.root.find(grids[0] / "counts") : nullptr;
  if (counts == nullptr) return "It needs one 'grid' in 'spawn'.";
  std::vector<double> sides;
  for (const TomlNode& count : counts->children) {
    if (count.number > 1) sides.push_back(count.number);
  }
  if (sides.size() < axes) return "The 'grid' has too few points.";
  const double nodes = sides[0] * (sides.size() > 1 ? sides[1] : 1);
  const std::vector<Path> bursts = outline.elements(emitter / "bursts");
  const TomlNode* count = bursts.size() == 1 ? outline.root.find(bursts[0] / "count") : nullptr;
  if (count != nullptr && std::fmod(count->number, nodes) != 0 && outline.root.find(emitter / "rate") == nullptr)
    return fmt::format("The burst's count must be a multiple of the grid's {} nodes.", nodes);
  return {};
}

std::string why_needs_collider(const Outline& outline, const Path& emitter) {
  if (reports(outline, emitter, "collision")) return "The emitter reports its collisions.";
  for (const Path& child : children_of(outline, emitter)) {
    const TomlNode* event = outline.root.find(child / "trigger" / "on");
    if (event != nullptr && event->text == "collision") return "Another emitter's trigger needs its collisions.";
  }
  return {};
}

bool is_only_target(const Outline& outline, const Path& module) {
  const Path list = module.back() == "to" ? module : parent_of(module);
  return !list.empty() && list.back() == "to" && outline.elements(list).size() == 1;
}

std::string why_cannot_remove_table(const Outline& outline, const Path& path, const TableInfo& table) {
  const Path emitter = outline.emitter_of(path);
  if (table.family == "emitter" && outline.elements({"emitter"}).size() == 1) return "An effect needs an emitter.";
  if (table.family == "emitter" && !children_of(outline, emitter).empty()) return "Another emitter's trigger names it.";
  if (is_only_target(outline, path)) return "A morph needs a target.";
  if (table.places_strands && is_attribute_used(outline, emitter, "along")) return "Something reads its 'along'.";
  if (table.is_grid && needs_grid(outline, emitter)) return "The cloth or the sheet joins its points.";
  if (table.returns == "Contact" && count_colliders(outline, emitter) == 1) return why_needs_collider(outline, emitter);
  if (table.family == "trigger") {
    for (const TomlNode& entry : outline.root.find(emitter)->children) {
      if (entry.key != "trigger" && (reads(&entry, "parent") || reads(&entry, "event")))
        return fmt::format("'{}' reads the parent or the event.", entry.key);
    }
  }
  return {};
}

}  // namespace

Path parent_emitter(const Outline& outline, const Path& emitter) {
  const TomlNode* name = outline.root.find(emitter / "trigger" / "emitter");
  for (const Path& other : name != nullptr ? outline.elements({"emitter"}) : std::vector<Path>()) {
    if (outline.name_of(other) == name->text) return other;
  }
  return {};
}

bool descends_from(const Outline& outline, Path child, const Path& ancestor) {
  // A file that has a cycle is shown too, so the walk is bounded.
  for (std::size_t left = outline.elements({"emitter"}).size(); left > 0 && !child.empty(); --left) {
    if (child == ancestor) return true;
    child = parent_emitter(outline, child);
  }
  return false;
}

std::vector<Path> children_of(const Outline& outline, const Path& emitter) {
  const std::string name = outline.name_of(emitter);
  std::vector<Path> children = outline.elements({"emitter"});
  std::erase_if(children, [&](const Path& other) {
    const TomlNode* parent = outline.root.find(other / "trigger" / "emitter");
    return parent == nullptr || parent->text != name;
  });
  return children;
}

Path possible_parent(const Outline& outline, const Path& emitter) {
  std::vector<Path> emitters = outline.elements({"emitter"});
  std::reverse(emitters.begin(), std::ranges::find(emitters, emitter));
  const auto found = std::ranges::find_if(emitters, [&](const Path& other) {
    return !descends_from(outline, other, emitter) && children_of(outline, other).size() < max_children;
  });
  return found == emitters.end() ? Path{} : *found;
}

bool has_flat_bounds(const Outline& outline, const Path& emitter) {
  return std::ranges::any_of(find_tables(outline, emitter / "update", &TableInfo::is_box_of_walls),
                             [&](const Path& bounds) {
                               const auto z_of = [&](const char* corner) {
                                 const TomlNode* node = outline.root.find(bounds / corner);
                                 if (node == nullptr || !(is_number(*node) || is_number_list(*node)))
                                   return std::nan("");
                                 return node->children.size() > 2 ? node->children[2].number : node->number;
                               };
                               return z_of("min") == z_of("max");
                             });
}

std::string why_cannot_add(const Outline& outline, const Path& list, const TableInfo& table) {
  const Path emitter = outline.emitter_of(list);
  if (table.is_solver && !find_tables(outline, list, &TableInfo::is_solver).empty())
    return "This emitter is cloth or fluid already.";
  if (table.places_strands && !find_tables(outline, list, &TableInfo::places_strands).empty())
    return "This emitter is a beam already.";
  if (table.places_strands && outline.root.find(emitter / "attributes" / "along") != nullptr)
    return "It needs the name of the attribute 'along'.";
  const auto is_morph = [](const TableInfo& module) { return module.returns == "Morph"; };
  if ((table.places_strands && !find_tables(outline, list, is_morph).empty()) ||
      (is_morph(table) && !find_tables(outline, list, &TableInfo::places_strands).empty()))
    return "A beam cannot morph.";
  if (table.joined_axes > 0) return why_cannot_connect_grid(outline, emitter, table.joined_axes);
  if (table.is_grid && needs_grid(outline, emitter)) return "Cloth or a sheet has only one grid.";
  if (table.family == "report" && reports(outline, emitter, "death"))
    return "A new report is of deaths, as one is already.";
  return {};
}

std::string why_cannot_choose(const Outline& outline, const Path& path, const std::string& choice) {
  if (path.back() != "on") return {};
  const Path emitter = outline.emitter_of(path);
  if (outline.table_at(parent_of(path))->family == "report") {
    const TomlNode* current = outline.root.find(path);
    if (current != nullptr && current->text != choice && reports(outline, emitter, choice))
      return "It is reported already.";
    return choice == "collision" && count_colliders(outline, emitter) == 0 ? "There is no collider in 'update'." : "";
  }
  if (choice != "collision") return {};
  const Path parent = parent_emitter(outline, emitter);
  return !parent.empty() && count_colliders(outline, parent) == 0 ? "The parent has no collider in its 'update'." : "";
}

std::string why_cannot_remove(const Outline& outline, const Path& path) {
  if (const TableInfo* table = outline.table_at(path)) return why_cannot_remove_table(outline, path, *table);
  const Path owner = parent_of(path);
  const Path emitter = outline.emitter_of(path);
  const std::string& key = path.back();
  if (owner == Path{"params"} && reads(&outline.root, "params", key)) return "An expression reads it.";
  if (emitter.empty()) return {};
  if (owner == emitter / "attributes" && is_attribute_used(outline, emitter, key)) return "Something reads or sets it.";
  if (owner == emitter && key == "name" && !children_of(outline, emitter).empty())
    return "Another emitter's trigger names it.";
  const TableInfo* table = outline.table_at(owner);
  if (table != nullptr && table->needs_depth && key == "planar" && has_flat_bounds(outline, emitter))
    return "The bounds have no depth.";
  return {};
}

}  // namespace mote::editor
