#include "stage/backdrop.hpp"

#include "base/failure.hpp"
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

}  // namespace

Backdrop::Backdrop(gpu::Context& context)
    : context_(context),
      shader_(context.device, "stage/backdrop.wgsl"),
      uniform_(context.device, "the solids", sizeof(wgsl::Backdrop), gpu::uniform_usage) {}

gpu::DrawCall Backdrop::mesh_draw(const Solid& mesh, std::uint32_t samples) {
  gpu::Device& device = context_.device;
  if (!mesh.mesh || mesh.mesh->vertices.empty()) fail("a solid of type mesh has no triangles");
  if (!mesh_shader_) mesh_shader_.emplace(device, "stage/mesh.wgsl");
  const auto vertices = std::as_bytes(std::span(mesh.mesh->vertices));
  const auto [entry, is_new] =
      meshes_.try_emplace(mesh.mesh, device, "a solid mesh", vertices.size(), gpu::storage_usage);
  if (is_new) wgpuQueueWriteBuffer(device.queue(), entry->second.get(), 0, vertices.data(), vertices.size());
  const gpu::Buffer solid_uniform(device, "a solid", gpu::bytes_of(for_shader(mesh)));
  return {*mesh_shader_,
          {.output = gpu::RasterState::Output::opaque, .depth = depth_format, .samples = samples},
          {{bind::backdrop, uniform_}, {bind::solid, solid_uniform}, {bind::vertices, entry->second}},
          static_cast<std::uint32_t>(mesh.mesh->vertices.size())};
}

void Backdrop::refresh(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view) {
  const Size size = view.size;
  const std::uint32_t samples = view.target.samples;
  CacheKey key{scene.camera, scene.solids, size, view.pixel_ratio, samples, scene.light};
  if (key == cached_) return;
  if (scene.solids.size() > Scene::max_solids) fail("a scene is limited to {} solids", Scene::max_solids);
  cached_.reset();
  gpu::TextureDesc texture{.name = "the solids", .size = size, .usage = WGPUTextureUsage_RenderAttachment};
  color_.resize(context_.device, texture);
  texture.samples = samples;
  if (samples > 1) msaa_color_.resize(context_.device, texture);
  texture.format = depth_format;
  texture.usage |= WGPUTextureUsage_CopySrc;
  depth_.resize(context_.device, texture);

  const Rays rays = rays_of(scene.camera, size, view.pixel_ratio);
  wgsl::Backdrop uniform{.clip_from_world = to_glm(view.clip_from_view) * to_glm(view.view_from_world),
                         .origin = glm::mat3x4(rays.origin),
                         .direction = glm::mat3x4(rays.direction),
                         .solid_count = static_cast<std::uint32_t>(scene.solids.size()),
                         .size = {size.width, size.height},
                         .has_light = scene.light ? 1U : 0U,
                         .light_direction = glm::normalize(to_glm(view.light.direction)),
                         .light_color = to_glm(view.light.color),
                         .ambient = to_glm(view.light.ambient)};
  std::ranges::transform(scene.solids, uniform.solids.begin(), for_shader);
  context_.transfers.upload(encoder, uniform_.get(), gpu::bytes_of(uniform));
  std::erase_if(meshes_,
                [&](const auto& entry) { return std::ranges::count(scene.solids, entry.first, &Solid::mesh) == 0; });
  std::vector calls{gpu::DrawCall(shader_, {.depth = depth_format, .samples = samples}, {{bind::backdrop, uniform_}})};
  for (const Solid& solid : scene.solids) {
    if (solid.type == Solid::Type::mesh) calls.push_back(mesh_draw(solid, samples));
  }
  const gpu::RenderPass pass(context_, encoder, gpu::per_pixel_pass("solids"),
                             {.color = (samples > 1 ? msaa_color_ : color_).view(),
                              .depth = depth_.view(),
                              .resolved = samples > 1 ? color_.view() : nullptr});
  for (const gpu::DrawCall& call : calls) call.record(pass);
  if (!context_.device.is_compiling()) cached_ = std::move(key);
}

}  // namespace mote
