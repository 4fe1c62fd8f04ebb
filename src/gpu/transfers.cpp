#include "gpu/transfers.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace mote::gpu {
namespace {

constexpr std::uint64_t min_staging_bytes = 1 << 16;
constexpr std::uint64_t max_pooled_readback_bytes = 1 << 20;

}  // namespace

Transfers::~Transfers() {
  for (const auto& request : unsubmitted_) request->receiver({});
}

void Transfers::upload(WGPUCommandEncoder encoder, WGPUBuffer destination, std::span<const std::byte> bytes,
                       std::uint64_t offset) {
  auto staging = std::ranges::find_if(staging_buffers_,
                                      [&](const StagingBuffer& p) { return p.buffer.size() - p.used >= bytes.size(); });
  if (staging == staging_buffers_.end()) {
    // Room for several uploads, since the number of steps in a frame varies.
    const std::uint64_t size = std::max<std::uint64_t>(min_staging_bytes, 4 * bytes.size());
    staging =
        staging_buffers_.insert(staging, {Buffer(device_, "uploads", std::min(size, device_.limits().maxBufferSize),
                                                 WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)});
  }
  wgpuQueueWriteBuffer(device_.queue(), staging->buffer.get(), staging->used, bytes.data(), bytes.size());
  wgpuCommandEncoderCopyBufferToBuffer(encoder, staging->buffer.get(), staging->used, destination, offset,
                                       bytes.size());
  staging->used += bytes.size();
}

void Transfers::download(WGPUCommandEncoder encoder, WGPUBuffer source, std::uint64_t offset, std::uint64_t size,
                         Receiver receiver) {
  download(encoder, std::array{Region{source, offset, size}}, std::move(receiver));
}

Pending<std::vector<std::byte>> Transfers::download(WGPUCommandEncoder encoder, std::span<const Region> regions) {
  const Pending<std::vector<std::byte>> pending;
  download(encoder, regions,
           [pending](std::span<const std::byte> bytes) { pending.fulfil(std::vector(bytes.begin(), bytes.end())); });
  return pending;
}

void Transfers::download(WGPUCommandEncoder encoder, std::span<const Region> regions, Receiver receiver) {
  std::uint64_t size = 0;
  for (const Region& region : regions) size += region.size;
  auto readback = std::ranges::find_if(readback_buffers_,
                                       [&](const ReadbackBuffer& i) { return i.idle() && i.buffer.size() >= size; });
  if (readback == readback_buffers_.end()) {
    // Rounded up, so that sizes that vary from frame to frame do not fill the pool.
    const std::uint64_t rounded = size <= max_pooled_readback_bytes ? std::bit_ceil(size) : size;
    readback = readback_buffers_.insert(
        readback, {Buffer(device_, "a read-back", rounded, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst)});
  }
  for (std::uint64_t at = 0; const Region& region : regions) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, region.buffer, region.offset, readback->buffer.get(), at,
                                         region.size);
    at += region.size;
  }
  readback->request =
      std::make_shared<Readback>(Readback{BufferHandle::share(readback->buffer.get()), size, std::move(receiver)});
  unsubmitted_.push_back(readback->request);
}

void Transfers::submitted() {
  for (StagingBuffer& staging : staging_buffers_) staging.used = 0;
  for (const auto& request : std::exchange(unsubmitted_, {})) {
    wgpuBufferMapAsync(request->buffer, WGPUMapMode_Read, 0, request->size,
                       {.mode = WGPUCallbackMode_AllowProcessEvents,
                        .callback = on_mapped,
                        .userdata1 = new std::shared_ptr(request)});
  }
  std::erase_if(readback_buffers_,
                [](const ReadbackBuffer& readback) { return readback.buffer.size() > max_pooled_readback_bytes; });
}

void Transfers::on_mapped(WGPUMapAsyncStatus status, WGPUStringView /*message*/, void* userdata, void* /*unused*/) {
  const std::unique_ptr<std::shared_ptr<Readback>> owner(static_cast<std::shared_ptr<Readback>*>(userdata));
  Readback& request = **owner;
  const Receiver receiver = std::exchange(request.receiver, nullptr);
  if (status != WGPUMapAsyncStatus_Success) {
    receiver({});
    return;
  }
  receiver({static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(request.buffer, 0, request.size)),
            static_cast<std::size_t>(request.size)});
  wgpuBufferUnmap(request.buffer);
}

}  // namespace mote::gpu
