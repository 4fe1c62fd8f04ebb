#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "gpu/shader.hpp"
#include "mote/effect.hpp"

namespace mote::gpu {

/// The shaders of one version of an effect. Those whose WGSL is the same are compiled once, across versions too.
class ShaderCache {
public:
  /// Shaders are taken from `previous` until `forget_previous`.
  ShaderCache(Device& device, const ShaderCache* previous) : device_(&device), previous_(previous) {}
  void forget_previous() { previous_ = nullptr; }

  /// `T` is Kernel or RasterShader. A compiler's error goes to `problems`, located by the code's source map.
  template <class T>
  std::shared_ptr<T> get(std::string name, Code code);

  /// Whether any error scope has yet to report. Never true natively.
  [[nodiscard]] bool is_pending() const { return validation_->pending > 0; }
  [[nodiscard]] const Diagnostics& problems() const { return validation_->problems; }

  /// The WGSL of every shader that was requested, in order.
  std::vector<mote::Shader> take_sources() { return std::move(sources_); }

private:
  /// Shared with WebGPU's callbacks, which may come after the cache is gone.
  struct Validation {
    int pending = 0;
    Diagnostics problems;
  };

  Device* device_;
  const ShaderCache* previous_;
  std::shared_ptr<Validation> validation_ = std::make_shared<Validation>();
  std::map<std::string, std::shared_ptr<Shader>> by_wgsl_;
  std::vector<mote::Shader> sources_;
};

/// Links files of shaders/ and compiles them through a cache, each named "PREFIX/FILE".
struct ShaderFactory {
  ShaderCache& cache;
  std::string prefix;

  [[nodiscard]] ShaderFactory nested(std::string_view name) const;
  [[nodiscard]] std::shared_ptr<Kernel> kernel(std::string_view path, const Code& declarations = {}) const;
  [[nodiscard]] std::shared_ptr<RasterShader> raster(std::string_view path, const Code& declarations = {}) const;
};

}  // namespace mote::gpu
