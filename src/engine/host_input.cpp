#include "engine/host_input.hpp"

#include <algorithm>
#include <bit>

namespace mote {
namespace {

// For each triangle or joint. See shaders/lib/mesh_assets.wgsl.
constexpr std::uint32_t triangle_texels = 7;
constexpr std::uint32_t color_texels = 1;
constexpr std::uint32_t skin_texels = 3;
constexpr std::uint32_t joint_texels = 3;

}  // namespace

void HostInput::Frames::set(TexelHeap& heap, std::vector<InputBatch> batches, std::uint32_t element_texels) {
  const std::uint32_t given = batches.empty() ? 0 : batches.back().first + batches.back().job.count;
  heap.reserve(range, std::uint64_t{given} * element_texels);
  has_previous = given == count && (pending.empty() || has_previous);
  if (pending.empty()) latest ^= 1U;
  count = given;
  pending = std::move(batches);
}

glm::uvec2 HostInput::Frames::addresses(std::uint32_t copy_texels, bool may_move) const {
  const std::uint32_t earlier = may_move && has_previous && !pending.empty() ? latest ^ 1U : latest;
  return range.address() + (glm::uvec2(earlier, latest) * count * copy_texels);
}

void HostInput::set_points(TexelHeap& heap, std::vector<InputBatch> batches) {
  const InputBatch first = batches.empty() ? InputBatch() : batches.front();
  const bool has_float_colors = first.has(wgsl::COLORS) && first.job.attributes[wgsl::COLORS].z != wgsl::UINT8;
  const std::array arrays{first.has(wgsl::NORMALS), first.has(wgsl::VELOCITIES_OR_WEIGHTS), has_float_colors};
  geometry_.set(heap, std::move(batches), 1 + static_cast<std::uint32_t>(std::ranges::count(arrays, true)));
  has_colors_ = first.has(wgsl::COLORS);
  has_arrays_ = arrays;
}

void HostInput::set_mesh(TexelHeap& heap, std::vector<InputBatch> batches) {
  const InputBatch first = batches.empty() ? InputBatch() : batches.front();
  geometry_.set(heap, std::move(batches), (2 * triangle_texels) + color_texels + skin_texels);
  is_mesh_ = true;
  has_arrays_ = {first.has(wgsl::COLORS), first.has(wgsl::JOINTS), false};
}

void HostInput::set_pose(TexelHeap& heap, std::vector<InputBatch> batches) {
  pose_.set(heap, std::move(batches), 2 * joint_texels);
}

glm::uvec4 HostInput::addresses() const {
  glm::uvec4 all(is_mesh_ ? geometry_.addresses(triangle_texels, false).y : geometry_.range.address(), 0, 0, 0);
  std::uint32_t next = geometry_.range.address() + (count() * (is_mesh_ ? 2 * triangle_texels : 1));
  for (int i = 0; i < 3; ++i) {
    if (has_arrays_.at(i)) all[i + 1] = std::exchange(next, next + count());
  }
  return all;
}

std::array<glm::uvec4, wgsl::INPUT_TEXELS> HostInput::directory(std::uint32_t address, float seconds) const {
  const glm::uvec4 arrays = addresses();
  if (!is_mesh_) {
    return {glm::uvec4(arrays.x, count(), address + 1, 0),
            glm::uvec4(arrays.y, arrays.z, arrays.w, has_colors_ ? 1 : 0), glm::uvec4(0)};
  }
  const glm::uvec2 frames = geometry_.addresses(triangle_texels, seconds > 0);
  const glm::uvec2 poses = pose_.addresses(joint_texels, seconds > 0);
  const bool moves = frames.x != frames.y || poses.x != poses.y;
  return {glm::uvec4(arrays.x, count(), arrays.y, address + 1), glm::uvec4(arrays.z, frames.x + count(), poses),
          glm::uvec4(arrays.z != 0 ? pose_.count : 0, 0, std::bit_cast<std::uint32_t>(moves ? seconds : 1.0F), 0)};
}

void HostInput::pack(const InputPacker& packer) {
  for (const InputBatch& batch : std::exchange(geometry_.pending, {})) packer.pack(batch, addresses());
  for (const InputBatch& batch : std::exchange(pose_.pending, {}))
    packer.pack(batch, {pose_.addresses(joint_texels, false).y, 0, 0, 0});
}

}  // namespace mote
