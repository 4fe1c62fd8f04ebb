#pragma once

#include <memory>
#include <vector>

#include "gpu/buffer.hpp"
#include "render/sprite_sheet.hpp"

namespace mote {

/// The textures of all of an engine's draws in one binding, so that one shader can blend any of them. Draws that use
/// the same images share them, in any effects.
class TextureAtlas {
public:
  explicit TextureAtlas(gpu::Device& device);

  /// Null if the draw has no textures. They stay in the atlas while the pointer is held.
  std::shared_ptr<const SpriteSheet> add(const Emitter& emitter, const Draw& draw, bool raw_colors);

  /// Repacks, if sheets have come or gone.
  void flush(WGPUCommandEncoder encoder);

  /// Frees the memory at once if no sheet is left.
  void trim();

  [[nodiscard]] gpu::Bindings bindings() const;

private:
  gpu::Device& device_;
  std::vector<std::weak_ptr<SpriteSheet>> sheets_;
  bool has_new_sheets_ = false;
  gpu::Texture placeholder_;
  gpu::Buffer placeholder_rects_;
  gpu::Texture pages_;
  gpu::Buffer rects_;
};

}  // namespace mote
