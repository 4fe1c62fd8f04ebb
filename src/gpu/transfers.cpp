#include "gpu/transfers.hpp"

#include <algorithm>

namespace mote::gpu {
namespace {

constexpr std::uint64_t least_page_bytes = 1 << 16;
constexpr std::uint64_t largest_kept_inbox = 1 << 20;

}  // namespace

Transfers::~Transfers() {
  for (const auto& delivery : unsubmitted_) delivery->receiver({});
}

void Transfers::upload(WGPUCommandEncoder encoder, WGPUBuffer destination, std::span<const std::byte> bytes) {
  auto page = std::ranges::find_if(pages_, [&](const Page& p) { return p.buffer.size() - p.used >= bytes.size(); });
  if (page == pages_.end()) {
    // Room for several, since the number of steps in a frame wavers.
    const std::uint64_t size = std::max<std::uint64_t>(least_page_bytes, 4 * bytes.size());
    page = pages_.insert(page, {Buffer(device_, "uploads", std::min(size, device_.limits().maxBufferSize),
                                       WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)});
  }
  wgpuQueueWriteBuffer(device_.queue(), page->buffer.get(), page->used, bytes.data(), bytes.size());
  wgpuCommandEncoderCopyBufferToBuffer(encoder, page->buffer.get(), page->used, destination, 0, bytes.size());
  page->used += bytes.size();
}

void Transfers::download(WGPUCommandEncoder encoder, WGPUBuffer source, std::uint64_t offset, std::uint64_t size,
                         Receiver receiver) {
  auto inbox = std::ranges::find_if(inboxes_, [&](const Inbox& i) { return i.idle() && i.buffer.size() >= size; });
  if (inbox == inboxes_.end()) {
    inbox = inboxes_.insert(inbox,
                            {Buffer(device_, "a read-back", size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst)});
  }
  wgpuCommandEncoderCopyBufferToBuffer(encoder, source, offset, inbox->buffer.get(), 0, size);
  inbox->delivery =
      std::make_shared<Delivery>(Delivery{BufferHandle::share(inbox->buffer.get()), size, std::move(receiver)});
  unsubmitted_.push_back(inbox->delivery);
}

void Transfers::submitted() {
  for (Page& page : pages_) page.used = 0;
  for (const auto& delivery : std::exchange(unsubmitted_, {})) {
    wgpuBufferMapAsync(delivery->buffer, WGPUMapMode_Read, 0, delivery->size,
                       {.mode = WGPUCallbackMode_AllowProcessEvents,
                        .callback = on_mapped,
                        .userdata1 = new std::shared_ptr(delivery)});
  }
  std::erase_if(inboxes_, [](const Inbox& inbox) { return inbox.buffer.size() > largest_kept_inbox; });
}

void Transfers::on_mapped(WGPUMapAsyncStatus status, WGPUStringView /*message*/, void* userdata, void* /*unused*/) {
  const std::unique_ptr<std::shared_ptr<Delivery>> owner(static_cast<std::shared_ptr<Delivery>*>(userdata));
  Delivery& delivery = **owner;
  const Receiver receiver = std::exchange(delivery.receiver, nullptr);
  if (status != WGPUMapAsyncStatus_Success) {
    receiver({});
    return;
  }
  receiver({static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(delivery.buffer, 0, delivery.size)),
            static_cast<std::size_t>(delivery.size)});
  wgpuBufferUnmap(delivery.buffer);
}

}  // namespace mote::gpu
