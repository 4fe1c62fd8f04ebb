// The GPU that Python's objects share, and how threads take turns at it.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "common/gpu.hpp"
#include "scatter/kernels.hpp"

namespace mote::python {

namespace nb = nanobind;

class Device {
public:
  Device(const std::string& adapter, app::Gpu::Limits limits) : gpu_(adapter, limits) {}

  /// Runs `work` without the GIL, and with the device to itself. The GIL goes first, so that `work` can take it back.
  template <class Work>
  auto run(Work&& work) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return std::forward<Work>(work)();
  }

  app::Gpu& gpu() { return gpu_; }

  Kernels& kernels() {
    if (!kernels_) kernels_ = std::make_unique<Kernels>(gpu_);
    return *kernels_;
  }

private:
  std::recursive_mutex mutex_;  ///< A check for signals can run any Python, such as another object's destructor.
  app::Gpu gpu_;
  std::unique_ptr<Kernels> kernels_;
};

/// Holds an object that is made, used and destroyed only within Device::run.
template <class T>
class OnDevice {
public:
  template <class Make>
  OnDevice(std::shared_ptr<Device> device, const Make& make)
      : device_(std::move(device)), object_(device_->run([&] { return make(*device_); })) {}
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() {
    device_->run([&] { object_.reset(); });
  }

  template <class Work>
  auto run(const Work& work) {
    return device_->run([&] { return work(*object_); });
  }

private:
  std::shared_ptr<Device> device_;
  std::unique_ptr<T> object_;
};

}  // namespace mote::python
