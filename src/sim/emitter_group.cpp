#include "sim/emitter_group.hpp"

#include <algorithm>

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

std::size_t row_bytes_of(const Simulation& simulation) {
  return sizeof(wgsl::Instance) + sizeof(wgsl::EmitterRow) + (simulation.row_param_vectors * sizeof(wgsl::vec4f));
}

}  // namespace

EmitterGroup::EmitterGroup(gpu::Device& device, InstanceTable& table, Key key, const Simulation& first)
    : device_(device),
      table_(table),
      key_(std::move(key)),
      pool_(device, key_.geometry, first.arrays),
      row_bytes_(row_bytes_of(first)),
      members_(first.max_members) {}

bool EmitterGroup::can_be_joined() const {
  return std::ranges::count(members_, true) > 0 && std::ranges::count(members_, false) > 0;
}

std::uint32_t EmitterGroup::add_member() {
  std::uint32_t member = 0;
  while (members_.at(member)) ++member;
  members_[member] = true;
  return member;
}

void EmitterGroup::remove_member(std::uint32_t member) {
  members_[member] = false;
  for (std::uint32_t row = 0; row < row_members_.size(); ++row) {
    if (row_members_[row] == member) remove_row(row);
  }
}

void EmitterGroup::reserve_table(const Simulation& simulation) {
  table_.grow(range_, sizeof(wgsl::Inputs) + (std::max(pool_.reserved_rows(), 1U) * row_bytes_of(simulation)));
}

void EmitterGroup::set_simulation(std::uint32_t member, const Simulation& simulation) {
  if (std::exchange(row_bytes_, row_bytes_of(simulation)) != row_bytes_of(simulation))
    std::ranges::fill(table_.edit(range_, 0, range_.size), std::byte{0});
  assets_ = simulation.assets;
  tunables_.resize(members_.size() * simulation.tunables.size());
  identities_.resize(members_.size() * simulation.identity.size());
  std::ranges::copy(simulation.tunables, &tunables_.at(member * simulation.tunables.size()));
  std::ranges::copy(simulation.identity, &identities_.at(member * simulation.identity.size()));
  constants_are_stale_ = true;
}

std::uint32_t EmitterGroup::add_row(std::uint32_t member, std::uint32_t instance, Capacity capacity) {
  const auto first_free = std::ranges::find(row_members_, std::optional<std::uint32_t>()) - row_members_.begin();
  const std::uint32_t row = members_.size() == 1 ? instance : static_cast<std::uint32_t>(first_free);
  if (row >= row_members_.size()) {
    pool_.reserve(row + 1, fmt::format("a capacity of {}", capacity.alive));
    table_.grow(range_, row_offset(pool_.reserved_rows()));
    row_members_.resize(row + 1);
    pool_.use(row + 1);
  }
  row_members_[row] = member;
  return row;
}

void EmitterGroup::remove_row(std::uint32_t row) {
  // Until the next step, the block list can still refer to it.
  std::ranges::fill(table_.edit(range_, row_offset(row), row_bytes_), std::byte{0});
  row_members_[row].reset();
  while (!row_members_.empty() && !row_members_.back()) row_members_.pop_back();
  pool_.use(static_cast<std::uint32_t>(row_members_.size()));
}

void EmitterGroup::copy_row(WGPUCommandEncoder encoder, std::uint32_t row, EmitterGroup& other, std::uint32_t its_row) {
  other.pool_.flush(encoder);
  pool_.flush(encoder);
  pool_.copy_row(encoder, row, other.pool_, its_row);
  has_stale_block_list = true;
}

void EmitterGroup::flush(WGPUCommandEncoder encoder) {
  pool_.flush(encoder);
  if (!constants_are_stale_) return;
  // New buffers, since commands that are still to be submitted read the old numbers.
  tunables_buffer_ = gpu::Buffer(device_, "emitters' numbers", std::as_bytes(std::span(tunables_)));
  identities_buffer_ = gpu::Buffer(device_, "emitters' seeds", std::as_bytes(std::span(identities_)));
  constants_are_stale_ = false;
}

gpu::Bindings EmitterGroup::bindings(const Pool::Chunk& chunk) const {
  return {{bind::table, table_.binding(range_)},
          {bind::tunables, tunables_buffer_},
          {bind::emitter_identity, identities_buffer_},
          {bind::block_list, chunk.block_list},
          {bind::state, chunk.state},
          {bind::assets, *assets_},
          {bind::instance_assets, instance_assets ? instance_assets->texture() : *assets_},
          {bind::chunk, chunk.uniform},
          {bind::deaths, chunk.deaths},
          {bind::death_scan, chunk.death_scan},
          {bind::segments, pool_.segments()},
          {bind::emissions, pool_.emissions()}};
}

GroupMember EmitterGroups::join(const EmitterGroup::Key& key, const Simulation& simulation) {
  std::erase_if(groups_, [](const auto& group) { return group.expired(); });
  const auto found = std::ranges::find_if(groups_, [&](const auto& known) {
    const std::shared_ptr<EmitterGroup> group = known.lock();
    return group->key() == key && group->can_be_joined();
  });
  GroupMember member(found != groups_.end() ? found->lock()
                                            : std::make_shared<EmitterGroup>(device_, table, key, simulation));
  if (found == groups_.end()) groups_.push_back(member.group());
  member.group()->set_simulation(member.index(), simulation);
  return member;
}

void EmitterGroups::flush(WGPUCommandEncoder encoder) {
  for (const auto& [from, from_row, to, to_row] : std::exchange(migrations_, {}))
    to->copy_row(encoder, to_row, *from, from_row);
  for (const auto& known : groups_) {
    if (const auto group = known.lock(); group && group->pool().rows() > 0) group->flush(encoder);
  }
}

std::uint64_t EmitterGroups::bytes() const {
  std::uint64_t total = 0;
  for (const auto& known : groups_) {
    if (const auto group = known.lock()) total += group->pool().bytes();
  }
  return total;
}

}  // namespace mote
