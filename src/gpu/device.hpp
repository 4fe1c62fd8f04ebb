// The host's device, with error scopes, memory accounting and the bind group cache.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/handle.hpp"

namespace mote::gpu {

#if __has_include(<webgpu/wgpu.h>) || __has_include(<wgpu.h>)
inline constexpr bool is_wgpu_native = true;
#else
inline constexpr bool is_wgpu_native = false;
#endif

/// Objects can be made and destroyed on any thread.
class Device {
public:
  using ErrorReport = std::function<void(std::optional<std::string> error)>;

  Device(WGPUDevice device, std::uint64_t memory_limit);

  operator WGPUDevice() const { return device_; }
  [[nodiscard]] WGPUQueue queue() const { return queue_; }
  [[nodiscard]] WGPUSampler bilinear_sampler() const { return sampler_; }
  [[nodiscard]] const WGPULimits& limits() const { return limits_; }
  [[nodiscard]] std::uint64_t max_binding_bytes() const;

  /// Runs `work` inside error scopes, and reports the first error: at once natively, asynchronously in a browser.
  void watch(const std::function<void()>& work, const ErrorReport& report);

  /// Runs `work` inside error scopes, and throws any error. One that arrives later is kept for `check_late_errors`.
  void check(std::string_view what, const std::function<void()>& work);
  void check_late_errors() const;

  /// With wgpu-native, runs slow `work` inside error scopes without holding up other threads. Scopes belong to the
  /// device, so an error cannot be told from another thread's: on false, the caller repeats the work under `watch`.
  /// Elsewhere it runs nothing, and gives false.
  [[nodiscard]] bool try_concurrently(const std::function<void()>& work);

  /// `check` for work that makes a pipeline, which `is_compiling` then counts until the error scopes have reported.
  void check_pipeline(std::string_view what, const std::function<void()>& work);
  [[nodiscard]] bool is_compiling() const { return compiling_.use_count() > 1; }
  /// It also holds while any copy of this exists.
  [[nodiscard]] std::shared_ptr<const void> compiling_token() const { return compiling_; }

  /// Whether an Allocation counts this object already.
  [[nodiscard]] bool tracks(const void* identity) const;

  /// What is left under the memory limit.
  [[nodiscard]] std::uint64_t available() const { return memory_limit_ - std::min(allocated(), memory_limit_); }

  /// Fails unless `bytes` more would be within the memory limit.
  void check_memory_limit(std::string_view what, std::uint64_t bytes) const;
  [[nodiscard]] std::uint64_t allocated() const;

  /// `resources` are in the order of the layout. The bind group is cached until one of them is destroyed.
  WGPUBindGroup bind(WGPUBindGroupLayout layout, std::span<const Resource> resources);

private:
  friend class Allocation;

  void check_with_token(std::string_view what, const std::function<void()>& work, std::shared_ptr<const void> token);

  void push_scopes();
  void pop_scopes(const ErrorReport& report);

  mutable std::recursive_mutex mutex_;
  std::shared_mutex concurrent_work_;
  bool has_shared_scopes_ = false;       ///< One set of scopes is open for all the concurrent work.
  std::uint64_t concurrent_errors_ = 0;  ///< Counts the errors that may be its.

  DeviceHandle device_;
  QueueHandle queue_;
  SamplerHandle sampler_;
  WGPULimits limits_{};
  std::uint64_t memory_limit_;
  std::uint64_t allocated_ = 0;
  std::shared_ptr<std::optional<std::string>> late_error_ = std::make_shared<std::optional<std::string>>();
  std::shared_ptr<const void> compiling_ = std::make_shared<char>();
  std::multiset<const void*> tracked_;
  std::map<std::vector<std::uintptr_t>, BindGroupHandle> bind_groups_;
};

/// Counts an object's bytes against its device, and evicts the bind groups that use it when it is destroyed.
class Allocation {
public:
  Allocation() = default;
  Allocation(Device& device, const void* identity, std::uint64_t bytes);

private:
  struct Release {
    Device* device;
    std::uint64_t bytes;
    void operator()(const void* identity) const;
  };

  std::unique_ptr<const void, Release> entry_;
};

/// Says that `what` could not be made, with the cause from WebGPU's `error` and none of its context.
std::string creation_error(std::string_view what, std::string_view error);

/// "1.5 GiB" and the like.
std::string readable_bytes(std::uint64_t bytes);

}  // namespace mote::gpu
