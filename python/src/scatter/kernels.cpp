#include "scatter/kernels.hpp"

#include "common/interrupt.hpp"

namespace mote::python {

const gpu::Kernel& Kernels::get(const std::string& file) {
  if (const auto found = compiled_.find(file); found != compiled_.end()) return found->second;
  const auto& files = kernel_files();
  const std::string code = fmt::format("{}\n{}\n{}", files.at("shared.wgsl"), files.at("common.wgsl"), files.at(file));
  return compiled_.try_emplace(file, context_.device, file, code).first->second;
}

std::uint64_t Kernels::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  app::check_interrupt();
  const std::uint64_t index = gpu_.submit(record);
  context_.submitted();
  return index;
}

}  // namespace mote::python
