#include "engine/input_packing.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/failure.hpp"
#include "mote/model.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

using AttributeType = Attribute::Type;

// The largest alignment that any adapter requires of a binding.
constexpr std::uint64_t binding_alignment = 256;

struct AttributeRule {
  const char* name;
  std::uint32_t slot;
  std::vector<std::uint32_t> components;  ///< The default is first.
  std::vector<AttributeType> types{AttributeType::float32};
};

/// An attribute that is there, with its defaults filled in.
struct CheckedAttribute {
  Attribute given;
  std::uint32_t slot = 0;
  const char* name = "";

  [[nodiscard]] std::uint32_t type_bytes() const {
    return std::array{4, 1, 2, 4}.at(static_cast<std::size_t>(given.type));
  }
  [[nodiscard]] std::uint64_t span_bytes(std::uint64_t count) const {
    return ((count - 1) * given.stride) + (std::uint64_t{given.components} * type_bytes());
  }
};

bool is_given(const Attribute& attribute) { return attribute.buffer != nullptr || !attribute.bytes.empty(); }

CheckedAttribute checked(const Attribute& attribute, const AttributeRule& rule, std::uint32_t count) {
  CheckedAttribute result{attribute, rule.slot, rule.name};
  Attribute& given = result.given;
  if (!is_given(given)) fail("{} has neither bytes nor a buffer", rule.name);
  if (given.buffer != nullptr && !given.bytes.empty()) fail("{} has both bytes and a buffer", rule.name);
  if (std::ranges::count(rule.types, given.type) == 0) fail("{} cannot have that type", rule.name);
  if (given.components == 0) given.components = rule.components.front();
  if (std::ranges::count(rule.components, given.components) == 0)
    fail("{} cannot have {} components", rule.name, given.components);
  if (given.stride == 0) given.stride = given.components * result.type_bytes();
  if (given.stride % result.type_bytes() != 0 || given.offset % result.type_bytes() != 0)
    fail("the offset and stride of {} must be multiples of {}", rule.name, result.type_bytes());
  if (given.buffer != nullptr && (wgpuBufferGetUsage(given.buffer) & WGPUBufferUsage_Storage) == 0)
    fail("the buffer of {} needs Storage usage", rule.name);
  // A binding is of whole words.
  const std::uint64_t size = given.buffer != nullptr ? wgpuBufferGetSize(given.buffer) / 4 * 4 : given.bytes.size();
  if (given.offset > size || result.span_bytes(count) > size - given.offset) {
    fail("{} has {} bytes, and {} elements need {} after its offset of {}", rule.name, size, count,
         result.span_bytes(count), given.offset);
  }
  return result;
}

void bind_attribute(gpu::Context& context, InputBatch& batch, const CheckedAttribute& attribute, std::uint32_t count) {
  const Attribute& given = attribute.given;
  const std::uint64_t start = given.offset + (std::uint64_t{batch.first} * given.stride);
  const std::uint64_t lead = given.buffer != nullptr ? start % binding_alignment : 0;
  const std::uint64_t size = divide_up(lead + attribute.span_bytes(count), 4) * 4;
  if (size > context.device.max_binding_bytes()) {
    fail("{} spans {}, and this device binds up to {}", attribute.name, gpu::readable_bytes(size),
         gpu::readable_bytes(context.device.max_binding_bytes()));
  }
  gpu::SourceBuffers::Hold& source = batch.sources.at(attribute.slot);
  if (given.buffer != nullptr) {
    if (start > UINT32_MAX) fail("{} must lie in the first 4 GiB of its buffer", attribute.name);
    source = context.sources.borrow(given.buffer);
    batch.ranges.at(attribute.slot) = {given.buffer, static_cast<std::uint32_t>(start - lead), size};
  } else {
    source = context.sources.copy(given.bytes.subspan(start, attribute.span_bytes(count)));
    batch.ranges.at(attribute.slot) = source->get();
  }
  batch.job.attributes.at(attribute.slot) = {lead, given.stride, static_cast<std::uint32_t>(given.type),
                                             given.components};
}

/// Those of points and meshes alike.
template <class Desc>
std::vector<CheckedAttribute> vertex_attributes(const Desc& desc, std::uint32_t count) {
  using enum AttributeType;
  std::vector all{checked(desc.positions, {"positions", wgsl::POSITIONS, {3, 2}}, count)};
  if (is_given(desc.colors))
    all.push_back(checked(desc.colors, {"colors", wgsl::COLORS, {3, 4}, {float32, uint8, uint16}}, count));
  if (is_given(desc.normals)) all.push_back(checked(desc.normals, {"normals", wgsl::NORMALS, {3}}, count));
  return all;
}

}  // namespace

std::vector<InputBatch> batches_of(gpu::Context& context, const PointsDesc& desc) {
  if (desc.count == 0) return {};
  if (desc.count > max_points) fail("an input is limited to {} points", max_points);
  std::vector<CheckedAttribute> all = vertex_attributes(desc, desc.count);
  if (is_given(desc.velocities))
    all.push_back(checked(desc.velocities, {"velocities", wgsl::VELOCITIES_OR_WEIGHTS, {3, 2}}, desc.count));
  // A batch is one dispatch, and fits one binding.
  std::uint64_t most = 1U << 23U;
  for (const CheckedAttribute& attribute : all) {
    most = std::clamp<std::uint64_t>(
        (context.device.max_binding_bytes() - (2 * binding_alignment)) / attribute.given.stride, 1, most);
  }
  std::vector<InputBatch> batches;
  for (std::uint32_t first = 0; first < desc.count; first += batches.back().job.count) {
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(desc.count - first, most));
    batches.push_back({.job = {.kind = wgsl::PACK_POINTS, .count = count}, .first = first});
    for (const CheckedAttribute& attribute : all) bind_attribute(context, batches.back(), attribute, count);
  }
  return batches;
}

std::vector<InputBatch> batches_of(gpu::Context& context, const MeshDesc& desc) {
  using enum AttributeType;
  if (desc.vertex_count == 0) return {};
  const bool is_indexed = is_given(desc.indices) || desc.index_count > 0;
  const std::uint32_t corners = is_indexed ? desc.index_count : desc.vertex_count;
  if (corners == 0 || corners % 3 != 0)
    fail("{} must be a multiple of 3 above 0, not {}", is_indexed ? "index_count" : "vertex_count", corners);
  if (corners / 3 > max_triangles) fail("a mesh is limited to {} triangles", max_triangles);
  const std::uint32_t count = desc.vertex_count;
  std::vector<CheckedAttribute> all = vertex_attributes(desc, count);
  if (is_given(desc.joint_indices) || is_given(desc.joint_weights)) {
    all.push_back(
        checked(desc.joint_indices, {"joint_indices", wgsl::JOINTS, {4}, {float32, uint8, uint16, uint32}}, count));
    all.push_back(checked(desc.joint_weights,
                          {"joint_weights", wgsl::VELOCITIES_OR_WEIGHTS, {4}, {float32, uint8, uint16}}, count));
  }
  InputBatch batch{.job = {.kind = wgsl::PACK_TRIANGLES, .count = corners / 3, .vertex_count = count}};
  if (is_indexed) {
    bind_attribute(context, batch, checked(desc.indices, {"indices", wgsl::INDICES, {1}, {uint16, uint32}}, corners),
                   corners);
  }
  for (const CheckedAttribute& attribute : all) bind_attribute(context, batch, attribute, count);
  return {batch};
}

std::vector<InputBatch> batches_of(gpu::Context& context, const PoseDesc& desc) {
  if (desc.joint_count == 0) return {};
  if (desc.joint_count > max_joints) fail("a pose is limited to {} joints", max_joints);
  InputBatch batch{.job = {.kind = wgsl::PACK_POSE, .count = desc.joint_count}};
  const CheckedAttribute matrices = checked(desc.matrices, {"matrices", wgsl::POSITIONS, {16}}, desc.joint_count);
  for (std::uint32_t joint = 0; joint < desc.joint_count && !matrices.given.bytes.empty(); ++joint) {
    Mat4 m;
    std::memcpy(m.data(), &matrices.given.bytes[matrices.given.offset + (std::uint64_t{joint} * matrices.given.stride)],
                sizeof m);
    if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) > 1e-4F)
      fail("the matrix of joint {} has a translation in its last row; transpose it", joint);
  }
  bind_attribute(context, batch, matrices, desc.joint_count);
  return {batch};
}

InputBatch batch_of_texels(gpu::Context& context, std::span<const glm::uvec4> texels) {
  InputBatch batch{.job = {.kind = wgsl::PACK_TEXELS, .count = static_cast<std::uint32_t>(texels.size())}};
  bind_attribute(context, batch,
                 checked({.bytes = std::as_bytes(texels)}, {"a directory", wgsl::POSITIONS, {4}}, batch.job.count),
                 batch.job.count);
  return batch;
}

void InputPacker::pack(const InputBatch& batch, const glm::uvec4& addresses) const {
  constexpr std::array names{bind::host_positions, bind::host_colors,
                             bind::host_normals,   bind::host_velocities_or_weights,
                             bind::host_joints,    bind::host_indices};
  gpu::Bindings all = bindings;
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    all.add(names.at(i), batch.has(i) ? batch.ranges.at(i) : context.placeholder.get());
    if (batch.has(i)) context.sources.keep_until_submit(batch.sources.at(i));
  }
  wgsl::PackJob job = batch.job;
  job.has_raw_colors = has_raw_colors ? 1 : 0;
  for (int i = 0; i < 4; ++i) job.addresses[i] = addresses[i] != 0 ? addresses[i] + batch.first : 0;
  const auto run = [&] {
    pass.run(kernel, all.with({{bind::pack_job, context.uniforms.add(job)}}), {divide_up(job.count, 256)});
  };
  run();
  if (job.kind != wgsl::PACK_TRIANGLES) return;
  job.kind = wgsl::PACK_CDF;
  run();
}

}  // namespace mote
