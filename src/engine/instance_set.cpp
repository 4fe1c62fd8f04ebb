#include "engine/instance_set.hpp"

#include <algorithm>
#include <cstring>

#include "base/math.hpp"
#include "effect/animation.hpp"
#include "effect/table_reader.hpp"

namespace mote {
namespace {

/// Any slower, and a step would sweep the host's colliders over a second ahead.
constexpr float min_swept_speed = 1.0F / 64;

glm::vec4 padded(std::span<const float> value) {
  glm::vec4 result(0, 0, 0, 1);
  for (std::size_t i = 0; i < value.size(); ++i) result[static_cast<int>(i)] = value[i];
  return result;
}

void forget_readbacks(Instance& instance) {
  ++instance.starts;
  instance.history.wake();
  instance.idle.note_change();
  for (EmitterInstance& emitter : instance.emitters) emitter.wake();
}

void forget_particles(Instance& instance) {
  for (EmitterInstance& emitter : instance.emitters) {
    emitter.bursts = {};
    emitter.bounds = {};
  }
}

void adopt_params(Instance& instance, const std::vector<ParamInfo>& before, const std::vector<ParamInfo>& params) {
  std::vector<glm::vec4> values;
  decltype(instance.is_param_set) is_set;
  for (const ParamInfo& param : params) {
    const auto old = static_cast<std::size_t>(std::ranges::find(before, param.name, &ParamInfo::name) - before.begin());
    const bool kept = old < before.size() && instance.is_param_set[old] && before[old].value == param.value &&
                      before[old].is_animated == param.is_animated;
    is_set[values.size()] = kept;
    values.push_back(kept ? instance.params[old] : padded(param.value));
  }
  instance.params = std::move(values);
  instance.is_param_set = is_set;
  instance.has_stale_params = true;
}

double time_shown_by(const Instance& instance) {
  return instance.timeline.is_warm() ? instance.timeline.time_shown() : instance.timeline.start_time();
}

}  // namespace

bool Instance::is_done() const { return std::ranges::all_of(emitters, &EmitterInstance::is_idle); }

void Instance::move(const glm::mat4& transform) {
  if (transform != timeline.transform()) idle.note_change();
  timeline.move(transform);
}

void Instance::teleport(const glm::mat4& transform) {
  idle.note_change();
  timeline.teleport(transform);
}

void InstanceSet::adopt(const std::vector<ParamInfo>& params, const InstanceConfig& config, bool restarts) {
  for (const std::unique_ptr<Instance>& instance : all_) {
    if (!instance) continue;
    adopt_params(*instance, params_, params);
    if (restarts) forget_particles(*instance);
    if (restarts || config.steps_per_second != config_.steps_per_second ||
        config.warm_up_steps != config_.warm_up_steps || (config.seed != config_.seed && !instance->explicit_seed)) {
      instance->timeline.restart(config.steps_per_second, config.warm_up_steps);
    }
    // The set of params may have changed, and an edited value must not be swept from its old one.
    instance->timeline.move_inputs({});
    instance->has_stale_bounds = true;
    instance->rate_scale = 1;
    forget_readbacks(*instance);
  }
  params_ = params;
  config_ = config;
  is_edited = true;
}

std::uint32_t InstanceSet::first_free() const {
  return static_cast<std::uint32_t>(std::ranges::find(all_, std::unique_ptr<Instance>()) - all_.begin());
}

void InstanceSet::insert(std::uint32_t index, InstanceId id, const InstanceDesc& desc,
                         std::vector<EmitterInstance> emitters) {
  Instance instance{.id = id,
                    .timeline = Timeline(config_.steps_per_second, desc.start_time, to_glm(desc.world_from_local),
                                         config_.warm_up_steps),
                    .explicit_seed = desc.seed,
                    .seed_offset = next_seed_offset_,
                    .layers = desc.layers,
                    .destroys_when_done = desc.destroy_when_done,
                    .emitters = std::move(emitters)};
  for (const ParamInfo& param : params_) instance.params.push_back(padded(param.value));
  // A golden-ratio stride, so that an effect's later instances do not repeat the first instances of nearby seeds.
  next_seed_offset_ += 0x9e3779b9;
  if (index == all_.size()) all_.emplace_back();
  all_[index] = std::make_unique<Instance>(std::move(instance));
  is_edited = true;
}

void InstanceSet::erase(std::uint32_t index) {
  all_[index].reset();
  while (!all_.empty() && !all_.back()) all_.pop_back();
  is_edited = true;
}

std::size_t InstanceSet::param_index(std::string_view name) const {
  const auto param = std::ranges::find(params_, name, &ParamInfo::name);
  if (param == params_.end()) fail("unknown param '{}'{}", name, suggestion(name, names_of(params_)));
  return static_cast<std::size_t>(param - params_.begin());
}

void InstanceSet::set_param(std::uint32_t index, std::string_view name, std::span<const float> value) {
  const std::size_t which = param_index(name);
  const ParamInfo& param = params_[which];
  // As in a file, a vector may omit z and a colour its alpha.
  const std::size_t width = param.value.size();
  if (value.size() != width && (width == 1 || value.size() != width - 1)) {
    fail("param '{}' takes {} number{}, not {}", name, width, width == 1 ? "" : "s", value.size());
  }
  for (const float number : value) {
    if (!std::isfinite(number) || number < param.min || number > param.max) {
      fail("param '{}' must be finite and from {} to {}, not {}", name, param.min, param.max, number);
    }
  }
  Instance& instance = edit(index);
  if (std::exchange(instance.params[which], padded(value)) != padded(value)) instance.idle.note_change();
  instance.is_param_set[which] = true;
  instance.has_stale_bounds |= config_.bounds_read_inputs;
}

void InstanceSet::reset_param(std::uint32_t index, std::string_view name) {
  const std::size_t which = param_index(name);
  Instance& instance = edit(index);
  instance.params[which] = padded(params_[which].value);
  instance.is_param_set[which] = false;
  instance.idle.note_change();
  instance.has_stale_params = true;
  instance.has_stale_bounds |= config_.bounds_read_inputs;
}

glm::vec4 InstanceSet::default_at(const AnimatedParam& param, double time) const {
  glm::vec4 value = padded(params_[param.index].value);
  param.value.write({.time = static_cast<float>(time)}, &value.x);
  return value;
}

std::vector<glm::vec4> InstanceSet::params_at(const Instance& instance, double time_shown) const {
  std::vector<glm::vec4> values = instance.params;
  for (const AnimatedParam& param : config_.animation->params) {
    if (!instance.is_param_set[param.index])
      values[param.index] = default_at(param, time_shown + config_.animation->warm_up);
  }
  return values;
}

void InstanceSet::animate(const Instance& instance, Scene& scene) const {
  const double time = time_shown_by(instance);
  if (config_.animation) config_.animation->animate(scene, time, params_at(instance, time));
}

void InstanceSet::animate(const Instance& instance, Camera& camera, double seconds) const {
  const double time = time_shown_by(instance) + seconds;
  if (config_.animation) config_.animation->animate(camera, time, params_at(instance, time));
}

void InstanceSet::animate_params(Instance& instance, bool is_first_step) const {
  instance.has_stale_params = false;
  const double time = instance.timeline.step_time();
  const std::span<Track<glm::vec4>> swept = instance.timeline.inputs();
  for (const AnimatedParam& param : config_.animation->params) {
    if (instance.is_param_set[param.index]) continue;
    instance.idle.note_change();
    const glm::vec4 end = instance.params[param.index] = default_at(param, time);
    if (swept.empty()) continue;
    glm::vec4 start = is_first_step ? end : default_at(param, time - (1.0 / config_.steps_per_second));
    if (std::ranges::count(config_.angle_params, param.index) > 0) start += glm::round((end - start) / 360.0F) * 360.0F;
    swept[param.index].set_step(start, end);
  }
}

void InstanceSet::restart(std::uint32_t index) {
  Instance& instance = edit(index);
  instance.timeline.restart();
  forget_particles(instance);
  forget_readbacks(instance);
}

void InstanceSet::update_swept_inputs(Instance& instance, const Inputs& inputs, bool pointer_jumps) const {
  std::vector<glm::vec4> swept = instance.params;
  swept.emplace_back(to_glm(inputs.pointer.value_or(Vec3{})), 0);
  instance.timeline.move_inputs(swept);
  // Hosts wrap their angles, and a collider must not sweep the whole way back.
  for (const std::size_t param : config_.angle_params) instance.timeline.inputs()[param].unwrap(360);
  // Pointer motion is not extrapolated: it is too noisy, and a script already gives the position at the step's end.
  Track<glm::vec4>& pointer = instance.timeline.inputs().back();
  pointer.extrapolates = false;
  if (pointer_jumps) pointer.jump_to_target();
}

double InstanceSet::speed_after_lod(Instance& instance, const Advance& advance) const {
  instance.history.advance(instance.timeline.is_warm() ? advance.seconds : 0);
  if (config_.lod_distance && advance.views != nullptr) {
    const float distance = advance.views->distance_to(instance.timeline.transform()[3], instance.layers).value_or(0);
    const float ratio = distance > *config_.lod_distance ? *config_.lod_distance / distance : 1;
    instance.rate_scale = ratio * ratio;
  }
  // One that is on its way to being done must get there, or it would be kept for ever.
  const bool is_finishing = instance.destroys_when_done || instance.timeline.is_stopped();
  const auto has_bursts = [](const EmitterInstance& emitter) { return !emitter.bursts.empty(); };
  if (!config_.sleep_after || instance.history.unseen_seconds() <= *config_.sleep_after || is_finishing ||
      std::ranges::any_of(instance.emitters, has_bursts))
    return instance.speed;
  // It must not wake with births along all the way that it has been moved.
  instance.timeline.teleport(glm::mat4(instance.timeline.transform()));
  return 0;
}

std::uint64_t InstanceSet::advance(const Advance& advance, const Inputs& inputs, const WarmUpLimit& limit) {
  const Inputs before = std::exchange(last_inputs_, inputs);
  const bool pointer_jumps = !before.pointer || !inputs.pointer;
  const bool inputs_differ = before.pointer != inputs.pointer || before.viewport != inputs.viewport;
  const bool has_lod = config_.sleep_after || config_.lod_distance;
  is_edited = true;
  std::uint64_t max_steps = 0;
  for (std::uint32_t index = 0; index < size(); ++index) {
    Instance* instance = all_[index].get();
    if (instance == nullptr) continue;
    if (inputs_differ) instance->idle.note_change();
    double speed = instance->speed;
    if (advance.only) {
      speed = advance.only == index ? 1 : 0;
      if (advance.only == index) instance->rate_scale = 1;
    } else if (has_lod) {
      speed = speed_after_lod(*instance, advance);
    }
    instance->clock_speed = static_cast<float>(speed);
    if (config_.interpolates_inputs) update_swept_inputs(*instance, inputs, pointer_jumps);
    max_steps = std::max(max_steps, instance->timeline.advance(advance.seconds * speed, limit));
  }
  return max_steps;
}

WarmUpState InstanceSet::warm_up_state() const {
  if (config_.warm_up_steps == 0) return {.any_is_warm = !all_.empty()};
  WarmUpState state;
  for (const std::unique_ptr<Instance>& instance : all_) {
    if (!instance) continue;
    const double left = instance->timeline.warm_up_left();
    state.warming += left > 0 ? 1 : 0;
    state.seconds_left = std::max(state.seconds_left, left / config_.steps_per_second);
    state.any_is_warm |= left == 0;
  }
  return state;
}

wgsl::Instance InstanceSet::next_round(Instance& instance) const {
  wgsl::Instance header = instance.timeline.next_round();
  const bool steps = (header.flags & wgsl::STEPPING) != 0;
  if (steps) instance.has_stale_bounds = !finds_bounds;
  if (steps && !instance.idle.has_settled()) ++instance.idle.steps;
  if (config_.animation && instance.timeline.has_begun() && (steps || instance.has_stale_params))
    animate_params(instance, (header.flags & wgsl::STARTING) != 0);
  header.flags |= instance.has_stale_bounds ? wgsl::NO_BOUNDS : 0;
  header.seed = instance.explicit_seed.value_or(config_.seed + instance.seed_offset);
  header.layers = instance.visible_layers();
  header.rate_scale = instance.rate_scale;
  header.inverse_speed = 1 / std::max(instance.clock_speed, min_swept_speed);
  header.instance_handle = handle_of(instance.id);
  return header;
}

void InstanceSet::write_params(const Instance& instance, std::byte* to) {
  const auto write = [to](std::size_t index, const glm::vec4& value) {
    std::memcpy(to + (index * sizeof(value)), &value, sizeof(value));
  };
  for (std::size_t i = 0; i < instance.params.size(); ++i) write(i, instance.params[i]);
  // Where there are swept inputs, a set of params has one for each.
  const std::span<const Track<glm::vec4>> inputs = instance.timeline.inputs();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    write(inputs.size() + i, inputs[i].step_start());
    write((2 * inputs.size()) + i, inputs[i].step_end());
  }
}

}  // namespace mote
