#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "mote/image.hpp"
#include "mote/result.hpp"

namespace mote::app {

/// Of a model, and of a glTF's buffers together.
inline constexpr std::size_t max_model_file_bytes = std::size_t{4} << 30U;

/// A model's only way to other files, and to the pixels of its textures.
struct SideFiles {
  std::function<Result<std::string>(const std::string& name)> read;  ///< By the name that the model gives it.
  std::function<Result<Image>(std::string_view bytes)> decode_texture;
};

}  // namespace mote::app
