#include "render/lighting.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "base/math.hpp"
#include "render/draw_sorter.hpp"
#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/lights.hpp"

namespace mote {
namespace {

static_assert(max_lights + wgsl::MAX_EMITTED_LIGHTS <= wgsl::MAX_LOCAL_LIGHTS);

wgsl::LocalLight local_light(const Light& light, const glm::dvec3& origin) {
  wgsl::LocalLight local{.position = glm::dvec3(to_glm(light.position)) - origin,
                         .inverse_range_squared = 1 / std::max(light.range * light.range, 1e-12F),
                         .color = to_glm(light.color),
                         .cone_offset = 1};
  if (light.type == Light::Type::spot) {
    const float outer = std::cos(glm::radians(light.angle));
    const float scale = 1 / std::max(std::cos(glm::radians(light.angle * (1 - light.penumbra))) - outer, 1e-5F);
    local.cone_axis = glm::normalize(glm::dvec3(to_glm(light.direction))) * double{scale};
    local.cone_offset = -outer * scale;
  }
  return local;
}

void upload_lights(const ViewPass& view, WGPUBuffer table) {
  const auto count = static_cast<std::uint32_t>(view.desc.lights.size());
  wgsl::LightTable contents{.header = {.shadow_from_world = glm::mat3x4(0), .count = count, .first_emitted = count}};
  const glm::dvec3 origin = view_origin(view.desc);
  for (std::uint32_t i = 0; i < count; ++i) contents.lights.at(i) = local_light(view.desc.lights[i], origin);
  view.context.transfers.upload(
      view.encoder, table,
      gpu::bytes_of(contents).first(offsetof(wgsl::LightTable, lights) + (count * sizeof(wgsl::LocalLight))));
}

/// The most clusters along each axis that leave every instance its own, and that do not make many lights of few.
std::uint32_t clusters_across(std::uint32_t rows) {
  if (rows <= 2) return 3;
  return rows * 8 <= wgsl::MAX_EMITTED_LIGHTS ? 2 : 1;
}

}  // namespace

ViewLighting::ViewLighting(gpu::Device& device, gpu::Scratch& scratch)
    : scratch_(scratch),
      no_lights_(device, "a placeholder", sizeof(wgsl::LightTable), gpu::uniform_usage),
      no_shadows_(device, {.name = "a placeholder", .size = {1, 1}, .layers = 1, .is_3d = true}),
      unlit_{{bind::light_table, no_lights_},
             {bind::shadow_volume, no_shadows_},
             {bind::shadow_sampler, device.bilinear_sampler()}} {}

gpu::Bindings ViewLighting::cleared(const ViewPass& view, gpu::BindingName name, std::uint64_t words) const {
  scratch_.reserve(view.context.device, name, words * sizeof(wgsl::u32));
  wgpuCommandEncoderClearBuffer(view.encoder, scratch_[name].get(), 0, words * sizeof(wgsl::u32));
  return {{name, scratch_[name]}};
}

WGPUTextureView ViewLighting::cast_shadows(const ViewPass& view, const Batches& casters, WGPUBuffer table) const {
  // A small image cannot show a finer grid.
  const std::uint32_t size = view.desc.size.height > 256 ? 128 : 64;
  const gpu::Texture& volume = view.resources.texture(
      view.context.device, {.name = "the shadow volume", .size = {size, size}, .layers = size, .is_3d = true});
  // With room for the bounds and the mip levels.
  const gpu::Bindings own = cleared(view, bind::shadow_grid, (std::uint64_t{size} * size * size * 8 / 7) + 8)
                                .with({{bind::light_table, table}, {bind::shadow_target, volume}});
  const auto at_level = [&](std::uint32_t level) {
    return own.with({{bind::lighting_params, view.context.uniforms.add(wgsl::LightingParams{size, level})}});
  };
  const gpu::Bindings finest = at_level(0);
  const Material::Shadows& shared = casters.front()->material->shadows;
  const std::vector<MergedBatch> merged = merge_batches(casters);
  std::vector<gpu::Bindings> bindings;
  bindings.reserve(merged.size());
  for (const auto& [first, params] : merged) {
    bindings.push_back(view.bindings_for(*first, params)
                           .with(finest)
                           .with(first->material->kind == Draw::Kind::ribbon
                                     ? DrawSorter(scratch_).order(view, *first).bindings
                                     : gpu::Bindings{{bind::ribbon_order, view.context.placeholder}}));
  }
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("shadows"));
  const auto run_on_casters = [&](std::shared_ptr<gpu::Kernel> Material::Shadows::* kernel) {
    for (std::size_t i = 0; i < merged.size(); ++i) {
      const Batch& batch = *merged[i].first;
      pass.run(*(batch.material->shadows.*kernel), bindings[i], view.block_workgroups(batch.chunk->blocks));
    }
  };
  run_on_casters(&Material::Shadows::bounds);
  pass.run(*shared.fit, view.bindings.with(finest), {});
  run_on_casters(&Material::Shadows::cast);
  for (std::uint32_t level = wgsl::SHADOW_LEVELS - 1; level-- > 0;) {
    const std::uint32_t nodes = (size >> (level + 1)) + 1;
    pass.run(*shared.upsample, at_level(level), {divide_up(nodes * nodes, 64), nodes});
  }
  pass.run(*shared.integrate, finest, {size / 32, size / 2});
  return volume.view();
}

void ViewLighting::emit_light(const ViewPass& view, const Batches& emitters, std::uint32_t rows,
                              WGPUBuffer table) const {
  const gpu::Bindings own = cleared(view, bind::light_clusters, std::uint64_t{rows} * wgsl::CLUSTER_ROW_WORDS)
                                .with({{bind::light_table, table}});
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("lights"));
  gpu::Bindings bindings;
  for (const std::uint32_t level : {0U, 1U}) {
    const wgsl::LightingParams params{.level = level, .cluster_rows = rows, .clusters_across = clusters_across(rows)};
    bindings = own.with({{bind::lighting_params, view.context.uniforms.add(params)}});
    for (const auto& [first, draws] : merge_batches(emitters)) {
      pass.run(*first->material->emission.emit, view.bindings_for(*first, draws).with(bindings),
               view.block_workgroups(first->chunk->blocks));
    }
  }
  pass.run(*emitters.front()->material->emission.list, bindings, {});
}

gpu::Bindings ViewLighting::prepare(const ViewPass& view, std::span<Batch> batches) const {
  Batches casters;
  Batches emitters;
  std::uint32_t rows = 0;
  for (Batch& batch : batches) {
    if (batch.material->shadows.cast) casters.push_back(&batch);
    if (!batch.material->emission.emit || rows == wgsl::MAX_EMITTED_LIGHTS) continue;
    emitters.push_back(&batch);
    batch.params.first_cluster_row = rows;
    rows = std::min(rows + batch.instances, wgsl::MAX_EMITTED_LIGHTS);
  }
  WGPUBuffer table = view.resources.light_table(view.context.device).get();
  upload_lights(view, table);
  gpu::Bindings bindings = unlit_.with({{bind::light_table, table}});
  if (!casters.empty()) bindings = bindings.with({{bind::shadow_volume, cast_shadows(view, casters, table)}});
  if (!emitters.empty()) emit_light(view, emitters, rows, table);
  return bindings;
}

}  // namespace mote
