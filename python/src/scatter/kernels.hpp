#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "common/gpu.hpp"
#include "gpu/context.hpp"

namespace mote::python {

/// The WGSL files of this folder, by name.
const std::map<std::string_view, std::string_view>& kernel_files();

/// What all the scatter plots on a device share.
class Kernels {
public:
  explicit Kernels(app::Gpu& host) : gpu_(host), context_(host.device(), host.engine_desc().memory_limit, 0) {}

  /// Compiles it on first use, after shared.wgsl and common.wgsl.
  const gpu::Kernel& get(const std::string& file);

  /// Returns the submission index.
  std::uint64_t submit(const std::function<void(WGPUCommandEncoder)>& record);

  app::Gpu& host() { return gpu_; }
  gpu::Context& context() { return context_; }

private:
  app::Gpu& gpu_;
  gpu::Context context_;
  std::map<std::string, gpu::Kernel> compiled_;
};

}  // namespace mote::python
