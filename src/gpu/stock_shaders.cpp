#include "gpu/stock_shaders.hpp"

#include "base/shaders.hpp"

namespace mote::gpu {

template <class T>
T& StockShaders::get(std::string_view path, const Code& declarations) {
  const std::string key = std::string(path) + declarations.text();
  std::unique_lock lock(mutex_);
  if (const auto known = shaders_.find(key); known != shaders_.end()) return static_cast<T&>(*known->second);
  lock.unlock();
  const auto shader = std::make_shared<T>(device_, path, link_shader(declarations, path).text());
  lock.lock();
  return static_cast<T&>(*shaders_.emplace(key, shader).first->second);
}

template Kernel& StockShaders::get(std::string_view, const Code&);
template RasterShader& StockShaders::get(std::string_view, const Code&);

}  // namespace mote::gpu
