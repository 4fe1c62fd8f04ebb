// Small previews of images, meshes and point clouds. They are made on the CPU, so any thread can make one.
#pragma once

#include "editing/values.hpp"
#include "editor/asset_files.hpp"
#include "mote/model.hpp"

namespace mote::editor {

/// It fits in a square of this side. The problem says why the file cannot be used.
Result<Image> make_thumbnail(const AssetFile& file, std::uint32_t side);

/// Of its finite positions.
Extent bounds_of(const Model& model);

}  // namespace mote::editor
