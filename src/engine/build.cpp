#include "engine/build.hpp"

#include <algorithm>

#include "draw/sprite_layers.hpp"
#include "effect/schema.hpp"

namespace mote {

Build::Build(gpu::Device& device, const Effect& effect, const Build* earlier)
    : info{.steps_per_second = effect.steps_per_second,
           .params = effect.params,
           .scene = effect.scene,
           .schema = schema_with(effect.modules)},
      seed(effect.seed),
      device_(&device) {
  Problems problems;
  std::vector<Program> programs;
  for (const Emitter& emitter : effect.emitters)
    problems.collect([&] { programs.push_back(compile(effect, emitter)); });
  problems.fail_if_any();

  const Cache nothing;
  const Cache& cache = earlier != nullptr ? earlier->cache_ : nothing;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Program& program = programs[i];
    info.emitters.push_back(
        {emitter.name, emitter.capacity, static_cast<std::uint32_t>(program.arrays * sizeof(glm::vec4))});
    CompiledEmitter& compiled = emitters.emplace_back(CompiledEmitter{
        .simulation = {.tunables =
                           gpu::Buffer(device, "an emitter's numbers", std::as_bytes(std::span(program.tunables))),
                       .columns = program.columns,
                       .plan_kernel = shader_for<gpu::Kernel>(emitter.name + "/plan", program.plan, cache),
                       .step_kernel = shader_for<gpu::Kernel>(emitter.name + "/step", program.step, cache),
                       .export_kernel = shader_for<gpu::Kernel>(emitter.name + "/export", program.export_rows, cache)},
        .demand = {emitter.capacity, emitter.turnover},
        .capacity_is_given = emitter.capacity_is_given,
        .arrays = program.arrays,
        .stored = program.stored,
        .capacity_where = emitter.capacity_where});
    for (std::size_t d = 0; d < emitter.draws.size(); ++d) {
      compiled.materials.push_back(material_for(fmt::format("{}/draw{}", emitter.name, d), emitter.draws[d],
                                                program.looks[d], effect.raw_colors, cache));
    }
  }
  if (!checks_->problems.empty()) throw Failure(checks_->problems);
}

bool Build::stores_like(const Build& other) const {
  return std::ranges::equal(info.emitters, other.info.emitters, {}, &EmitterInfo::name, &EmitterInfo::name) &&
         std::ranges::equal(emitters, other.emitters, {}, &CompiledEmitter::stored, &CompiledEmitter::stored);
}

template <class GpuShader>
std::shared_ptr<GpuShader> Build::shader_for(const std::string& name, Code code, const Cache& earlier) {
  const std::string& wgsl = info.shaders.emplace_back(Shader{name, code.text()}).wgsl;
  std::shared_ptr<gpu::Shader>& shader = cache_.shaders[wgsl];
  if (const auto known = earlier.shaders.find(wgsl); known != earlier.shaders.end()) shader = known->second;
  if (!shader) {
    ++checks_->awaited;
    // The label is not the emitter's name, which could be mistaken for a position in the compiler's report.
    device_->watch([&] { shader = std::make_shared<GpuShader>(*device_, "an effect's shader", wgsl); },
                   [checks = checks_, code = std::move(code)](const std::optional<std::string>& report) {
                     --checks->awaited;
                     if (!report) return;
                     const Diagnostic problem = code.explain(*report);
                     if (std::ranges::count(checks->problems, problem) == 0) checks->problems.push_back(problem);
                   });
  }
  return std::static_pointer_cast<GpuShader>(shader);
}

std::shared_ptr<gpu::Texture> Build::layers_for(const Draw& draw, bool raw, const Cache& earlier) {
  const auto known = std::ranges::find_if(earlier.layers, [&](const Layers& layers) {
    return layers.raw == raw &&
           std::ranges::equal(layers.images, draw.textures, [](const auto& a, const auto& b) { return *a == *b; });
  });
  if (known != earlier.layers.end()) return cache_.layers.emplace_back(*known).texture;
  gpu::Texture texture = blame(draw.where, [&] { return make_sprite_layers(*device_, draw.textures, raw); });
  return cache_.layers.emplace_back(Layers{draw.textures, raw, std::make_shared<gpu::Texture>(std::move(texture))})
      .texture;
}

Material Build::material_for(const std::string& name, const Draw& draw, const Code& look, bool raw,
                             const Cache& earlier) {
  const auto kernel = [&](const std::string& job) {
    return shader_for<gpu::Kernel>(name + "/" + job, with_kernel(look, "draw/" + job + ".wgsl"), earlier);
  };
  const bool points = draw.kind == Draw::Kind::point;
  return {
      .kind = draw.kind,
      .layers = layers_for(draw, raw, earlier),
      .hardware = shader_for<gpu::RasterShader>(name + "/hardware", with_kernel(look, "draw/hardware.wgsl"), earlier),
      .points = points ? kernel("points") : nullptr,
      .bin = points ? nullptr : kernel("bin"),
      .tiles = points
                   ? nullptr
                   : shader_for<gpu::Kernel>(name + "/tiles", with_kernel(shape_of(draw), "draw/tiles.wgsl"), earlier),
      .wide = points ? nullptr : kernel("wide")};
}

}  // namespace mote
