#pragma once

#include <vector>

#include "compile/textures.hpp"
#include "effect/assets.hpp"
#include "gpu/texture.hpp"
#include "wgsl/atlas.hpp"

namespace mote {

/// Every mip level of every frame of a draw's textures, packed into as few blocks as the device allows: nearly always
/// one.
struct SpriteSheet {
  /// All that it is made from.
  struct Key {
    std::vector<Asset> images;
    Size frames;
    Wrap wrap = Wrap::none;
    bool is_raw = false;
    bool has_alpha_moments = false;

    bool operator==(const Key&) const = default;
  };

  struct Block {
    Size size;
    gpu::Texture staging;   ///< Until it is in the atlas.
    WGPUOrigin3D corner{};  ///< In the atlas.
  };

  /// A mip level of a host's texture, which the GPU makes.
  struct HostLevel {
    WGPUTextureView source = nullptr;  ///< Null for the level before this one.
    wgsl::MipCopy params;
    WGPUOrigin3D corner{};  ///< In the block that is its z.
  };

  /// `sizes` are those of each image's frames.
  SpriteSheet(gpu::Device& device, Key made_from, std::span<const Size> sizes);

  Key key;
  std::vector<Block> blocks;
  std::vector<gpu::BorrowedView> host_textures;
  std::vector<HostLevel> host_levels;
  /// RECTS_PER_FRAME for each frame. Their pages are indices of `blocks`, and they map to texels of those.
  std::vector<wgsl::AtlasRect> rects;
  bool is_in_atlas = false;
  std::uint32_t first_rect = 0;  ///< In the atlas's table.
};

}  // namespace mote
