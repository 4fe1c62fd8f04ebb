#include "gpu/device.hpp"

#include <algorithm>
#include <array>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

// wgpu-native aborts on the filter for internal errors, which is the last.
constexpr std::array all_error_filters{WGPUErrorFilter_OutOfMemory, WGPUErrorFilter_Validation,
                                       WGPUErrorFilter_Internal};
constexpr std::span error_filters = std::span(all_error_filters).first<is_wgpu_native ? 2 : 3>();

/// Collects the results of the error scopes around one piece of work.
struct ErrorScopes {
  Device::ErrorReport report;
  int scopes_open = 0;
  std::optional<std::string> error;
};

void on_scope_popped(WGPUPopErrorScopeStatus /*status*/, WGPUErrorType type, WGPUStringView message, void* userdata,
                     void* /*unused*/) {
  const std::unique_ptr<std::shared_ptr<ErrorScopes>> owner(static_cast<std::shared_ptr<ErrorScopes>*>(userdata));
  ErrorScopes& scopes = **owner;
  if (type != WGPUErrorType_NoError && !scopes.error) {
    scopes.error =
        message.length == WGPU_STRLEN ? std::string(message.data) : std::string(message.data, message.length);
  }
  if (--scopes.scopes_open == 0) scopes.report(std::move(scopes.error));
}

/// wgpu lists its context first, under "Caused by:", and ends with the cause. Dawn starts with the cause, and adds a
/// line of context for each call that it was in.
std::string_view root_cause(std::string_view error) {
  error = error.substr(0, error.find("\n - While "));
  error = error.substr(0, error.find_last_not_of(" \n") + 1);
  if (error.find("Caused by:") != std::string_view::npos) error.remove_prefix(error.rfind('\n') + 1);
  return error.substr(std::min(error.find_first_not_of(' '), error.size()));
}

std::uintptr_t key_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

void add_to_key(std::vector<std::uintptr_t>& key, const void* object) { key.push_back(key_of(object)); }

void add_to_key(std::vector<std::uintptr_t>& key, const BufferRange& range) {
  key.insert(key.end(),
             {key_of(range.buffer), ~std::uintptr_t{range.offset}, ~static_cast<std::uintptr_t>(range.size)});
}

WGPUBindGroupEntry entry_for(const BufferRange& range) {
  return {.buffer = range.buffer, .offset = range.offset, .size = range.size};
}

WGPUBindGroupEntry entry_for(WGPUTextureView view) { return {.textureView = view}; }
WGPUBindGroupEntry entry_for(WGPUSampler sampler) { return {.sampler = sampler}; }

}  // namespace

Device::Device(WGPUDevice device, std::uint64_t memory_limit)
    : device_(DeviceHandle::share(device)), queue_(wgpuDeviceGetQueue(device)), memory_limit_(memory_limit) {
  wgpuDeviceGetLimits(device, &limits_);
  const WGPUSamplerDescriptor bilinear{.addressModeU = WGPUAddressMode_ClampToEdge,
                                       .addressModeV = WGPUAddressMode_ClampToEdge,
                                       .addressModeW = WGPUAddressMode_ClampToEdge,
                                       .magFilter = WGPUFilterMode_Linear,
                                       .minFilter = WGPUFilterMode_Linear,
                                       .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                       .lodMaxClamp = 32,
                                       .maxAnisotropy = 1};
  sampler_ = SamplerHandle(wgpuDeviceCreateSampler(device, &bilinear));
}

std::uint64_t Device::max_binding_bytes() const {
  return std::min(limits_.maxStorageBufferBindingSize, limits_.maxBufferSize);
}

void Device::push_scopes() {
  for (const WGPUErrorFilter filter : error_filters) wgpuDevicePushErrorScope(device_, filter);
}

void Device::pop_scopes(const ErrorReport& report) {
  const auto scopes = std::make_shared<ErrorScopes>(ErrorScopes{.report = report, .scopes_open = error_filters.size()});
  for (std::size_t i = 0; i < error_filters.size(); ++i) {
    wgpuDevicePopErrorScope(device_, {.mode = WGPUCallbackMode_AllowProcessEvents,
                                      .callback = on_scope_popped,
                                      .userdata1 = new std::shared_ptr(scopes)});
  }
}

void Device::watch(const std::function<void()>& work, const ErrorReport& report) {
  const std::scoped_lock lock(mutex_);
  const auto in_scopes = [&](const ErrorReport& receiver) {
    push_scopes();
    try {
      work();
    } catch (...) {
      pop_scopes(report);
      throw;
    }
    pop_scopes(receiver);
  };
  if (is_wgpu_native && has_shared_scopes_) {
    // An error may be another thread's, and then it does not come a second time.
    const std::uint64_t earlier_errors = concurrent_errors_;
    in_scopes([this](const std::optional<std::string>& error) { concurrent_errors_ += error ? 1 : 0; });
    if (concurrent_errors_ == earlier_errors) {
      report(std::nullopt);
      return;
    }
  }
  in_scopes(report);
}

bool Device::try_concurrently(const std::function<void()>& work) {
  if constexpr (!is_wgpu_native) return false;
  std::shared_lock working(concurrent_work_);
  std::unique_lock lock(mutex_);
  if (!std::exchange(has_shared_scopes_, true)) push_scopes();
  const std::uint64_t earlier_errors = concurrent_errors_;
  lock.unlock();
  const bool has_run = static_cast<bool>(attempt(work));
  working.unlock();

  // Only popping the scopes shows their errors, and no thread may be working without them.
  const std::scoped_lock none_working(concurrent_work_);
  lock.lock();
  if (std::exchange(has_shared_scopes_, false))
    pop_scopes([this](const std::optional<std::string>& error) { concurrent_errors_ += error ? 1 : 0; });
  return has_run && concurrent_errors_ == earlier_errors;
}

void Device::check(std::string_view what, const std::function<void()>& work) { check_with_token(what, work, nullptr); }

void Device::check_pipeline(std::string_view what, const std::function<void()>& work) {
  if (!try_concurrently(work)) check_with_token(what, work, compiling_);
}

void Device::check_with_token(std::string_view what, const std::function<void()>& work,
                              std::shared_ptr<const void> token) {
  const std::scoped_lock lock(mutex_);
  check_late_errors();
  watch(work, [first = late_error_, what = std::string(what),
               held = std::move(token)](const std::optional<std::string>& error) {
    if (error && !*first) *first = creation_error(what, *error);
  });
  // A synchronous error stops the caller before it uses the object, so it is thrown once and not kept.
  if (const std::optional<std::string> error = std::exchange(*late_error_, std::nullopt)) fail("{}", *error);
}

bool Device::tracks(const void* identity) const {
  const std::scoped_lock lock(mutex_);
  return tracked_.contains(identity);
}

std::uint64_t Device::allocated() const {
  const std::scoped_lock lock(mutex_);
  return allocated_;
}

void Device::check_late_errors() const {
  const std::scoped_lock lock(mutex_);
  if (const std::optional<std::string>& error = *late_error_) fail("{}", *error);
}

void Device::check_memory_limit(std::string_view what, std::uint64_t bytes) const {
  const std::scoped_lock lock(mutex_);
  if (bytes > memory_limit_ - std::min(allocated_, memory_limit_)) {
    fail("{} would need {} of memory, but the limit is {}, of which {} is in use", what, readable_bytes(bytes),
         readable_bytes(memory_limit_), readable_bytes(allocated_));
  }
}

WGPUBindGroup Device::bind(WGPUBindGroupLayout layout, std::span<const Resource> resources) {
  std::vector<std::uintptr_t> key;
  key.reserve((3 * resources.size()) + 1);
  add_to_key(key, layout);
  for (const Resource& resource : resources) std::visit([&](const auto& raw) { add_to_key(key, raw); }, resource);
  const std::scoped_lock lock(mutex_);
  if (const auto known = bind_groups_.find(key); known != bind_groups_.end()) return known->second;

  std::vector<WGPUBindGroupEntry> entries;
  for (const Resource& resource : resources) {
    entries.push_back(std::visit([](auto raw) { return entry_for(raw); }, resource));
    entries.back().binding = static_cast<std::uint32_t>(entries.size() - 1);
  }
  const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
  BindGroupHandle group;
  check("a bind group", [&] { group = BindGroupHandle(wgpuDeviceCreateBindGroup(device_, &descriptor)); });
  return bind_groups_[std::move(key)] = std::move(group);
}

Allocation::Allocation(Device& device, const void* identity, std::uint64_t bytes)
    : entry_(identity, Release{&device, bytes}) {
  const std::scoped_lock lock(device.mutex_);
  device.allocated_ += bytes;
  device.tracked_.insert(identity);
}

void Allocation::Release::operator()(const void* identity) const {
  const std::scoped_lock lock(device->mutex_);
  device->allocated_ -= bytes;
  device->tracked_.erase(device->tracked_.find(identity));
  std::erase_if(device->bind_groups_,
                [&](const auto& group) { return std::ranges::count(group.first, key_of(identity)) > 0; });
}

std::string creation_error(std::string_view what, std::string_view error) {
  return fmt::format("the GPU could not make {}: {}", what, root_cause(error));
}

std::string readable_bytes(std::uint64_t bytes) {
  constexpr double mebibyte = 1 << 20;
  const double mebibytes = static_cast<double>(bytes) / mebibyte;
  return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace mote::gpu
