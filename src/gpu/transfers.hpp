// Uploads and readbacks through staging buffers, ordered with the host's submits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gpu/buffer.hpp"
#include "mote/result.hpp"

namespace mote::gpu {

class Transfers {
public:
  /// Gets no bytes if the read failed.
  using Receiver = std::function<void(std::span<const std::byte>)>;

  explicit Transfers(Device& device) : device_(device) {}
  Transfers(const Transfers&) = delete;
  Transfers& operator=(const Transfers&) = delete;
  ~Transfers();

  /// Writes at this point among the encoder's commands. A queue write would land before all of them, so the bytes go to
  /// their own range of a staging buffer, and a copy is recorded.
  void upload(WGPUCommandEncoder encoder, WGPUBuffer destination, std::span<const std::byte> bytes,
              std::uint64_t offset = 0);

  /// Reads at this point among the encoder's commands. `receiver` is called some time after `submitted`, perhaps after
  /// this object is gone.
  void download(WGPUCommandEncoder encoder, WGPUBuffer source, std::uint64_t offset, std::uint64_t size,
                Receiver receiver);

  struct Region {
    WGPUBuffer buffer = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  /// The same for several regions, whose bytes follow each other. It is empty if the read failed.
  Pending<std::vector<std::byte>> download(WGPUCommandEncoder encoder, std::span<const Region> regions);

  void submitted();

private:
  struct StagingBuffer {
    Buffer buffer;
    std::uint64_t used = 0;
  };

  /// Shared with WebGPU's callback while a read is in flight.
  struct Readback {
    BufferHandle buffer;
    std::uint64_t size = 0;
    Receiver receiver;
  };

  struct ReadbackBuffer {
    Buffer buffer;
    std::shared_ptr<Readback> request;

    [[nodiscard]] bool idle() const { return request.use_count() <= 1; }
  };

  void download(WGPUCommandEncoder encoder, std::span<const Region> regions, Receiver receiver);
  static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void* userdata, void* unused);

  Device& device_;
  std::vector<StagingBuffer> staging_buffers_;
  std::vector<ReadbackBuffer> readback_buffers_;
  std::vector<std::shared_ptr<Readback>> unsubmitted_;
};

template <class T>
T read_at(std::span<const std::byte> bytes, std::size_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes.subspan(index * sizeof(T), sizeof(T)).data(), sizeof(T));
  return value;
}

inline const char* const read_back_failed = "the GPU's answer could not be read: the device is lost or out of memory";

}  // namespace mote::gpu
