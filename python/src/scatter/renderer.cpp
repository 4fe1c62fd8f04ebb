#include "scatter/renderer.hpp"

#include <algorithm>
#include <cstring>

namespace mote::python {
namespace {

/// It bounds a submit's work, since drivers reset a GPU that takes seconds.
constexpr std::size_t chunks_per_submit = 4;

constexpr gpu::PassLabel scatter_pass = gpu::drawing_pass("scatter");

}  // namespace

Renderer::Renderer(Kernels& kernels)
    : kernels_(kernels),
      view_(kernels.context().device, "the view", sizeof(wgsl::ScatterView), gpu::uniform_usage),
      colormap_(kernels.context().device, "the colour map", wgsl::COLORMAP_SIZE * sizeof(Rgba8), gpu::storage_usage),
      histogram_(kernels.context().device, "the histogram", sizeof(wgsl::ScatterHistogram), gpu::storage_usage) {}

void Renderer::resize(const wgsl::ScatterView& view) {
  gpu::Device& device = kernels_.context().device;
  const Size size{view.size.x, view.size.y};
  gpu::check_texture_size(device, size);
  const std::uint64_t plane_bytes = sizeof(std::uint32_t) * size.width * size.height;
  const std::string name = fmt::format("an image of {}x{}", size.width, size.height);
  sums_.reserve(device, name, plane_bytes * (1 + view.channels));
  resolved_.reserve(device, name, plane_bytes * 3);
  carries_.reserve(device, name, std::max<std::uint64_t>(plane_bytes * view.channels, 1));
  nearest_.reserve(device, name, std::max<std::uint64_t>(plane_bytes * view.is_surface, 1));
  if (image_.resize(device, {.name = name,
                             .size = size,
                             .format = WGPUTextureFormat_RGBA8Unorm,
                             .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc})) {
    readback_.emplace(kernels_.host(), size, sizeof(Rgba8));
  }
}

void Renderer::for_each_point(const Cloud& cloud, std::string_view kernel, const gpu::Bindings& bindings) {
  for (std::span chunks(cloud.chunks()); !chunks.empty();) {
    const std::span some = chunks.first(std::min(chunks.size(), chunks_per_submit));
    const gpu::Kernel& compiled = kernels_.get(kernel);
    kernels_.submit([&](WGPUCommandEncoder encoder) {
      gpu::ComputePass pass(kernels_.context(), encoder, scatter_pass);
      for (const Cloud::Chunk& chunk : some) {
        pass.run(compiled, bindings.with({{{"points"}, chunk.points}, {{"chunk"}, chunk.layout}}),
                 {divide_up(chunk.count, wgsl::POINTS_PER_WORKGROUP)});
      }
    });
    chunks = chunks.subspan(some.size());
  }
}

Image Renderer::render(const Cloud& cloud, const wgsl::ScatterView& view, std::span<const std::byte> colormap) {
  resize(view);
  gpu::Context& context = kernels_.context();
  const gpu::Bindings bindings{{{"view"}, view_},         {{"colormap"}, colormap_}, {{"histogram"}, histogram_},
                               {{"nearest"}, nearest_},   {{"sums"}, sums_},         {{"carries"}, carries_},
                               {{"resolved"}, resolved_}, {{"image"}, image_}};
  kernels_.submit([&](WGPUCommandEncoder encoder) {
    context.transfers.upload(encoder, view_.get(), gpu::bytes_of(view));
    context.transfers.upload(encoder, colormap_.get(), colormap);
    for (const gpu::Buffer* buffer : {&histogram_, &nearest_, &sums_, &carries_})
      wgpuCommandEncoderClearBuffer(encoder, buffer->get(), 0, buffer->size());
  });
  if (view.is_surface != 0) for_each_point(cloud, "depth.wgsl", bindings);
  for_each_point(cloud, "accumulate.wgsl", bindings);
  kernels_.submit([&](WGPUCommandEncoder encoder) {
    gpu::ComputePass pass(context, encoder, scatter_pass);
    pass.run(kernels_.get("resolve.wgsl"), bindings, gpu::pixel_workgroups(image_.size()));
    if (view.density == wgsl::DENSITY_EQUALIZE) pass.run(kernels_.get("equalize.wgsl"), bindings, {});
    pass.run(kernels_.get("shade.wgsl"), bindings, gpu::pixel_workgroups(image_.size()));
  });
  if (!readback_) app::fail("there is no memory to read the image back");
  readback_->begin(image_.get());
  return {image_.size(), readback_->take()};
}

std::vector<float> Renderer::profile(const Cloud& cloud, const wgsl::ScatterView& view) {
  gpu::Context& context = kernels_.context();
  std::vector<float> radii(wgsl::PROFILE_SLICES);
  const gpu::Buffer slices(context.device, "the profile", std::span(radii).size_bytes(), gpu::storage_usage);
  wgpuQueueWriteBuffer(context.device.queue(), view_.get(), 0, &view, sizeof(view));
  for_each_point(cloud, "profile.wgsl", {{{"view"}, view_}, {{"radii"}, slices}});
  Pending<std::vector<std::byte>> pending;
  kernels_.submit([&](WGPUCommandEncoder encoder) {
    const gpu::Transfers::Region whole{slices.get(), 0, slices.size()};
    pending = context.transfers.download(encoder, {&whole, 1});
  });
  const std::vector<std::byte> bytes = kernels_.host().await(pending);
  if (bytes.size() != slices.size()) app::fail("{}", gpu::read_back_failed);
  std::memcpy(radii.data(), bytes.data(), bytes.size());
  return radii;
}

}  // namespace mote::python
