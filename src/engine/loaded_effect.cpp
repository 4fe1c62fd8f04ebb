#include "engine/loaded_effect.hpp"

#include <algorithm>

#include "draw/sprite_layers.hpp"
#include "sim/inspect.hpp"

namespace mote {
namespace {

constexpr std::uint32_t max_instances = 65535;

glm::vec4 padded(std::span<const float> value) {
  glm::vec4 result(0, 0, 0, 1);
  for (std::size_t i = 0; i < value.size(); ++i) result[static_cast<int>(i)] = value[i];
  return result;
}

/// Gives a failure that has no place of its own the place that asked for the work.
template <class Work>
auto blame(const Location& where, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Failure& failure) {
    fail(where, "{}", failure.what());
  }
}

}  // namespace

LoadedEffect::LoadedEffect(gpu::Context& context, const Effect& effect)
    : context_(context),
      info_{.steps_per_second = effect.steps_per_second, .params = effect.params, .scene = effect.scene},
      next_seed_(effect.seed),
      instances_(effect.params.size()) {
  Problems problems;
  std::vector<Program> programs;
  for (const Emitter& emitter : effect.emitters)
    problems.collect([&] { programs.push_back(compile(effect, emitter)); });
  problems.fail_if_any();

  for (std::size_t i = 0; i < programs.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Program& program = programs[i];
    info_.emitters.push_back(
        {emitter.name, emitter.capacity, static_cast<std::uint32_t>(program.arrays * sizeof(glm::vec4))});
    Simulation& simulation = simulations_.emplace_back(context.device, program, emitter);
    simulation.plan_kernel = build<gpu::Kernel>(emitter.name + "/plan", program.plan);
    simulation.step_kernel = build<gpu::Kernel>(emitter.name + "/step", program.step);
    simulation.export_kernel = build<gpu::Kernel>(emitter.name + "/export", program.export_rows);
    Parts& parts = parts_.emplace_back(Parts{.capacity_where = emitter.capacity_where});
    for (std::size_t d = 0; d < emitter.draws.size(); ++d) {
      parts.materials.push_back(build_material(fmt::format("{}/draw{}", emitter.name, d), emitter.draws[d],
                                               program.looks[d], effect.raw_colors));
    }
  }
}

template <class GpuShader>
GpuShader LoadedEffect::build(const std::string& name, Code code) {
  const std::string& wgsl = info_.shaders.emplace_back(Shader{name, code.text()}).wgsl;
  GpuShader shader;
  ++checks_->awaited;
  // The label is not the emitter's name, which could be mistaken for a position in the compiler's report.
  context_.device.watch([&] { shader = GpuShader(context_.device, "an effect's shader", wgsl); },
                        [checks = checks_, code = std::move(code)](const std::optional<std::string>& report) {
                          --checks->awaited;
                          if (!report) return;
                          const Diagnostic problem = code.explain(*report);
                          if (std::ranges::count(checks->problems, problem) == 0) checks->problems.push_back(problem);
                        });
  return shader;
}

Material LoadedEffect::build_material(const std::string& name, const Draw& draw, const Code& look, bool raw_colors) {
  Material material{
      .kind = draw.kind,
      .shape = draw.shape,
      .textured = !draw.textures.empty(),
      .layers = blame(draw.where, [&] { return make_sprite_layers(context_.device, draw.textures, raw_colors); }),
      .hardware = build<gpu::RasterShader>(name + "/hardware", with_kernel(look, "draw/hardware.wgsl"))};
  if (draw.kind == Draw::Kind::point) {
    material.points = build<gpu::Kernel>(name + "/points", with_kernel(look, "draw/points.wgsl"));
  } else {
    material.bin = build<gpu::Kernel>(name + "/bin", with_kernel(look, "draw/bin.wgsl"));
    material.wide = build<gpu::Kernel>(name + "/wide", with_kernel(look, "draw/wide.wgsl"));
  }
  return material;
}

EffectState LoadedEffect::state() const {
  if (!checks_->problems.empty()) return EffectState::failed;
  return checks_->awaited > 0 ? EffectState::pending : EffectState::ready;
}

std::uint64_t LoadedEffect::state_bytes() const {
  std::uint64_t total = 0;
  for (const Simulation& simulation : simulations_) total += simulation.pool.bytes();
  return total;
}

std::uint32_t LoadedEffect::spawn(const InstanceDesc& desc) {
  if (state() == EffectState::failed) throw Failure(problems());
  const std::uint32_t row = instances_.vacant_row();
  if (row == max_instances) fail("an effect is limited to {} instances", max_instances);
  try {
    for (std::size_t i = 0; i < simulations_.size(); ++i) {
      blame(parts_[i].capacity_where, [&] { simulations_[i].pool.reserve(row + 1); });
    }
  } catch (const Failure&) {
    for (Simulation& simulation : simulations_) simulation.pool.release_beyond(instances_.rows());
    throw;
  }
  Instance instance{.timeline = Timeline(info_.steps_per_second, desc.start_time, to_glm(desc.world_from_local)),
                    .seed = desc.seed.value_or(next_seed_)};
  for (const ParamInfo& param : info_.params) instance.params.push_back(padded(param.value));
  instances_.insert(context_.device, row, std::move(instance));
  // A long stride, so that an effect's later instances are not the first instances of nearby seeds.
  next_seed_ += 0x9e3779b9;
  return row;
}

void LoadedEffect::destroy(std::uint32_t row) { instances_.erase(row); }

void LoadedEffect::set_param(std::uint32_t row, std::string_view name, std::span<const float> value) {
  const auto param = std::ranges::find(info_.params, name, &ParamInfo::name);
  if (param == info_.params.end()) fail("unknown param '{}'{}", name, suggestion(name, names_of(info_.params)));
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
  instances_.edit(row).params[static_cast<std::size_t>(param - info_.params.begin())] = padded(value);
}

void LoadedEffect::settle(WGPUCommandEncoder encoder) {
  for (Simulation& simulation : simulations_) simulation.pool.settle(encoder);
}

void LoadedEffect::update(WGPUCommandEncoder encoder, const gpu::Kernel& schedule, double seconds,
                          const Inputs& inputs) {
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  settle(encoder);
  for (std::uint64_t rounds = instances_.advance(seconds, inputs); rounds > 0; --rounds) {
    instances_.upload_round(context_, encoder);
    gpu::ComputePass pass(context_, encoder, "simulate");
    for (Simulation& simulation : simulations_) {
      simulation.pool.use(instances_.rows());
      simulation.step(pass, schedule, instances_.buffer());
    }
  }
}

void LoadedEffect::add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches) {
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  settle(encoder);
  instances_.refresh(context_, encoder);
  for (std::size_t i = 0; i < simulations_.size(); ++i) {
    const Simulation& simulation = simulations_[i];
    for (Material& material : parts_[i].materials) {
      for (const Pool::Chunk& chunk : simulation.pool.chunks()) {
        batches.push_back(
            {.material = &material,
             .table = instances_.buffer(),
             .tunables = simulation.tunables.get(),
             .list = chunk.list.get(),
             .state = chunk.state.get(),
             .blocks = static_cast<std::uint32_t>((chunk.list.size() - sizeof(wgsl::Launch)) / sizeof(wgsl::Block))});
      }
    }
  }
}

Pending<std::vector<EmitterCounts>> LoadedEffect::read_counts(WGPUCommandEncoder encoder, std::uint32_t row) {
  // Until its first step, an instance's memory still holds the last owner's particles.
  if (!instances_.at(row).timeline.has_begun()) return Result(std::vector<EmitterCounts>(simulations_.size()));
  settle(encoder);
  return mote::read_counts(context_, encoder, simulations_, row);
}

Pending<Particles> LoadedEffect::read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter) {
  if (emitter >= simulations_.size()) fail("there is no emitter {}; the effect has {}", emitter, simulations_.size());
  if (!instances_.at(row).timeline.has_begun()) return Result(Particles{.columns = simulations_[emitter].columns});
  settle(encoder);
  instances_.refresh(context_, encoder);
  return mote::read_particles(context_, encoder, simulations_[emitter], instances_.buffer(), row);
}

}  // namespace mote
