#pragma once

#include <array>

#include "gpu/context.hpp"
#include "render/sprite_sheet.hpp"

namespace mote {

/// Copies hosts' own textures into the atlas, and makes their mip levels on the way.
class HostTextureCopier {
public:
  /// Compiles its kernel, on any thread.
  static const gpu::Kernel& kernel(gpu::Context& context);

  void copy(gpu::Context& context, WGPUCommandEncoder encoder, const SpriteSheet& sheet, const gpu::Texture& pages);

private:
  /// A level is filtered from the one before, and a dispatch cannot read the texture that it writes.
  std::array<gpu::Texture, 2> levels_;
};

}  // namespace mote
