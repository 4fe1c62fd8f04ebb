#pragma once

#include <functional>
#include <future>
#include <map>
#include <string_view>

#include "common/gpu.hpp"
#include "gpu/context.hpp"

namespace mote::python {

/// The WGSL files of this folder, by name.
const std::map<std::string_view, std::string_view>& kernel_files();

/// What all the scatter plots on a device share.
class Kernels {
public:
  /// Starts to compile them all on other threads, so that the first upload hides that time.
  explicit Kernels(app::Gpu& host);

  const gpu::Kernel& get(std::string_view file);

  /// Returns the submission index.
  std::uint64_t submit(const std::function<void(WGPUCommandEncoder)>& record);

  app::Gpu& host() { return gpu_; }
  gpu::Context& context() { return context_; }

private:
  app::Gpu& gpu_;
  gpu::Context context_;
  std::map<std::string_view, std::shared_future<gpu::Kernel>> compiled_;
};

}  // namespace mote::python
