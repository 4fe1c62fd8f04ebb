// The device of a native program. This is the one place that uses wgpu-native's own functions.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "common/error.hpp"
#include "mote/engine.hpp"

namespace mote::app {

template <class Raw>
using Owned = std::unique_ptr<std::remove_pointer_t<Raw>, void (*)(Raw)>;

struct Adapter {
  std::shared_ptr<std::remove_pointer_t<WGPUInstance>> instance;
  Owned<WGPUAdapter> handle;
  std::string name;
  std::string driver;
  std::string backend;
  WGPUAdapterType type;
  WGPULimits limits;
  bool has_timestamps;

  [[nodiscard]] bool is_software() const { return type == WGPUAdapterType_CPU; }
};

/// Every adapter, the most capable kind first.
std::vector<Adapter> list_adapters();

/// The index of the first whose name, driver or back end contains `wanted`, in any case.
std::size_t choose_adapter(const std::vector<Adapter>& adapters, const std::string& wanted);

/// If its device is lost, the process ends through `exit_now`, with an explanation.
class Gpu {
public:
  /// The default limits come with no optional feature.
  enum class Limits : std::uint8_t { of_adapter, webgpu_default };

  explicit Gpu(const std::string& wanted_adapter = "", Limits limits = Limits::of_adapter);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  /// For a handler of SIGABRT: wgpu-native aborts, and calls no callback, if a submit or a poll is the first call after
  /// the device is lost.
  static void exit_if_lost();

  [[nodiscard]] const Adapter& adapter() const { return adapter_; }
  [[nodiscard]] WGPUDevice device() const { return device_.get(); }

  [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }

  /// For an engine on this device. `timed` needs an adapter with timestamps.
  [[nodiscard]] EngineDesc engine_desc(bool timed = false) const;

  /// Submits what `record` records, and waits only if the GPU is several submits behind. Fails on any WebGPU error
  /// since the last call. Returns the submission index.
  std::uint64_t submit(const std::function<void(WGPUCommandEncoder)>& record);

  /// Waits for that submit, and delivers the callbacks that it brings.
  void wait_for(std::uint64_t submit);

  /// Waits for all that was submitted, and delivers WebGPU's callbacks.
  void finish();

  template <class T>
  T await(const Pending<T>& pending) {
    if (pending.get() == nullptr) finish();
    if (pending.get() == nullptr) fail("a readback from the GPU never completed");
    return unwrap(std::move(*pending.get()));
  }

private:
  void check_errors();

  Adapter adapter_;
  std::vector<std::string> errors_;
  Owned<WGPUDevice> device_{nullptr, wgpuDeviceRelease};
  Owned<WGPUQueue> queue_{nullptr, wgpuQueueRelease};
  std::deque<std::uint64_t> in_flight_;
};

/// Starts to map a buffer. A wait for the last submit that uses it then sets the flag, unless the mapping has failed.
std::shared_ptr<bool> map_buffer(WGPUBuffer buffer, WGPUMapMode mode, std::size_t bytes);

}  // namespace mote::app
