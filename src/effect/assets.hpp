// The files that an effect names, fetched from the host.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "effect/document.hpp"
#include "mote/effect.hpp"

namespace mote {

/// A problem with a file is reported at the string that names it.
class Assets {
public:
  explicit Assets(const EffectSource& source) : source_(source) {}

  [[nodiscard]] Location text(const Node& name) const;
  std::shared_ptr<const Image> image(const Node& name);

private:
  [[nodiscard]] std::string path_of(const Node& name) const;

  const EffectSource& source_;
  std::map<std::string, std::shared_ptr<const Image>> images_;
  std::size_t image_bytes_ = 0;
};

}  // namespace mote
