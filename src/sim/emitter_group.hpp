#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/instance_table.hpp"
#include "sim/pool.hpp"
#include "sim/simulation.hpp"
#include "sim/texel_heap.hpp"

namespace mote {

/// Emitters, of any effects, that differ only in their numbers: its members. They share a pool, and so the dispatches
/// that step and expand it. An emitter that cannot share is a group's only member.
class EmitterGroup {
public:
  /// Two emitters can be in one group if these are equal.
  struct Key {
    std::vector<const void*> shared;  ///< The kernels and assets, which members keep alive. Empty if it cannot share.
    PoolGeometry geometry;

    bool operator==(const Key&) const = default;
  };

  EmitterGroup(gpu::Device& device, InstanceTable& table, Key key, const Simulation& first);
  EmitterGroup(const EmitterGroup&) = delete;
  EmitterGroup& operator=(const EmitterGroup&) = delete;
  ~EmitterGroup() { table_.release(range_); }

  [[nodiscard]] const Key& key() const { return key_; }
  [[nodiscard]] bool can_be_joined() const;
  std::uint32_t add_member();
  void remove_member(std::uint32_t member);  ///< With its rows.

  /// Where the pool is not shared, the simulation need only store the same attributes as the last. Once
  /// `reserve_table` has succeeded, this cannot fail.
  void set_simulation(std::uint32_t member, const Simulation& simulation);
  void reserve_table(const Simulation& simulation);

  /// Where the pool is not shared, a row is its instance's index.
  std::uint32_t add_row(std::uint32_t member, std::uint32_t instance, Capacity capacity);
  void remove_row(std::uint32_t row);

  void copy_row(WGPUCommandEncoder encoder, std::uint32_t row, EmitterGroup& other, std::uint32_t its_row);

  /// Call before recording anything that uses the group.
  void flush(WGPUCommandEncoder encoder);

  /// The table's wgsl::Inputs, and then the rows that are in use. See InstanceRow in shaders/lib/effect.wgsl.
  std::span<std::byte> edit_table() { return table_.edit(range_, 0, row_offset(pool_.rows())); }
  [[nodiscard]] std::size_t row_offset(std::uint32_t row) const { return sizeof(wgsl::Inputs) + (row * row_bytes_); }

  /// What any shader of these emitters binds, for one chunk of their particles.
  [[nodiscard]] gpu::Bindings bindings(const Pool::Chunk& chunk) const;

  [[nodiscard]] const Pool& pool() const { return pool_; }
  void release_unused() { pool_.release_unused(); }

  std::shared_ptr<const TexelHeap> instance_assets;  ///< Of its only member, if that has any.
  bool has_step_due = false;                         ///< In the table as it has been edited.
  bool has_stale_block_list = true;                  ///< Particles have arrived since the last step.

private:
  gpu::Device& device_;
  InstanceTable& table_;
  Key key_;
  Pool pool_;
  std::shared_ptr<gpu::Texture> assets_;
  std::size_t row_bytes_;
  InstanceTable::Range range_;
  std::vector<bool> members_;                              ///< Which places are taken.
  std::vector<std::optional<std::uint32_t>> row_members_;  ///< Up to the last row that is in use.

  std::vector<Tunable> tunables_;
  std::vector<Tunable> identities_;
  bool constants_are_stale_ = true;
  gpu::Buffer tunables_buffer_;
  gpu::Buffer identities_buffer_;
};

/// An emitter's place in a group, and its rows there, for as long as this lives.
class GroupMember {
public:
  explicit GroupMember(std::shared_ptr<EmitterGroup> group) : group_(std::move(group)), index_(group_->add_member()) {}
  GroupMember(GroupMember&&) noexcept = default;
  GroupMember& operator=(GroupMember&& other) noexcept {
    std::swap(group_, other.group_);
    std::swap(index_, other.index_);
    return *this;
  }
  ~GroupMember() {
    if (group_) group_->remove_member(index_);
  }

  [[nodiscard]] const std::shared_ptr<EmitterGroup>& group() const { return group_; }
  [[nodiscard]] std::uint32_t index() const { return index_; }

private:
  std::shared_ptr<EmitterGroup> group_;
  std::uint32_t index_;
};

/// An engine's groups.
class EmitterGroups {
public:
  explicit EmitterGroups(gpu::Context& context) : table(context), device_(context.device) {}

  /// Of a group with this key that has room, or else of a new one.
  GroupMember join(const EmitterGroup::Key& key, const Simulation& simulation);

  /// A row's particles, to be copied by the next `flush`.
  struct Migration {
    std::shared_ptr<EmitterGroup> from;
    std::uint32_t from_row = 0;
    std::shared_ptr<EmitterGroup> to;
    std::uint32_t to_row = 0;
  };

  void migrate(Migration migration) { migrations_.push_back(std::move(migration)); }
  [[nodiscard]] bool is_migrating() const { return !migrations_.empty(); }

  /// Call before recording anything that uses any group.
  void flush(WGPUCommandEncoder encoder);

  [[nodiscard]] std::uint64_t bytes() const;

  InstanceTable table;

private:
  gpu::Device& device_;
  std::vector<std::weak_ptr<EmitterGroup>> groups_;
  std::vector<Migration> migrations_;
};

}  // namespace mote
