#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "common/log.hpp"

namespace mote::app {
namespace {

std::string_view kind_of(const Adapter& adapter) {
  if (adapter.type == WGPUAdapterType_DiscreteGPU) return "discrete GPU";
  if (adapter.type == WGPUAdapterType_IntegratedGPU) return "integrated GPU";
  return adapter.is_software() ? "software, on the CPU" : "unknown";
}

}  // namespace

void info(const Request& request) {
  const std::vector<Adapter> adapters = list_adapters();
  const Adapter& chosen = adapters[choose_adapter(adapters, request.adapter)];
  print_stdout("mote {}\nshipped effects: {}\n", MOTE_VERSION, fmt::join(shipped_effects(), ", "));
  for (const Adapter& adapter : adapters) {
    const auto row = [](std::string_view name, const auto& value) { print_stdout("  {:<26}{}\n", name, value); };
    const auto mebibytes = [](std::uint64_t bytes) { return fmt::format("{} MiB", bytes >> 20U); };
    print_stdout("\n{}{}\n", adapter.name, &adapter == &chosen ? "  <- will be used" : "");
    row("kind", kind_of(adapter));
    row("driver", fmt::format("{}, {}", adapter.backend, adapter.driver));
    row("longest side of an image", adapter.limits.maxTextureDimension2D);
    row("largest storage binding", mebibytes(adapter.limits.maxStorageBufferBindingSize));
    row("largest buffer", mebibytes(adapter.limits.maxBufferSize));
    row("timestamps, for bench", adapter.has_timestamps ? "yes" : "no");
  }
}

}  // namespace mote::app
