#include "stage/backdrop.hpp"

#include "base/failure.hpp"
#include "gpu/fog_uniform.hpp"
#include "stage/camera.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

static_assert(Scene::max_solids == wgsl::MAX_SOLIDS);

wgsl::Solid for_shader(const Solid& solid) {
  wgsl::Solid result{.center = to_glm(solid.center),
                     .shape = wgsl::SPHERE,
                     .extent = glm::vec3(solid.radius),
                     .rotation = to_glm(solid.rotation),
                     .color = to_glm(solid.color)};
  if (solid.type == Solid::Type::plane) {
    result.shape = wgsl::PLANE;
    result.extent = glm::normalize(to_glm(solid.normal));
  } else if (solid.type == Solid::Type::box) {
    result.shape = wgsl::BOX;
    result.extent = 0.5F * to_glm(solid.size);
  } else if (solid.type == Solid::Type::mesh) {
    result.shape = wgsl::MESH;
    result.extent = glm::vec3(solid.scale);
  }
  return result;
}

bool has_meshes(const Scene& scene) { return std::ranges::count(scene.solids, Solid::Type::mesh, &Solid::type) > 0; }

bool is_colored_mesh(const Solid& solid) {
  return solid.type == Solid::Type::mesh && solid.mesh && solid.mesh->is_colored();
}

}  // namespace

Backdrop::Backdrop(gpu::Context& context)
    : context_(context),
      shader_(context.stock_shaders.raster("stage/backdrop.wgsl")),
      shading_(context.stock_shaders.kernel("stage/shade_solids.wgsl")),
      uniform_(context.device, "the solids", sizeof(wgsl::Backdrop), gpu::uniform_usage) {}

gpu::DrawCall Backdrop::mesh_draw(const Solid& mesh, std::uint32_t index, std::uint32_t samples) {
  gpu::Device& device = context_.device;
  if (!mesh.mesh || mesh.mesh->vertices.empty()) fail("a solid of type mesh has no triangles");
  const SolidMesh& uploaded = meshes_.try_emplace(mesh.mesh, device, *mesh.mesh).first->second;
  wgsl::Solid solid = for_shader(mesh);
  solid.index = index;
  return {
      context_.stock_shaders.raster("stage/mesh.wgsl"),
      {.output = gpu::RasterState::Output::opaque, .depth = depth_format, .samples = samples},
      {{bind::backdrop, uniform_}, {bind::solid, context_.uniforms.add(solid)}, {bind::vertices, uploaded.vertices}},
      static_cast<std::uint32_t>(mesh.mesh->vertices.size())};
}

void Backdrop::draw_albedo(WGPUCommandEncoder encoder, const Scene& scene, std::uint32_t samples) {
  gpu::RasterShader& shader = context_.stock_shaders.raster("stage/mesh_albedo.wgsl");
  const gpu::RasterState state{.output = gpu::RasterState::Output::surface, .depth = depth_format, .samples = samples};
  std::vector<gpu::DrawCall> calls;
  for (const Solid& given : scene.solids) {
    if (!is_colored_mesh(given)) continue;
    const SolidMesh& mesh = meshes_.at(given.mesh);
    wgsl::Solid solid = for_shader(given);
    solid.has_raw_colors = scene.tonemap == Tonemap::raw ? 1 : 0;
    const std::vector<Mesh::Part> whole{{static_cast<std::uint32_t>(given.mesh->vertices.size())}};
    for (const Mesh::Part& part : given.mesh->parts.empty() ? whole : given.mesh->parts) {
      const gpu::Bindings bindings{{bind::backdrop, uniform_},
                                   {bind::solid, context_.uniforms.add(solid)},
                                   {bind::vertices, mesh.vertices},
                                   {bind::solid_colors, mesh.colors},
                                   {bind::solid_texture, mesh.textures.at(part.texture.get())}};
      calls.emplace_back(shader, state, bindings, part.vertex_count);
      solid.first_vertex += part.vertex_count;
    }
  }
  context_.uniforms.flush();
  const gpu::RenderPass pass(context_, encoder, gpu::per_pixel_pass("solids"),
                             {.color = mesh_albedo_.view(), .depth = depth_.view(), .keeps_depth = true});
  for (const gpu::DrawCall& call : calls) call.record(pass);
}

void Backdrop::upload(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view,
                      const glm::vec3& light_origin) {
  const Rays rays = rays_of(scene.camera, view.size, view.pixel_ratio);
  const glm::mat4 view_from_world = to_glm(view.view_from_world);
  wgsl::Backdrop uniform{.clip_from_world = to_glm(view.clip_from_view) * view_from_world,
                         .origin = glm::mat3x4(rays.origin),
                         .direction = glm::mat3x4(rays.direction),
                         .solid_count = static_cast<std::uint32_t>(scene.solids.size()),
                         .size = {view.size.width, view.size.height},
                         .has_light = scene.light ? 1U : 0U,
                         .light_direction = glm::normalize(to_glm(view.light.direction)),
                         .light_color = to_glm(view.light.color),
                         .ambient = to_glm(view.light.ambient),
                         .light_origin = light_origin,
                         .has_meshes = has_meshes(scene) ? 1U : 0U,
                         .near = -(view_from_world * glm::vec4(rays.origin[2], 1)).z,
                         .has_albedo = std::ranges::any_of(scene.solids, is_colored_mesh) ? 1U : 0U};
  std::ranges::transform(scene.solids, uniform.solids.begin(), for_shader);
  context_.transfers.upload(encoder, uniform_.get(), gpu::bytes_of(with_fog(uniform, scene.fog)));
}

void Backdrop::refresh(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view) {
  const std::uint32_t samples = view.target.samples;
  CacheKey key{scene.camera, scene.solids, view.size, view.pixel_ratio, samples, scene.tonemap};
  if (key == cached_) return;
  if (scene.solids.size() > Scene::max_solids) fail("a scene is limited to {} solids", Scene::max_solids);
  cached_.reset();
  cached_lighting_.reset();

  const bool is_meshed = has_meshes(scene);
  gpu::TextureDesc texture{.name = "the solids",
                           .size = is_meshed ? view.size : Size{1, 1},
                           .usage = WGPUTextureUsage_RenderAttachment,
                           .samples = 4};
  mesh_samples_.resize(context_.device, texture);
  const bool has_albedo = std::ranges::any_of(scene.solids, is_colored_mesh);
  if (!has_albedo) texture.size = {1, 1};
  mesh_albedo_.resize(context_.device, texture);
  texture = {texture.name, view.size, depth_format, texture.usage | WGPUTextureUsage_CopySrc, 0, samples};
  depth_.resize(context_.device, texture);
  upload(encoder, scene, view, {});

  std::erase_if(meshes_,
                [&](const auto& entry) { return std::ranges::count(scene.solids, entry.first, &Solid::mesh) == 0; });
  const gpu::RasterState depth_only{.output = gpu::RasterState::Output::depth,
                                    .color = is_meshed ? WGPUTextureFormat_RGBA16Float : WGPUTextureFormat_Undefined,
                                    .depth = depth_format,
                                    .samples = samples};
  std::vector<gpu::DrawCall> calls;
  if (std::ranges::any_of(scene.solids, [](const Solid& solid) { return solid.type != Solid::Type::mesh; }))
    calls.emplace_back(shader_, depth_only, gpu::Bindings{{bind::backdrop, uniform_}});
  for (std::uint32_t i = 0; i < scene.solids.size(); ++i) {
    if (scene.solids[i].type == Solid::Type::mesh) calls.push_back(mesh_draw(scene.solids[i], i, samples));
  }
  context_.uniforms.flush();
  {
    const gpu::RenderPass pass(context_, encoder, gpu::per_pixel_pass("solids"),
                               {.color = is_meshed ? mesh_samples_.view() : nullptr, .depth = depth_.view()});
    for (const gpu::DrawCall& call : calls) call.record(pass);
  }
  if (has_albedo) draw_albedo(encoder, scene, samples);
  if (!context_.device.is_compiling()) cached_ = std::move(key);
}

void Backdrop::shade(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view,
                     const gpu::ViewOutputs& outputs) {
  LightingKey key{scene.light, scene.lights, scene.fog, outputs.blur != nullptr, view.earlier_view_from_world};
  if (!outputs.has_particle_light && key == cached_lighting_) return;
  cached_lighting_.reset();
  color_.resize(context_.device, {.name = "the solids", .size = view.size});
  gpu::Texture& shaded = outputs.blur ? sharp_color_ : color_;
  shaded.resize(context_.device, {.name = "the solids", .size = view.size});
  motion_.resize(context_.device, {"the solids", outputs.blur ? view.size : Size{1, 1}, WGPUTextureFormat_RGBA32Float});
  upload(encoder, scene, view, outputs.origin);
  const gpu::Bindings own{
      {bind::backdrop, uniform_},        {bind::mesh_samples, mesh_samples_},
      {bind::mesh_albedo, mesh_albedo_}, {bind::mesh_depth, has_meshes(scene) ? depth_ : mesh_samples_},
      {bind::backdrop_target, shaded},   {bind::layer_motion, motion_}};
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("solids"))
      .run(shading_, outputs.bindings.with(own), gpu::pixel_workgroups(view.size));
  if (outputs.blur) outputs.blur(encoder, shaded.view(), motion_.view(), color_.view());
  if (!outputs.has_particle_light && !context_.device.is_compiling()) cached_lighting_ = std::move(key);
}

}  // namespace mote
