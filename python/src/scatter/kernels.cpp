#include "scatter/kernels.hpp"

#include "common/interrupt.hpp"

namespace mote::python {

Kernels::Kernels(app::Gpu& host) : gpu_(host), context_(host.device(), host.engine_desc().memory_limit, 0) {
  const auto compile = [this](std::string_view file) {
    const auto& files = kernel_files();
    return gpu::Kernel(context_.device, file,
                       fmt::format("{}\n{}\n{}", files.at("shared.wgsl"), files.at("common.wgsl"), files.at(file)));
  };
  for (const auto& [file, code] : kernel_files()) {
    if (code.find("@compute") != std::string_view::npos)
      compiled_[file] = std::async(std::launch::async, compile, file);
  }
}

const gpu::Kernel& Kernels::get(std::string_view file) {
  // A compiler's error scopes would take in the errors of the caller's commands too.
  for (const auto& [name, kernel] : compiled_) kernel.wait();
  return compiled_.at(file).get();
}

std::uint64_t Kernels::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  app::check_interrupt();
  const std::uint64_t index = gpu_.submit(record);
  context_.submitted();
  return index;
}

}  // namespace mote::python
