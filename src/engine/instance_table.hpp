#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gpu/context.hpp"
#include "mote/engine.hpp"
#include "sim/timeline.hpp"

namespace mote {

struct Instance {
  Timeline timeline;
  std::uint32_t seed = 0;
  std::vector<glm::vec4> params;
};

/// The instances of one effect, and the table of them that shaders read. An instance keeps its row for life.
class InstanceTable {
public:
  explicit InstanceTable(std::size_t params);

  /// The row that the next instance will take.
  [[nodiscard]] std::uint32_t vacant_row() const;
  void insert(gpu::Device& device, std::uint32_t row, Instance instance);
  void erase(std::uint32_t row);

  [[nodiscard]] const Instance& at(std::uint32_t row) const { return *rows_.at(row); }
  Instance& edit(std::uint32_t row);

  /// Rows up to the last that is in use.
  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(rows_.size()); }

  /// Lets time pass, and returns the most steps that are due to any instance.
  std::uint64_t advance(double seconds, const Inputs& inputs);

  /// Uploads the table, in which each instance that has a step due takes it.
  void upload_round(gpu::Context& context, WGPUCommandEncoder encoder);

  /// Uploads the table if it has changed since the last round.
  void refresh(gpu::Context& context, WGPUCommandEncoder encoder);

  [[nodiscard]] WGPUBuffer buffer() const { return buffer_.get(); }

private:
  [[nodiscard]] std::size_t offset_of(std::size_t row) const;

  std::size_t row_bytes_;
  std::vector<std::unique_ptr<Instance>> rows_;
  std::size_t listed_rows_ = 0;  ///< How many there were at the latest step.
  wgsl::Inputs inputs_;
  std::vector<std::byte> staged_;
  gpu::Buffer buffer_;
  bool changed_ = false;
};

}  // namespace mote
