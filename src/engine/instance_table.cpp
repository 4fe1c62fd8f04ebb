#include "engine/instance_table.hpp"

#include <algorithm>
#include <bit>

namespace mote {

InstanceTable::InstanceTable(std::size_t params)
    : row_bytes_(sizeof(wgsl::Instance) + (std::max<std::size_t>(params, 1) * sizeof(glm::vec4))) {}

std::size_t InstanceTable::offset_of(std::size_t row) const { return sizeof(wgsl::Inputs) + (row * row_bytes_); }

std::uint32_t InstanceTable::vacant_row() const {
  return static_cast<std::uint32_t>(std::ranges::find(rows_, std::unique_ptr<Instance>()) - rows_.begin());
}

void InstanceTable::insert(gpu::Device& device, std::uint32_t row, Instance instance) {
  if (offset_of(row + 1) > buffer_.size()) {
    buffer_ = gpu::Buffer(device, "the instance table", offset_of(std::bit_ceil(row + 1)), gpu::storage_usage);
  }
  if (row == rows_.size()) rows_.emplace_back();
  rows_[row] = std::make_unique<Instance>(std::move(instance));
  changed_ = true;
}

void InstanceTable::erase(std::uint32_t row) {
  rows_[row].reset();
  while (!rows_.empty() && !rows_.back()) rows_.pop_back();
  changed_ = true;
}

Instance& InstanceTable::edit(std::uint32_t row) {
  changed_ = true;
  return *rows_.at(row);
}

std::uint64_t InstanceTable::advance(double seconds, const Inputs& inputs) {
  inputs_ = {.pointer = to_glm(inputs.pointer.value_or(Vec3{})),
             .pointer_active = inputs.pointer ? 1U : 0U,
             .viewport = {inputs.viewport[0], inputs.viewport[1]}};
  changed_ = true;
  std::uint64_t most = 0;
  for (const std::unique_ptr<Instance>& instance : rows_) {
    if (instance) most = std::max(most, instance->timeline.advance(seconds));
  }
  return most;
}

void InstanceTable::upload_round(gpu::Context& context, WGPUCommandEncoder encoder) {
  // Until the next step, lists of blocks can still name rows that have been given up, so those are blanked too.
  staged_.assign(offset_of(std::max(rows_.size(), listed_rows_)), std::byte{0});
  const auto write = [&](std::size_t offset, std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, staged_.begin() + static_cast<std::ptrdiff_t>(offset));
  };
  write(0, gpu::bytes_of(inputs_));
  bool stepping = false;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::unique_ptr<Instance>& instance = rows_[row];
    if (!instance) continue;
    wgsl::Instance header = instance->timeline.next_round();
    header.seed = instance->seed;
    stepping |= (header.flags & wgsl::STEPPING) != 0;
    write(offset_of(row), gpu::bytes_of(header));
    write(offset_of(row) + sizeof(header), std::as_bytes(std::span(instance->params)));
  }
  context.transfers.upload(encoder, buffer_.get(), staged_);
  if (stepping) listed_rows_ = rows_.size();
  changed_ = false;
}

void InstanceTable::refresh(gpu::Context& context, WGPUCommandEncoder encoder) {
  if (changed_) upload_round(context, encoder);
}

}  // namespace mote
