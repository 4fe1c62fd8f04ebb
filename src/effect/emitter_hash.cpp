#include "effect/emitter_hash.hpp"

#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "effect/references.hpp"

namespace mote {
namespace {

void hash_combine(std::uint64_t& hash, std::uint64_t value) {
  hash = ((hash ^ value ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U) + 1;
}

/// Hashes parts of a file, with the params that they read and the code of the user's modules that they call.
class NodeHasher {
public:
  NodeHasher(const Node& root, const Emitter& emitter) : params_(root.find("params")), emitter_(emitter) {
    add(root.find("warm_up"));
  }

  void add(const Node* node) {
    if (node == nullptr) return;
    add_text(node->key);
    add_text(node->text);
    hash_combine(hash, std::bit_cast<std::uint64_t>(node->number));
    hash_combine(hash, node->children.size());
    if (node->kind == Node::Kind::string) add_params_read_by(node->text);
    if (node->key == "type") add_module(node->text);
    for (const Node& child : node->children) add(&child);
  }

  std::uint64_t hash = 0;
  std::set<std::string> params_read;

private:
  void add_text(std::string_view text) { hash_combine(hash, std::hash<std::string_view>()(text)); }

  void add_params_read_by(std::string_view code) {
    if (params_ == nullptr || code.find("params") == std::string_view::npos) return;
    // A param reads no others, even if it is written as though it did.
    const Node* params = std::exchange(params_, nullptr);
    for (const Node& param : params->children) {
      if (find_references(code, "params." + param.key).empty()) continue;
      add(&param);
      params_read.insert(param.key);
    }
    params_ = params;
  }

  void add_module(const std::string& name) {
    for (const std::vector<ModuleCall>* calls : {&emitter_.spawn, &emitter_.update}) {
      for (const ModuleCall& call : *calls) {
        if (!call.module || call.module->name != name || call.is_built_in()) continue;
        add_text(call.module->where.source->text);
        add_params_read_by(call.module->where.source->text);
      }
    }
  }

  const Node* params_;
  const Emitter& emitter_;
};

/// Whether new particles keep replacing the old, and so show an edit by themselves.
bool renews_particles(const Effect& effect, const Emitter& emitter) {
  if (emitter.is_undying()) return false;
  if (emitter.trigger) return renews_particles(effect, effect.emitters[emitter.trigger->parent]);
  if (emitter.loops) return true;
  const auto repeats = [](const Burst& burst) {
    return burst.interval && lower_bound(burst.cycles) >= infinite_cycles;
  };
  const bool has_rate = emitter.rate_per_distance || upper_bound(emitter.rate) != 0.0;
  return std::isinf(lower_bound(emitter.duration)) && (has_rate || std::ranges::any_of(emitter.bursts, repeats));
}

}  // namespace

void hash_emitter(Effect& effect, const Node& root, const Node& table, Emitter& emitter) {
  NodeHasher simulation(root, emitter);
  NodeHasher one_shot(root, emitter);
  const bool renews = renews_particles(effect, emitter);
  for (const Node& entry : table.children) {
    if (entry.key == "draw" || entry.key == "report") continue;
    simulation.add(&entry);
    const bool happens_once = entry.key == "delay" || (entry.key == "bursts" && !emitter.loops);
    if (happens_once || (!renews && entry.key != "update")) one_shot.add(&entry);
  }
  if (const Node* view = root.find("view"); view != nullptr && emitter.has_colliders())
    simulation.add(view->find("solids"));
  for (ParamInfo& param : effect.params) {
    param.is_simulated |= simulation.params_read.contains(param.name);
    param.needs_restart |= one_shot.params_read.contains(param.name);
  }
  emitter.simulation_hash = simulation.hash;
  emitter.one_shot_hash = one_shot.hash;
  emitter.is_one_shot = !renews;
}

}  // namespace mote
