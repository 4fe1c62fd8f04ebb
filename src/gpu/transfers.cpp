#include "gpu/transfers.hpp"

#include <algorithm>

namespace mote::gpu {
namespace {

constexpr std::uint64_t min_staging_bytes = 1 << 16;
constexpr std::uint64_t max_pooled_readback_bytes = 1 << 20;

}  // namespace

Transfers::~Transfers() {
  for (const auto& request : unsubmitted_) request->receiver({});
}

void Transfers::upload(WGPUCommandEncoder encoder, WGPUBuffer destination, std::span<const std::byte> bytes) {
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
  wgpuCommandEncoderCopyBufferToBuffer(encoder, staging->buffer.get(), staging->used, destination, 0, bytes.size());
  staging->used += bytes.size();
}

void Transfers::download(WGPUCommandEncoder encoder, WGPUBuffer source, std::uint64_t offset, std::uint64_t size,
                         Receiver receiver) {
  auto readback = std::ranges::find_if(readback_buffers_,
                                       [&](const ReadbackBuffer& i) { return i.idle() && i.buffer.size() >= size; });
  if (readback == readback_buffers_.end()) {
    readback = readback_buffers_.insert(
        readback, {Buffer(device_, "a read-back", size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst)});
  }
  wgpuCommandEncoderCopyBufferToBuffer(encoder, source, offset, readback->buffer.get(), 0, size);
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
