#include "engine/status_readback.hpp"

#include <bit>

namespace mote {
namespace {

/// As `bounds_of_keys` in shaders/lib/bounds.wgsl.
Aabb bounds_of(const wgsl::Emission& emission) {
  const auto number = [&](std::size_t word) {
    constexpr std::uint32_t sign = 1U << 31U;
    const std::uint32_t key = emission.bounds.at(word);
    return std::bit_cast<float>(key < sign ? ~key : key & ~sign);
  };
  if (emission.bounds[0] == 0) return {};
  return {{-number(0), -number(1), -number(2)}, {number(3), number(4), number(5)}};
}

}  // namespace

void StatusReadback::request(gpu::Context& context, WGPUCommandEncoder encoder,
                             std::map<EffectId, LoadedEffect>& effects) {
  if (pending_) return;
  instances_.clear();
  emitters_.clear();
  std::vector<gpu::Transfers::Region> regions;
  std::map<const Pool*, std::size_t> first_emissions;
  std::size_t emissions = 0;
  for (auto& [id, effect] : effects) {
    if (effect.instances().size() == 0 || !effect.take_status_request()) continue;
    std::vector<std::size_t> firsts;
    for (std::size_t i = 0; i < effect.info().emitters.size(); ++i) {
      const Pool& pool = effect.pools().group(i).pool();
      const auto [first, is_new] = first_emissions.emplace(&pool, emissions);
      firsts.push_back(first->second);
      if (!is_new) continue;
      regions.push_back({pool.emissions().get(), 0, pool.rows() * sizeof(wgsl::Emission)});
      emissions += pool.rows();
    }
    for (const std::unique_ptr<Instance>& instance : effect.instances().all()) {
      if (!instance || !instance->timeline.has_begun()) continue;
      instances_.push_back(
          {instance->id, instance->starts, instance->timeline.storage_origin(), emitters_.size(), instance->idle});
      for (std::size_t i = 0; i < firsts.size(); ++i) {
        const EmitterInstance& emitter = instance->emitters[i];
        emitters_.push_back(
            {firsts[i] + emitter.row, emitter.has_stepped ? std::optional(emitter.wakes) : std::nullopt});
      }
    }
  }
  if (!regions.empty()) pending_ = context.transfers.download(encoder, regions);
}

void StatusReadback::apply(const AwaitedInstance& awaited, const InstanceHandles::Entry& entry,
                           std::span<const std::byte> bytes) {
  const EffectVersion& version = entry.effect->version();
  Instance& instance = *entry.effect->instances().all()[entry.index];
  bool is_idle = awaited.idle.has_settled() && awaited.idle.changes == instance.idle.changes;
  for (const std::size_t i : version.order) {
    const auto& [index, wakes] = emitters_[awaited.first_emitter + i];
    const auto emission = gpu::read_at<wgsl::Emission>(bytes, index);
    EmitterInstance& emitter = instance.emitters[i];
    emitter.bounds =
        bounds_of(emission).translated(version.emitters[i].is_local ? glm::vec3(0) : awaited.storage_origin);
    const std::optional<std::size_t> parent = version.emitters[i].parent;
    is_idle &= emitter.is_idle || (wakes == emitter.wakes && (emission.plan.idle_flags & wgsl::AWAITS_INPUT) != 0);
    if (!emitter.is_idle && (emission.plan.idle_flags & wgsl::FINISHED) != 0 && wakes == emitter.wakes &&
        (!parent || instance.emitters[*parent].is_idle))
      entry.edit().emitters[i].is_idle = true;
  }
  instance.idle.is_idle = is_idle;
  if (instance.destroys_when_done && instance.is_done()) finished_.push_back(instance.id);
}

void StatusReadback::receive(const InstanceHandles& handles) {
  const Result<std::vector<std::byte>>* bytes = pending_ ? pending_->get() : nullptr;
  if (bytes == nullptr) return;
  for (const AwaitedInstance& awaited : std::span(instances_).first((**bytes).empty() ? 0 : instances_.size())) {
    const InstanceHandles::Entry* entry = handles.find(awaited.id);
    if (entry != nullptr && entry->instance().starts == awaited.starts) apply(awaited, *entry, **bytes);
  }
  pending_.reset();
}

void StatusReadback::translate(const glm::vec3& offset) {
  for (AwaitedInstance& awaited : instances_) awaited.storage_origin += offset;
}

}  // namespace mote
