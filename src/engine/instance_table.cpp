#include "engine/instance_table.hpp"

#include <algorithm>
#include <bit>

#include "effect/fields.hpp"

namespace mote {

namespace {

std::size_t offset_of(std::size_t row, const std::vector<ParamInfo>& params) {
  return sizeof(wgsl::Inputs) +
         (row * (sizeof(wgsl::Instance) + (std::max<std::size_t>(params.size(), 1) * sizeof(glm::vec4))));
}

void make_room(gpu::Device& device, gpu::Buffer& table, std::size_t rows, const std::vector<ParamInfo>& params) {
  if (offset_of(rows, params) <= table.size()) return;
  table = gpu::Buffer(device, "the instance table", offset_of(std::bit_ceil(rows), params), gpu::storage_usage);
}

glm::vec4 padded(std::span<const float> value) {
  glm::vec4 result(0, 0, 0, 1);
  for (std::size_t i = 0; i < value.size(); ++i) result[static_cast<int>(i)] = value[i];
  return result;
}

}  // namespace

void InstanceTable::adopt(gpu::Device& device, const EffectInfo& info, std::uint32_t seed, bool restart) {
  make_room(device, buffer_, std::max(rows_.size(), listed_rows_), info.params);
  for (const std::unique_ptr<Instance>& instance : rows_) {
    if (!instance) continue;
    std::vector<glm::vec4> values;
    for (const ParamInfo& param : info.params) {
      const auto old = std::ranges::find(params_, param.name, &ParamInfo::name);
      const bool kept = old != params_.end() && old->value == param.value;
      values.push_back(kept ? instance->params[static_cast<std::size_t>(old - params_.begin())] : padded(param.value));
    }
    instance->params = std::move(values);
    if (restart || info.steps_per_second != steps_per_second_ || (seed != seed_ && !instance->own_seed)) {
      instance->timeline.restart(info.steps_per_second);
    }
  }
  params_ = info.params;
  steps_per_second_ = info.steps_per_second;
  seed_ = seed;
  changed_ = true;
}

std::uint32_t InstanceTable::vacant_row() const {
  return static_cast<std::uint32_t>(std::ranges::find(rows_, std::unique_ptr<Instance>()) - rows_.begin());
}

void InstanceTable::insert(gpu::Device& device, std::uint32_t row, const InstanceDesc& desc) {
  make_room(device, buffer_, row + 1, params_);
  Instance instance{.timeline = Timeline(steps_per_second_, desc.start_time, to_glm(desc.world_from_local)),
                    .own_seed = desc.seed,
                    .seed_offset = next_seed_offset_};
  for (const ParamInfo& param : params_) instance.params.push_back(padded(param.value));
  // A long stride, so that an effect's later instances are not the first instances of nearby seeds.
  next_seed_offset_ += 0x9e3779b9;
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

void InstanceTable::set_param(std::uint32_t row, std::string_view name, std::span<const float> value) {
  const auto param = std::ranges::find(params_, name, &ParamInfo::name);
  if (param == params_.end()) fail("unknown param '{}'{}", name, suggestion(name, names_of(params_)));
  // As in a file, a vector may omit z and a colour its alpha.
  const std::size_t width = param->value.size();
  if (value.size() != width && (width == 1 || value.size() != width - 1)) {
    fail("param '{}' takes {} number{}, not {}", name, width, width == 1 ? "" : "s", value.size());
  }
  for (const float number : value) {
    if (!std::isfinite(number) || number < param->min || number > param->max) {
      fail("param '{}' must be finite and from {} to {}, not {}", name, param->min, param->max, number);
    }
  }
  edit(row).params[static_cast<std::size_t>(param - params_.begin())] = padded(value);
}

std::uint64_t InstanceTable::advance(double seconds, const Inputs& inputs) {
  inputs_ = {.pointer = to_glm(inputs.pointer.value_or(Vec3{})),
             .pointer_active = inputs.pointer ? 1U : 0U,
             .viewport = {inputs.viewport[0], inputs.viewport[1]},
             .simulated_share = inputs.simulated_share};
  changed_ = true;
  std::uint64_t most = 0;
  for (const std::unique_ptr<Instance>& instance : rows_) {
    if (instance) most = std::max(most, instance->timeline.advance(seconds));
  }
  return most;
}

void InstanceTable::upload_round(gpu::Context& context, WGPUCommandEncoder encoder) {
  // Until the next step, lists of blocks can still name rows that have been given up, so those are blanked too.
  staged_.assign(offset_of(std::max(rows_.size(), listed_rows_), params_), std::byte{0});
  const auto write = [&](std::size_t offset, std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, staged_.begin() + static_cast<std::ptrdiff_t>(offset));
  };
  write(0, gpu::bytes_of(inputs_));
  bool stepping = false;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::unique_ptr<Instance>& instance = rows_[row];
    if (!instance) continue;
    wgsl::Instance header = instance->timeline.next_round();
    header.seed = instance->own_seed.value_or(seed_ + instance->seed_offset);
    stepping |= (header.flags & wgsl::STEPPING) != 0;
    write(offset_of(row, params_), gpu::bytes_of(header));
    write(offset_of(row, params_) + sizeof(header), std::as_bytes(std::span(instance->params)));
  }
  context.transfers.upload(encoder, buffer_.get(), staged_);
  if (stepping) listed_rows_ = rows_.size();
  changed_ = false;
}

void InstanceTable::refresh(gpu::Context& context, WGPUCommandEncoder encoder) {
  if (changed_) upload_round(context, encoder);
}

}  // namespace mote
