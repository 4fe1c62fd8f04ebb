#include "render/host_textures.hpp"

#include "wgsl/bindings.hpp"

namespace mote {

const gpu::Kernel& HostTextureCopier::kernel(gpu::Context& context) {
  return context.stock_shaders.kernel("render/copy_mip_level.wgsl");
}

void HostTextureCopier::copy(gpu::Context& context, WGPUCommandEncoder encoder, const SpriteSheet& sheet,
                             const gpu::Texture& pages) {
  for (const SpriteSheet::HostLevel& level : sheet.host_levels) {
    const glm::uvec2 padded = level.params.size + (2U * level.params.border);
    std::swap(levels_[0], levels_[1]);
    const Size old = levels_[0].size();
    levels_[0].resize(context.device, {.name = "a host's texture",
                                       .size = {std::max(old.width, padded.x), std::max(old.height, padded.y)},
                                       .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc});
    gpu::ComputePass(context, encoder, gpu::fixed_pass("textures"))
        .run(kernel(context),
             {{bind::mip_copy, context.uniforms.add(level.params)},
              {bind::mip_source, level.source != nullptr ? level.source : levels_[1].view()},
              {bind::mip_target, levels_[0]}},
             gpu::pixel_workgroups({padded.x, padded.y}));
    const WGPUOrigin3D block = sheet.blocks[level.corner.z].corner;
    pages.copy_from(encoder, {block.x + level.corner.x, block.y + level.corner.y, block.z}, levels_[0], {},
                    {padded.x, padded.y});
  }
  context.uniforms.flush();
}

}  // namespace mote
