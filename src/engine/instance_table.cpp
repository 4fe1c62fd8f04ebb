#include "engine/instance_table.hpp"

#include <algorithm>
#include <bit>

#include "effect/table_reader.hpp"

namespace mote {

namespace {

/// Where the parts of a row lie, as in InstanceRow of shaders/lib/effect.wgsl.
struct RowLayout {
  RowLayout(const std::vector<ParamInfo>& params, const InstanceConfig& config)
      : params_bytes(std::max<std::size_t>(params.size() + (config.interpolates_inputs ? 1 : 0), 1) *
                     sizeof(glm::vec4)),
        bursts_offset(sizeof(wgsl::Instance) + ((config.interpolates_inputs ? 3 : 1) * params_bytes)),
        bytes(bursts_offset + (divide_up(config.emitters, 4) * sizeof(glm::uvec4))) {}

  [[nodiscard]] std::size_t offset_of(std::size_t row) const { return sizeof(wgsl::Inputs) + (row * bytes); }

  std::size_t params_bytes;
  std::size_t bursts_offset;
  std::size_t bytes;
};

void reserve_rows(gpu::Device& device, gpu::Buffer& table, std::size_t rows, const RowLayout& layout) {
  if (layout.offset_of(rows) <= table.size()) return;
  table = gpu::Buffer(device, "the instance table", layout.offset_of(std::bit_ceil(rows)), gpu::storage_usage);
}

glm::vec4 padded(std::span<const float> value) {
  glm::vec4 result(0, 0, 0, 1);
  for (std::size_t i = 0; i < value.size(); ++i) result[static_cast<int>(i)] = value[i];
  return result;
}

}  // namespace

void InstanceTable::adopt(gpu::Device& device, const std::vector<ParamInfo>& params, const InstanceConfig& config,
                          bool restart) {
  reserve_rows(device, buffer_, std::max(rows_.size(), rows_at_last_step_), {params, config});
  for (const std::unique_ptr<Instance>& instance : rows_) {
    if (!instance) continue;
    std::vector<glm::vec4> values;
    for (const ParamInfo& param : params) {
      const auto old = std::ranges::find(params_, param.name, &ParamInfo::name);
      const bool kept = old != params_.end() && old->value == param.value;
      values.push_back(kept ? instance->params[static_cast<std::size_t>(old - params_.begin())] : padded(param.value));
    }
    instance->params = std::move(values);
    if (restart) instance->pending_bursts.clear();
    if (restart || config.steps_per_second != config_.steps_per_second ||
        config.warm_up_steps != config_.warm_up_steps || (config.seed != config_.seed && !instance->explicit_seed)) {
      instance->timeline.restart(config.steps_per_second, config.warm_up_steps);
    }
    // The set of params may have changed, and an edited value must not be swept from its old one.
    instance->timeline.move_inputs({});
    invalidate_done(*instance);
  }
  params_ = params;
  config_ = config;
  dirty_ = true;
}

std::uint32_t InstanceTable::first_free_row() const {
  return static_cast<std::uint32_t>(std::ranges::find(rows_, std::unique_ptr<Instance>()) - rows_.begin());
}

void InstanceTable::insert(gpu::Device& device, std::uint32_t row, const InstanceDesc& desc) {
  reserve_rows(device, buffer_, row + 1, {params_, config_});
  Instance instance{.timeline = Timeline(config_.steps_per_second, desc.start_time, to_glm(desc.world_from_local),
                                         config_.warm_up_steps),
                    .explicit_seed = desc.seed,
                    .seed_offset = next_seed_offset_};
  for (const ParamInfo& param : params_) instance.params.push_back(padded(param.value));
  invalidate_done(instance);
  // A golden-ratio stride, so that an effect's later instances do not repeat the first instances of nearby seeds.
  next_seed_offset_ += 0x9e3779b9;
  if (row == rows_.size()) rows_.emplace_back();
  rows_[row] = std::make_unique<Instance>(std::move(instance));
  dirty_ = true;
}

void InstanceTable::erase(std::uint32_t row) {
  rows_[row].reset();
  while (!rows_.empty() && !rows_.back()) rows_.pop_back();
  dirty_ = true;
}

Instance& InstanceTable::edit(std::uint32_t row) {
  dirty_ = true;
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

void InstanceTable::invalidate_done(Instance& instance) {
  instance.epoch = ++last_epoch_;
  instance.is_done = false;
}

void InstanceTable::restart(std::uint32_t row) {
  Instance& instance = edit(row);
  instance.timeline.restart();
  instance.pending_bursts.clear();
  invalidate_done(instance);
}

void InstanceTable::queue_burst(std::uint32_t row, std::size_t emitter, std::uint32_t count) {
  Instance& instance = edit(row);
  instance.pending_bursts.resize(config_.emitters);
  instance.pending_bursts[emitter] += std::min(count, ~instance.pending_bursts[emitter]);
  invalidate_done(instance);
}

std::vector<std::uint64_t> InstanceTable::epochs_to_poll() const {
  std::vector<std::uint64_t> epochs;
  for (const std::unique_ptr<Instance>& instance : rows_) {
    const bool needs_poll =
        instance && !instance->is_done && instance->timeline.is_warm() && instance->pending_bursts.empty();
    epochs.push_back(needs_poll ? instance->epoch : 0);
  }
  return epochs;
}

void InstanceTable::mark_done(std::uint32_t row, std::uint64_t epoch) {
  if (row < rows_.size() && rows_[row] && rows_[row]->epoch == epoch) rows_[row]->is_done = true;
}

void InstanceTable::update_swept_inputs(Instance& instance, bool pointer_jumps) const {
  std::vector<glm::vec4> swept = instance.params;
  swept.emplace_back(inputs_.pointer, 0);
  instance.timeline.move_inputs(swept);
  // Hosts wrap their angles, and a collider must not sweep the whole way back.
  for (const std::size_t param : config_.angle_params) instance.timeline.inputs()[param].unwrap(360);
  // Pointer motion is not extrapolated: it is too noisy, and a script already gives the position at the step's end.
  Track<glm::vec4>& pointer = instance.timeline.inputs().back();
  pointer.extrapolates = false;
  if (pointer_jumps) pointer.jump_to_target();
}

std::uint64_t InstanceTable::advance(const Advance& advance, const Inputs& inputs, const WarmUpLimit& limit) {
  const bool pointer_jumps = !inputs.pointer || inputs_.pointer_active == 0;
  inputs_ = {.pointer = to_glm(inputs.pointer.value_or(Vec3{})),
             .pointer_active = inputs.pointer ? 1U : 0U,
             .viewport = {inputs.viewport[0], inputs.viewport[1]},
             .simulated_share = inputs.simulated_share};
  dirty_ = true;
  std::uint64_t max_steps = 0;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    const std::unique_ptr<Instance>& instance = rows_[row];
    if (!instance) continue;
    if (config_.interpolates_inputs) update_swept_inputs(*instance, pointer_jumps);
    double speed = instance->speed;
    if (advance.only_row) speed = advance.only_row == row ? 1 : 0;
    max_steps = std::max(max_steps, instance->timeline.advance(advance.seconds * speed, limit));
  }
  return max_steps;
}

WarmUpState InstanceTable::warm_up_state() const {
  if (config_.warm_up_steps == 0) return {.any_is_warm = !rows_.empty()};
  WarmUpState state;
  for (const std::unique_ptr<Instance>& instance : rows_) {
    if (!instance) continue;
    const double left = instance->timeline.warm_up_left();
    state.warming += left > 0 ? 1 : 0;
    state.seconds_left = std::max(state.seconds_left, left / config_.steps_per_second);
    state.any_is_warm |= left == 0;
  }
  return state;
}

void InstanceTable::upload_round(gpu::Context& context, WGPUCommandEncoder encoder) {
  const RowLayout layout(params_, config_);
  // Until the next step, block lists can still refer to freed rows, so those are zeroed too.
  upload_bytes_.assign(layout.offset_of(std::max(rows_.size(), rows_at_last_step_)), std::byte{0});
  const auto write = [&](std::size_t offset, std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, upload_bytes_.begin() + static_cast<std::ptrdiff_t>(offset));
  };
  write(0, gpu::bytes_of(inputs_));
  bool stepping = false;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::unique_ptr<Instance>& instance = rows_[row];
    if (!instance) continue;
    wgsl::Instance header = instance->timeline.next_round();
    header.seed = instance->explicit_seed.value_or(config_.seed + instance->seed_offset);
    const std::size_t at = layout.offset_of(row);
    write(at, gpu::bytes_of(header));
    write(at + sizeof(header), std::as_bytes(std::span(instance->params)));
    if ((header.flags & wgsl::STEPPING) == 0) continue;
    stepping = true;
    std::size_t input_offset = at + sizeof(header) + layout.params_bytes;
    for (const Track<glm::vec4>& input : instance->timeline.inputs()) {
      write(input_offset, gpu::bytes_of(input.step_start()));
      write(input_offset + layout.params_bytes, gpu::bytes_of(input.step_end()));
      input_offset += sizeof(glm::vec4);
    }
    if (instance->timeline.is_warm()) {
      write(at + layout.bursts_offset, std::as_bytes(std::span(instance->pending_bursts)));
      instance->pending_bursts.clear();
    }
  }
  context.transfers.upload(encoder, buffer_.get(), upload_bytes_);
  if (stepping) rows_at_last_step_ = rows_.size();
  // Only a round with no step uploads an instance's transform at the display time.
  dirty_ = stepping && config_.has_local_space;
}

void InstanceTable::refresh(gpu::Context& context, WGPUCommandEncoder encoder) {
  if (dirty_) upload_round(context, encoder);
}

}  // namespace mote
