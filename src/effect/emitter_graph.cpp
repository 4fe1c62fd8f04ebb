#include "effect/emitter_graph.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "effect/capacity.hpp"
#include "effect/emitter_hash.hpp"
#include "effect/grid_topology.hpp"

namespace mote {
namespace {

constexpr std::size_t max_children = 8;

class EmitterGraph {
public:
  EmitterGraph(const Node& root, std::span<const Node* const> nodes, const EmitterContext& context, Effect& effect)
      : root_(root),
        nodes_(nodes.begin(), nodes.end()),
        context_(context),
        problems_(context.values.problems),
        effect_(effect) {
    for (const Node* node : nodes) {
      const Node* given = node->find("name");
      const bool is_named = given != nullptr && !given->text.empty();
      const std::string name = is_named ? given->text : fmt::format("emitter{}", names_.size());
      if (std::ranges::count(names_, name) > 0) {
        problems_.add({diagnose(is_named ? given->where : node->where,
                                fmt::format("there is an emitter named '{}' already", name))});
      }
      names_.push_back(name);
    }
  }

  /// Scenery and its sub-emitters are left unread, so that a host need not have their files.
  void leave_out_scenery() {
    const Location start = nodes_.front()->where;
    std::vector<std::string> gone;
    const auto is_scenery = [&](const Node* emitter) {
      const Node* key = emitter->find("scenery");
      const Node* trigger = emitter->find("trigger");
      const Node* parent = trigger != nullptr ? trigger->find("emitter") : nullptr;
      return (key != nullptr && key->kind == Node::Kind::boolean && key->as_boolean()) ||
             (parent != nullptr && std::ranges::count(gone, parent->text) > 0);
    };
    // A child may come before its parent, so each search starts over.
    for (auto node = std::ranges::find_if(nodes_, is_scenery); node != nodes_.end();
         node = std::ranges::find_if(nodes_, is_scenery)) {
      const auto name = names_.begin() + (node - nodes_.begin());
      gone.push_back(*name);
      names_.erase(name);
      nodes_.erase(node);
    }
    if (nodes_.empty()) fail(start, "every emitter of this effect is scenery, which is left out here");
  }

  void read_all() {
    effect_.emitters.resize(nodes_.size());
    states_.resize(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) read(index);
  }

private:
  enum class State : std::uint8_t { unread, good, bad };

  /// False if it or an ancestor has reported a problem.
  bool read(std::size_t index) {
    if (states_[index] == State::unread) {
      const std::size_t earlier_problems = problems_.count();
      bool is_read = false;
      path_.push_back(index);
      problems_.collect([&] { is_read = read_with_ancestors(index); });
      path_.pop_back();
      states_[index] = is_read && problems_.count() == earlier_problems ? State::good : State::bad;
    }
    return states_[index] == State::good;
  }

  [[nodiscard]] std::size_t parent_named_in(const Node& trigger) const {
    const Node* name = trigger.expect(Node::Kind::table).find("emitter");
    if (name == nullptr) fail(trigger.where, "a trigger needs 'emitter', the name of the one that feeds it");
    const auto parent = choose<std::size_t>(*name, "emitter", names_);
    std::vector<std::string> cycle;
    for (auto at = std::ranges::find(path_, parent); at != path_.end(); ++at) cycle.push_back(names_[*at]);
    if (!cycle.empty()) {
      fail(name->where, "triggers cannot form a cycle, but '{}' is fed by '{}'", names_[path_.back()],
           fmt::join(cycle, "', which is fed by '"));
    }
    return parent;
  }

  bool read_with_ancestors(std::size_t index) {
    std::optional<std::size_t> parent;
    if (const Node* trigger = nodes_[index]->find("trigger")) {
      parent = parent_named_in(*trigger);
      // What a child may read is not known until its parent is valid.
      if (!read(*parent)) return false;
      if (effect_.children_of(effect_.emitters[*parent]).size() == max_children)
        fail(trigger->where, "an emitter can feed at most {} others", max_children);
    }
    const std::size_t earlier_problems = problems_.count();
    Emitter& emitter = effect_.emitters[index];
    emitter = read_emitter(*nodes_[index], context_, parent ? &effect_.emitters[*parent] : nullptr);
    emitter.name = names_[index];
    if (parent) emitter.is_enabled &= effect_.emitters[*parent].is_enabled;
    if (emitter.trigger) emitter.trigger->parent = parent.value_or(0);
    if (problems_.count() == earlier_problems) {
      estimate_capacity(effect_, emitter);
      find_grid_topology(emitter);
      hash_emitter(effect_, root_, *nodes_[index], emitter);
    }
    effect_.order.push_back(index);
    return true;
  }

  const Node& root_;
  std::vector<const Node*> nodes_;
  const EmitterContext& context_;
  Problems& problems_;
  Effect& effect_;
  std::vector<std::string> names_;
  std::vector<State> states_;
  std::vector<std::size_t> path_;  ///< The depth-first stack, for cycle detection: each is a child of the next.
};

}  // namespace

void read_emitters(const Node& root, std::span<const Node* const> nodes, const EmitterContext& context,
                   bool has_scenery, Effect& effect) {
  EmitterGraph graph(root, nodes, context, effect);
  if (!has_scenery && !nodes.empty()) graph.leave_out_scenery();
  graph.read_all();
}

void remove_disabled_emitters(Effect& effect) {
  std::vector<std::size_t> new_index;
  std::size_t kept = 0;
  for (const Emitter& emitter : effect.emitters) {
    new_index.push_back(kept);
    kept += emitter.is_enabled ? 1 : 0;
    if (!emitter.is_enabled) effect.disabled_emitters.push_back(emitter.name);
  }
  std::erase_if(effect.order, [&](std::size_t index) { return !effect.emitters[index].is_enabled; });
  std::erase_if(effect.emitters, [](const Emitter& emitter) { return !emitter.is_enabled; });
  for (std::size_t& index : effect.order) index = new_index[index];
  for (Emitter& emitter : effect.emitters) {
    if (emitter.trigger) emitter.trigger->parent = new_index[emitter.trigger->parent];
  }
}

}  // namespace mote
