#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "scatter/kernels.hpp"

namespace mote::python {

/// Points on the GPU, as planes of 32-bit words: the coordinates, and then any colour. They arrive in batches, which
/// the host writes straight into mapped memory while the GPU copies the one before.
class Cloud {
public:
  struct Chunk {
    gpu::Buffer points;
    gpu::Buffer layout;  ///< A ScatterChunk.
    std::uint32_t count = 0;
  };

  struct Batch {
    float* words = nullptr;  ///< One plane after another. They are valid until `submit_batch`.
    std::size_t planes = 0;
    std::size_t count = 0;
  };

  Cloud(Kernels& kernels, std::uint32_t count, std::uint32_t dimensions, std::uint32_t planes);

  /// For the next points. Some must be missing.
  Batch map_batch();
  void submit_batch();

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

private:
  struct Staging {
    gpu::Buffer buffer;
    std::uint64_t submit = 0;
    std::shared_ptr<bool> is_mapped;  ///< Shared with WebGPU's callback, which may outlive this.
  };

  [[nodiscard]] std::uint32_t batch_count() const;
  Staging& next_staging();
  static void request_mapping(Staging& staging);

  Kernels& kernels_;
  std::uint32_t count_;
  std::uint32_t planes_;
  std::uint32_t uploaded_ = 0;
  std::vector<Chunk> chunks_;
  std::array<Staging, 2> staging_;
};

}  // namespace mote::python
