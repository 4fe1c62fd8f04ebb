#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/code.hpp"
#include "gpu/shader.hpp"

namespace mote::gpu {

/// Files of shaders/ that belong to no effect. Each is compiled when any thread first asks for it, and then kept.
class StockShaders {
public:
  explicit StockShaders(Device& device) : device_(device) {}

  const Kernel& kernel(std::string_view path, const Code& declarations = {}) { return get<Kernel>(path, declarations); }
  RasterShader& raster(std::string_view path) { return get<RasterShader>(path, {}); }

private:
  template <class T>
  T& get(std::string_view path, const Code& declarations);

  Device& device_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Shader>> shaders_;
};

}  // namespace mote::gpu
