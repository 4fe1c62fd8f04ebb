// Shaders are shared by their code, across all of an engine's effects and their versions, and compiled in parallel.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "gpu/shader.hpp"
#include "mote/effect.hpp"

namespace mote::gpu {

/// Holds a shader while something uses it, or it is among the most recently asked for. Any thread may use it.
class ShaderCache {
public:
  /// Shared with WebGPU's callbacks, which may come after the shader is gone.
  struct Validation {
    std::atomic<bool> is_claimed = false;  ///< Some thread compiles it.
    std::atomic<bool> is_pending = true;
    std::optional<std::string> report;
  };

  struct Entry {
    std::shared_ptr<Shader> shader;
    std::shared_ptr<Validation> validation;
  };

  explicit ShaderCache(Device& device) : device_(&device) {}

  /// `T` is Kernel or RasterShader.
  template <class T>
  Entry find_or_add(const std::string& wgsl);

  [[nodiscard]] Device& device() const { return *device_; }

private:
  struct WeakEntry {
    std::weak_ptr<Shader> shader;
    std::shared_ptr<Validation> validation;
  };

  void mark_recent(const std::shared_ptr<Shader>& shader);

  Device* device_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Shader>> recent_;  ///< The latest last.
  std::map<std::string, WeakEntry> by_wgsl_;
};

enum class Threads : std::uint8_t { calling_thread, all_cores };

/// The shaders of one version of an effect. None can be used before `compile`.
class ShaderSet {
public:
  explicit ShaderSet(ShaderCache& cache) : cache_(&cache) {}

  template <class T>
  std::shared_ptr<T> add(std::string name, Code code);

  /// Returns the WGSL of every shader that was added, in order. Natively, it returns once all are compiled, by
  /// whichever thread. `token` is held until they have reported.
  std::vector<mote::Shader> compile(Threads threads, const std::shared_ptr<const void>& token = nullptr);

  /// Whether any error scope has yet to report. Never true natively.
  [[nodiscard]] bool is_pending() const;

  /// The compiler's errors, located by the code's source map. Empty while any is pending.
  [[nodiscard]] const Diagnostics& problems() const;

private:
  struct Request {
    std::string name;
    Code code;
    ShaderCache::Entry entry;
  };

  ShaderCache* cache_;
  mutable std::vector<Request> requests_;  ///< Until all have reported.
  mutable Diagnostics problems_;
};

/// Links files of shaders/ and adds them to a set, each named "PREFIX/FILE".
struct ShaderFactory {
  ShaderSet& set;
  std::string prefix;

  [[nodiscard]] ShaderFactory nested(std::string_view name) const;
  [[nodiscard]] std::shared_ptr<Kernel> kernel(std::string_view path, const Code& declarations = {}) const;
  [[nodiscard]] std::shared_ptr<RasterShader> raster(std::string_view path, const Code& declarations = {}) const;
};

}  // namespace mote::gpu
