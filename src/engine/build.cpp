#include "engine/build.hpp"

#include <algorithm>

#include "compile/asset_texels.hpp"
#include "compile/textures.hpp"
#include "compile/triggers.hpp"
#include "draw/sprite_layers.hpp"
#include "sim/work.hpp"
#include "wgsl/assets.hpp"

namespace mote {
namespace {

bool is_ordered(const Draw& draw) { return draw.is_sorted() || draw.kind == Draw::Kind::ribbon; }

bool needs_one_chunk(const Draw& draw) { return draw.is_sorted() || draw.is_joined(); }

WGPUSampler sampler_for(const gpu::Device& device, Wrap wrap) {
  if (wrap == Wrap::none) return device.bilinear_sampler();
  return wrap == Wrap::u ? device.u_wrapping_sampler() : device.wrapping_sampler();
}

bool reads_depth(const Emitter& emitter) {
  const auto looks = [](const Action& action) { return action.module && action.module->reads_depth; };
  return std::ranges::any_of(emitter.spawn, looks) || std::ranges::any_of(emitter.update, looks);
}

Inbox::Demand events_for(const Emitter& emitter, std::uint32_t steps_per_second) {
  if (!emitter.trigger) return {};
  const double in_a_step = (upper_bound(emitter.trigger->rate).value_or(infinity) / steps_per_second) + 2;
  const double events = emitter.trigger->on == Trigger::On::life ? std::min<double>(in_a_step, wgsl::MOST_EVENTS) : 1;
  return {emitter.trigger->count, static_cast<std::uint32_t>(events), record_vectors(emitter)};
}

gpu::Texture make_asset_texture(gpu::Device& device, std::span<const Asset> assets, bool raw) {
  const std::vector<glm::uvec4> texels = asset_texels(assets, raw);
  const auto rows = static_cast<std::uint32_t>(texels.size() / wgsl::ASSET_ROW);
  gpu::Texture texture(device, {.name = "an emitter's files",
                                .size = rows > 0 ? Size{wgsl::ASSET_ROW, rows} : Size{1, 1},
                                .format = WGPUTextureFormat_RGBA32Uint,
                                .usage = WGPUTextureUsage_CopyDst});
  if (rows > 0) texture.write(device, std::as_bytes(std::span(texels)), texture.size());
  return texture;
}

std::string_view hardware_file(const Draw& draw) {
  if (draw.is_plain()) return "draw/hardware.wgsl";
  if (draw.kind == Draw::Kind::ribbon) return "draw/ribbons.wgsl";
  if (draw.kind == Draw::Kind::sheet) return "draw/sheets.wgsl";
  if (draw.kind == Draw::Kind::liquid) return "liquid/splat.wgsl";
  return draw.kind == Draw::Kind::mesh ? "draw/meshes.wgsl" : "draw/quads.wgsl";
}

}  // namespace

Build::Build(gpu::Device& device, const Effect& effect, const Build* earlier)
    : info{.steps_per_second = effect.steps_per_second,
           .params = effect.params,
           .scene = effect.scene,
           .collides_with_depth = std::ranges::any_of(effect.emitters, reads_depth),
           .has_crowds = std::ranges::any_of(effect.emitters, &Emitter::is_crowd)},
      shows_trails(effect.is_staged && effect.scene.trail),
      rules{.seed = effect.seed,
            .steps_per_second = effect.steps_per_second,
            .warm_up_steps = effect.warm_up_steps,
            .emitters = effect.emitters.size(),
            .sweeps_inputs = effect.sweeps_inputs(),
            .angle_params = effect.angle_params(),
            .has_local_space = std::ranges::any_of(effect.emitters, &Emitter::is_local)},
      modules(effect.modules),
      order(effect.order),
      device_(&device),
      earlier_(earlier != nullptr ? earlier->cache_ : Cache{}) {
  Problems problems;
  std::vector<Program> programs;
  for (const Emitter& emitter : effect.emitters)
    problems.collect([&] { programs.push_back(compile(effect, emitter)); });
  problems.fail_if_any();

  for (std::size_t i = 0; i < programs.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Program& program = programs[i];
    info.emitters.push_back(
        {emitter.name, emitter.capacity, static_cast<std::uint32_t>(program.arrays * sizeof(glm::vec4))});
    CompiledEmitter& compiled = emitters.emplace_back(
        CompiledEmitter{.simulation = simulation_for(effect, emitter, program),
                        .demand = {emitter.capacity, emitter.turnover},
                        .capacity_is_given = emitter.capacity_is_given,
                        .arrays = program.arrays,
                        .stored = program.stored,
                        .capacity_where = emitter.capacity_where,
                        .parent = emitter.trigger ? std::optional(emitter.trigger->parent) : std::nullopt,
                        .events = events_for(emitter, effect.steps_per_second),
                        .needs_one_chunk = emitter.is_crowd() || std::ranges::any_of(emitter.draws, needs_one_chunk),
                        .step_weight = 1 + (0.5 * static_cast<double>(emitter.update.size()))});
    for (std::size_t d = 0; d < emitter.draws.size(); ++d) {
      compiled.materials.push_back(material_for(fmt::format("{}/draw{}", emitter.name, d), emitter, emitter.draws[d],
                                                program.looks[d], effect.raw_colors));
      compiled.materials.back().assets = compiled.simulation.assets;
      compiled.materials.back().sheet_nodes = emitter.weave ? emitter.weave->nodes() : 0;
    }
  }
  info.steps_per_submit = static_cast<std::uint32_t>(std::max(work_per_submit / step_work(1), 1.0));
  earlier_ = {};
  if (!checks_->problems.empty()) throw Failure(checks_->problems);
}

double Build::step_work(std::uint32_t instances) const {
  double work = 0;
  for (const CompiledEmitter& emitter : emitters)
    work += emitter.simulation.step_work(emitter.step_weight * emitter.demand.capacity * instances);
  return work;
}

bool Build::stores_like(const Build& other) const {
  return std::ranges::equal(info.emitters, other.info.emitters, {}, &EmitterInfo::name, &EmitterInfo::name) &&
         std::ranges::equal(emitters, other.emitters, {}, &CompiledEmitter::stored, &CompiledEmitter::stored);
}

template <class GpuShader>
std::shared_ptr<GpuShader> Build::shader_for(const std::string& name, Code code) {
  const std::string& wgsl = info.shaders.emplace_back(Shader{name, code.text()}).wgsl;
  std::shared_ptr<gpu::Shader>& shader = cache_.shaders[wgsl];
  if (const auto known = earlier_.shaders.find(wgsl); known != earlier_.shaders.end()) shader = known->second;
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

std::shared_ptr<gpu::Texture> Build::texture_for(Source source, const std::function<gpu::Texture()>& make) {
  std::shared_ptr<gpu::Texture> texture;
  for (const Cache* cache : {&cache_, &earlier_}) {
    const auto known = std::ranges::find_if(cache->textures, [&](const auto& entry) { return entry.first == source; });
    if (known != cache->textures.end()) texture = known->second;
  }
  if (!texture) texture = std::make_shared<gpu::Texture>(make());
  return cache_.textures.emplace_back(std::move(source), texture).second;
}

Simulation Build::simulation_for(const Effect& effect, const Emitter& emitter, const Program& program) {
  const auto kernel = [&](std::string_view job, const Code& code) {
    return shader_for<gpu::Kernel>(fmt::format("{}/{}", emitter.name, job), code);
  };
  const auto make_assets = [&] {
    return blame(emitter.where, [&] { return make_asset_texture(*device_, emitter.assets, effect.raw_colors); });
  };
  Simulation simulation{
      .tunables = gpu::Buffer(*device_, "an emitter's numbers", std::as_bytes(std::span(program.tunables))),
      .columns = program.columns,
      .assets = texture_for({.assets = emitter.assets, .raw = effect.raw_colors}, make_assets),
      .plan_kernel = kernel("plan", program.plan),
      .step_kernel = kernel("step", program.step),
      .export_kernel = kernel("export", program.export_rows)};
  for (const Program::Outlet& outlet : program.outlets) {
    const std::string& child = effect.emitters[outlet.child].name;
    simulation.outlets.push_back(
        {outlet.child, kernel("tally for " + child, outlet.tally), kernel("deliver to " + child, outlet.deliver)});
  }
  if (emitter.is_crowd()) simulation.crowd_needs = needs_of(effect, emitter);
  for (const auto& [job, code] : program.crowd) simulation.crowd_kernels[job] = kernel(job, code);
  return simulation;
}

Material::Liquid Build::liquid_for(const std::string& name) {
  const auto smoothing = [&](std::string_view job, std::string_view axis) {
    Code code;
    code.line("const AXIS = vec2i({});", axis);
    return shader_for<gpu::Kernel>(fmt::format("{}/smooth {}", name, job), with_kernel(code, "liquid/smooth.wgsl"));
  };
  return {smoothing("rows", "1, 0"), smoothing("columns", "0, 1"),
          shader_for<gpu::RasterShader>(name + "/over", with_kernel({}, "liquid/over.wgsl")),
          shader_for<gpu::RasterShader>(name + "/over depth", with_kernel({}, "liquid/over_depth.wgsl"))};
}

Material Build::material_for(const std::string& name, const Emitter& emitter, const Draw& draw, const Code& look,
                             bool raw) {
  const auto kernel = [&](const Code& declarations, const std::string& path, std::string_view basis = {}) {
    return shader_for<gpu::Kernel>(name + path.substr(path.find('/'), path.find('.') - path.find('/')),
                                   with_kernel(declarations, path, basis));
  };
  Source images{.frames = draw.frames, .raw = raw};
  for (const auto& image : draw.textures) images.assets.push_back({.kind = Asset::Kind::picture, .image = image});
  const auto make_layers = [&] { return blame(draw.where, [&] { return make_sprite_layers(*device_, draw, raw); }); };
  Material material{
      .kind = draw.kind,
      .blend = draw.blend,
      .is_plain = draw.is_plain(),
      .is_sorted = draw.is_sorted(),
      .has_soft_edges = draw.has_soft_edges,
      .layers = texture_for(images, make_layers),
      .sampler = sampler_for(*device_, wrap_of(emitter, draw)),
      .hardware = shader_for<gpu::RasterShader>(name + "/hardware", with_kernel(look, hardware_file(draw)))};
  material.alpha_moments = material.layers;
  if (draw.blend == Draw::Blend::opaque && !draw.textures.empty()) {
    images.is_alpha_moments = true;
    material.alpha_moments = texture_for(
        std::move(images), [&] { return blame(draw.where, [&] { return make_alpha_moments(*device_, draw); }); });
  }
  if (draw.is_plain() && draw.kind == Draw::Kind::point) {
    material.points = kernel(look, "draw/points.wgsl");
  } else if (draw.is_plain()) {
    material.bin = kernel(look, "draw/bin.wgsl");
    material.tiles = kernel(shape_of(emitter, draw), "draw/tiles.wgsl");
    material.wide = kernel(look, "draw/wide.wgsl", "draw/wide_sprite.wgsl");
  } else if (draw.kind == Draw::Kind::billboard && draw.blend == Draw::Blend::add) {
    material.bin = kernel(look, "draw/bin_quads.wgsl");
    material.wide = kernel(look, "draw/wide.wgsl", "draw/quad.wgsl");
  }
  if (draw.kind == Draw::Kind::sheet) material.weave = kernel(look, "draw/weave.wgsl");
  if (draw.kind == Draw::Kind::liquid) material.liquid = liquid_for(name);
  if (is_ordered(draw) || draw.kind == Draw::Kind::mesh) material.keys = kernel(look, "draw/keys.wgsl");
  if (is_ordered(draw))
    material.sort = {kernel({}, "sort/count.wgsl"), kernel({}, "sort/offsets.wgsl"), kernel({}, "sort/scatter.wgsl")};
  return material;
}

}  // namespace mote
