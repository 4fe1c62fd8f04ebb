#pragma once

#include <vector>

#include "engine/loaded_effect.hpp"

namespace mote {

/// A slot map from ids to instances. A host that moves thousands of them looks each up in every frame.
class InstanceHandles {
public:
  struct Entry {
    InstanceId id{};
    LoadedEffect* effect = nullptr;  ///< Null if the slot is free.
    std::uint32_t index = 0;
    EffectId effect_id{};

    [[nodiscard]] const Instance& instance() const { return effect->instances().at(index); }
    [[nodiscard]] Instance& edit() const { return effect->instances().edit(index); }
  };

  InstanceId spawn(EffectId effect_id, LoadedEffect& effect, const InstanceDesc& desc) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(entries_.size()));
      entries_.push_back({InstanceId{free_.back()}});
    }
    Entry& entry = entries_[free_.back()];
    const InstanceId id{static_cast<std::uint64_t>(entry.id) + generation};
    entry = {id, &effect, effect.spawn(id, desc), effect_id};
    free_.pop_back();
    return id;
  }

  void destroy(InstanceId id) {
    if (find(id) == nullptr) return;
    Entry& entry = entries_[handle_of(id)];
    std::exchange(entry.effect, nullptr)->destroy(entry.index);
    // A slot whose generations have run out is not used again.
    if (static_cast<std::uint64_t>(id) / generation < UINT32_MAX) free_.push_back(handle_of(id));
  }

  /// Null if it has been destroyed.
  [[nodiscard]] const Entry* find(InstanceId id) const {
    const std::uint32_t slot = handle_of(id);
    return slot < entries_.size() && entries_[slot].id == id && entries_[slot].effect != nullptr ? &entries_[slot]
                                                                                                 : nullptr;
  }

  [[nodiscard]] const Entry& at(InstanceId id) const {
    const Entry* entry = find(id);
    if (entry == nullptr) fail("this instance has been destroyed, or was never spawned");
    return *entry;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size() - free_.size(); }

  /// By handle.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
  static constexpr std::uint64_t generation = std::uint64_t{1} << 32U;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> free_;
};

}  // namespace mote
