#include "stage/backdrop.hpp"

#include "base/failure.hpp"
#include "stage/camera.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

static_assert(Scene::max_solids == wgsl::MAX_SOLIDS);

wgsl::Solid for_shader(const Solid& solid) {
  wgsl::Solid result{.center = to_glm(solid.center),
                     .shape = wgsl::SPHERE,
                     .extent = glm::vec3(solid.radius),
                     .color = to_glm(solid.color)};
  if (solid.type == Solid::Type::plane) {
    result.shape = wgsl::PLANE;
    result.extent = glm::normalize(to_glm(solid.normal));
  } else if (solid.type == Solid::Type::box) {
    result.shape = wgsl::BOX;
    result.extent = 0.5F * to_glm(solid.size);
  }
  return result;
}

}  // namespace

Backdrop::Backdrop(gpu::Context& context)
    : context_(context),
      shader_(context.device, "stage/backdrop.wgsl"),
      uniform_(context.device, "the solids", sizeof(wgsl::Backdrop), gpu::uniform_usage) {
  // Now, because a browser leaves out a draw whose pipeline is still compiling, and this one is not repeated.
  shader_.pipeline({.depth = depth_format});
}

void Backdrop::refresh(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view) {
  const Size size = view.size;
  Subject subject{scene.camera, scene.solids, size, view.pixel_ratio};
  if (subject == drawn_) return;
  if (scene.solids.size() > Scene::max_solids) fail("a scene is limited to {} solids", Scene::max_solids);
  drawn_.reset();
  color_.resize(context_.device, {.name = "the backdrop", .size = size, .usage = WGPUTextureUsage_RenderAttachment});
  depth_.resize(
      context_.device,
      {.name = "the solids' depth", .size = size, .format = depth_format, .usage = WGPUTextureUsage_RenderAttachment});

  const Rays rays = rays_of(scene.camera, size, view.pixel_ratio);
  wgsl::Backdrop uniform{.clip_from_world = to_glm(view.clip_from_view) * to_glm(view.view_from_world),
                         .origin = glm::mat3x4(rays.origin),
                         .direction = glm::mat3x4(rays.direction),
                         .solid_count = static_cast<std::uint32_t>(scene.solids.size()),
                         .size = {size.width, size.height}};
  std::ranges::transform(scene.solids, uniform.solids.begin(), for_shader);
  context_.transfers.upload(encoder, uniform_.get(), gpu::bytes_of(uniform));
  const gpu::DrawCall call(shader_, {.depth = depth_format}, {uniform_});
  call.record(gpu::RenderPass(context_, encoder, "solids", {.color = color_.view(), .depth = depth_.view()}));
  drawn_ = std::move(subject);
}

}  // namespace mote
