#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "render/host_textures.hpp"

namespace mote {

/// The textures of all of an engine's draws in one binding, so that one shader can blend any of them. Draws that use
/// the same images share them, in any effects.
class TextureAtlas {
public:
  explicit TextureAtlas(gpu::Context& context);

  /// Null if the draw has no textures. They stay in the atlas while the pointer is held. Any thread may call it.
  std::shared_ptr<const SpriteSheet> add(const Emitter& emitter, const Draw& draw, bool raw_colors);
  /// The same for those of its material.
  std::shared_ptr<const SpriteSheet> add_material(const Draw& draw);

  /// Repacks, if sheets have come or gone.
  void flush(WGPUCommandEncoder encoder);

  /// Copies a host's texture again. Fails if no sheet has it.
  void refresh(WGPUCommandEncoder encoder, WGPUTextureView host_texture);

  /// Frees the memory at once if no sheet is left.
  void trim();

  [[nodiscard]] gpu::Bindings bindings() const;

private:
  struct Snapshot {
    std::vector<std::shared_ptr<SpriteSheet>> sheets;
    std::uint64_t changes = 0;
  };

  std::shared_ptr<const SpriteSheet> add(SpriteSheet::Key key, std::span<const std::shared_ptr<const Image>> images,
                                         const Location& where);
  Snapshot live_sheets();
  /// Returns whether any sheet has it.
  bool copy_again(WGPUCommandEncoder encoder, std::span<const std::shared_ptr<SpriteSheet>> sheets,
                  WGPUTextureView host_texture);
  void repack(WGPUCommandEncoder encoder, std::span<const std::shared_ptr<SpriteSheet>> sheets);

  gpu::Context& context_;
  std::mutex mutex_;                          ///< For the next three.
  std::set<WGPUTextureView> stale_textures_;  ///< The host's that a load has named, and so may have changed.
  std::vector<std::weak_ptr<SpriteSheet>> sheets_;
  std::uint64_t changes_ = 0;  ///< Counts the sheets that have come or gone.
  std::uint64_t packed_changes_ = 0;
  HostTextureCopier copier_;
  gpu::Texture placeholder_;
  gpu::Buffer placeholder_rects_;
  gpu::Texture pages_;
  gpu::Buffer rects_;
};

}  // namespace mote
