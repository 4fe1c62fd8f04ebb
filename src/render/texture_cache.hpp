#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "effect/assets.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// The textures of one version of an effect. Those made from the same files are made once, across versions too.
class TextureCache {
public:
  struct Key {
    std::vector<Asset> assets;
    std::optional<Size> frames;  ///< The columns and rows of a draw's sprite sheets.
    bool raw = false;
    bool is_alpha_moments = false;

    bool operator==(const Key&) const = default;
  };

  /// Textures are taken from `previous` until `forget_previous`.
  explicit TextureCache(const TextureCache* previous) : previous_(previous) {}
  void forget_previous() { previous_ = nullptr; }

  /// A failure of `make` is reported at `where`.
  std::shared_ptr<gpu::Texture> get(Key key, const Location& where, const std::function<gpu::Texture()>& make) {
    std::shared_ptr<gpu::Texture> texture = find(key);
    if (!texture && previous_ != nullptr) texture = previous_->find(key);
    if (!texture) texture = std::make_shared<gpu::Texture>(with_location(where, make));
    return entries_.emplace_back(Entry{std::move(key), texture}).texture;
  }

private:
  struct Entry {
    Key key;
    std::shared_ptr<gpu::Texture> texture;
  };

  [[nodiscard]] std::shared_ptr<gpu::Texture> find(const Key& key) const {
    const auto entry = std::ranges::find(entries_, key, &Entry::key);
    return entry != entries_.end() ? entry->texture : nullptr;
  }

  const TextureCache* previous_;
  std::vector<Entry> entries_;
};

}  // namespace mote
