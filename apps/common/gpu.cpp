#include "common/gpu.hpp"

#if __has_include(<webgpu/wgpu.h>)
#include <webgpu/wgpu.h>
#else
#include <wgpu.h>
#endif

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <filesystem>

#include "common/exit_hook.hpp"
#include "platform/environment.hpp"
#include "platform/memory.hpp"
#include "platform/paths.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_submits_in_flight = 4;

std::atomic<WGPUDevice> newest_device;

/// wgpu-native would abort in the next submit or poll, even that of a destructor, so this cannot throw.
void on_device_lost(const WGPUDevice* /*device*/, WGPUDeviceLostReason /*reason*/, WGPUStringView /*message*/,
                    void* /*userdata1*/, void* /*userdata2*/) {
  exit_now(
      "mote: the GPU device was lost. A driver resets the GPU when work takes too long: look for an endless loop in a "
      "module, or try fewer particles or a smaller size. Sleep, a driver update or another program can also cause "
      "it.\n");
}

std::string text_of(WGPUStringView view) { return view.data == nullptr ? "" : std::string(view.data, view.length); }

std::string backend_name(WGPUBackendType backend) {
  if (backend == WGPUBackendType_Vulkan) return "Vulkan";
  if (backend == WGPUBackendType_Metal) return "Metal";
  return backend == WGPUBackendType_D3D12 ? "Direct3D 12" : "other";
}

Adapter describe(WGPUAdapter handle) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(handle, &info);
  Adapter adapter{.handle = {handle, wgpuAdapterRelease},
                  .name = text_of(info.device),
                  .driver = text_of(info.description),
                  .backend = backend_name(info.backendType),
                  .type = info.adapterType,
                  .has_timestamps = wgpuAdapterHasFeature(handle, WGPUFeatureName_TimestampQuery) != 0};
  wgpuAdapterInfoFreeMembers(info);
  wgpuAdapterGetLimits(handle, &adapter.limits);
  // Mesa's Vulkan driver gives the name of the rasteriser beneath it.
  if (adapter.name.starts_with("llvmpipe")) adapter.name = "lavapipe, " + adapter.name;
  return adapter;
}

Adapter take_adapter(const std::string& wanted) {
  std::vector<Adapter> adapters = list_adapters();
  return std::move(adapters[choose_adapter(adapters, wanted)]);
}

/// A software adapter's buffers are the machine's memory, and asking for too much gets the process killed.
std::uint64_t usable_system_memory() { return platform::physical_memory() / 4 * 3; }

/// The Vulkan loader does not look for drivers in the prefix that it is installed in, where a conda package has
/// lavapipe.
void add_bundled_vulkan_drivers() {
  constexpr const char* variable = "VK_ADD_DRIVER_FILES";
  const std::filesystem::path folder = platform::executable_path().parent_path().parent_path() / "share/vulkan/icd.d";
  std::error_code ignored;
  if (std::filesystem::is_directory(folder, ignored) && !folder.string().starts_with("/usr/") &&
      platform::get_env(variable).empty())
    platform::set_env(variable, folder.string());
}

}  // namespace

std::vector<Adapter> list_adapters() {
  add_bundled_vulkan_drivers();
  // OpenGL has poor support for storage buffers in vertex shaders, and probing it prints noise on headless machines.
  // Naming any flag turns off a pass that would check each indirect dispatch, whose counts the engine bounds itself.
  const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Primary,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  const decltype(Adapter::instance) instance(wgpuCreateInstance(&descriptor), wgpuInstanceRelease);
  std::vector<WGPUAdapter> handles(wgpuInstanceEnumerateAdapters(instance.get(), nullptr, nullptr));
  if (!handles.empty()) wgpuInstanceEnumerateAdapters(instance.get(), nullptr, handles.data());

  std::vector<Adapter> adapters;
  std::ranges::transform(handles, std::back_inserter(adapters), describe);
  for (Adapter& adapter : adapters) adapter.instance = instance;
  std::ranges::stable_sort(adapters, {}, [](const Adapter& adapter) {
    return std::tuple(adapter.is_software(), adapter.type != WGPUAdapterType_DiscreteGPU,
                      adapter.type != WGPUAdapterType_IntegratedGPU);
  });
  return adapters;
}

std::size_t choose_adapter(const std::vector<Adapter>& adapters, const std::string& wanted) {
  if (adapters.empty()) fail("no WebGPU adapter was found; install your GPU's Vulkan driver, or Mesa's lavapipe");
  const auto same_letter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  std::vector<std::string> names;
  for (const Adapter& adapter : adapters) {
    const std::string description = fmt::format("{} {} {}", adapter.name, adapter.driver, adapter.backend);
    if (wanted.empty() || !std::ranges::search(description, wanted, same_letter).empty()) return names.size();
    names.push_back(adapter.name);
  }
  fail("--adapter: nothing matches '{}'; there is {}", wanted, fmt::join(names, "; "));
}

Gpu::Gpu(const std::string& wanted_adapter, Limits limits) : adapter_(take_adapter(wanted_adapter)) {
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = adapter_.has_timestamps && limits == Limits::of_adapter ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .requiredLimits = limits == Limits::of_adapter ? &adapter_.limits : nullptr,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device_lost},
      .uncapturedErrorCallbackInfo = {
          .callback = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void* gpu,
                         void*) { static_cast<Gpu*>(gpu)->errors_.push_back(text_of(message)); },
          .userdata1 = this}};
  // wgpu-native calls the callback before it returns.
  const auto on_device = [](WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void* gpu,
                            void*) {
    static_cast<Gpu*>(gpu)->device_.reset(device);
    if (status != WGPURequestDeviceStatus_Success) static_cast<Gpu*>(gpu)->errors_.push_back(text_of(message));
  };
  wgpuAdapterRequestDevice(adapter_.handle.get(), &descriptor,
                           {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = this});
  check_errors();
  queue_.reset(wgpuDeviceGetQueue(device()));
  newest_device = device();
}

Gpu::~Gpu() {
  wgpuDevicePoll(device(), 1, nullptr);
  WGPUDevice own = device();
  newest_device.compare_exchange_strong(own, nullptr);
}

void Gpu::exit_if_lost() {
  // wgpu-native calls the callback only from a call that finds the device lost and can return an invalid object.
  if (WGPUDevice newest = newest_device) wgpuCommandEncoderRelease(wgpuDeviceCreateCommandEncoder(newest, nullptr));
}

EngineDesc Gpu::engine_desc(bool timed) const {
  if (timed && !adapter_.has_timestamps) fail("{} has no timestamp queries, so it cannot be timed", adapter_.name);
  EngineDesc desc{.device = device(),
                  .nanoseconds_per_timestamp = timed ? wgpuQueueGetTimestampPeriod(queue_.get()) : 0};
  if (adapter_.is_software()) desc.memory_limit = usable_system_memory();
  return desc;
}

std::shared_ptr<bool> map_buffer(WGPUBuffer buffer, WGPUMapMode mode, std::size_t bytes) {
  const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* userdata, void*) {
    const std::unique_ptr<std::shared_ptr<bool>> flag(static_cast<std::shared_ptr<bool>*>(userdata));
    **flag = status == WGPUMapAsyncStatus_Success;
  };
  auto is_mapped = std::make_shared<bool>();
  wgpuBufferMapAsync(buffer, mode, 0, bytes,
                     {.mode = WGPUCallbackMode_AllowProcessEvents,
                      .callback = on_mapped,
                      .userdata1 = new std::shared_ptr(is_mapped)});
  return is_mapped;
}

void Gpu::check_errors() {
  if (!errors_.empty()) fail("WebGPU reports: {}", std::exchange(errors_, {}).front());
}

std::uint64_t Gpu::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(device(), nullptr), wgpuCommandEncoderRelease);
  record(encoder.get());
  const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder.get(), nullptr), wgpuCommandBufferRelease);
  // Submitting invalid commands would abort.
  check_errors();
  WGPUCommandBuffer raw = commands.get();
  in_flight_.push_back(wgpuQueueSubmitForIndex(queue_.get(), 1, &raw));
  if (in_flight_.size() > max_submits_in_flight) {
    wgpuDevicePoll(device(), 1, &in_flight_.front());
    in_flight_.pop_front();
  }
  return in_flight_.back();
}

void Gpu::wait_for(std::uint64_t submit) {
  wgpuDevicePoll(device(), 1, &submit);
  check_errors();
}

void Gpu::finish() {
  wgpuDevicePoll(device(), 1, nullptr);
  in_flight_.clear();
  check_errors();
}

}  // namespace mote::app
