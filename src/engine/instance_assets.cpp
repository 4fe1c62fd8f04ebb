#include "engine/instance_assets.hpp"

#include <algorithm>

#include "wgsl/bindings.hpp"
#include "wgsl/pairing.hpp"

namespace mote {
namespace {

bool lacks_input(std::span<const HostInput> inputs, std::uint32_t mask) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if ((mask >> i & 1U) != 0 && inputs[i].count() == 0) return true;
  }
  return false;
}

}  // namespace

InstanceAssets::Entry& InstanceAssets::entry(std::uint32_t index) {
  entries_.resize(std::max<std::size_t>(entries_.size(), index + 1));
  entries_[index].inputs.resize(inputs_.size());
  entries_[index].emitters.resize(emitters_);
  return entries_[index];
}

void InstanceAssets::adopt(const EffectVersion& version) {
  for (Entry& own : entries_) {
    std::vector<HostInput> kept(version.info.inputs.size());
    for (std::size_t i = 0; i < own.inputs.size(); ++i) {
      const auto found = std::ranges::find(version.info.inputs, inputs_[i]);
      if (found != version.info.inputs.end()) kept[found - version.info.inputs.begin()] = std::move(own.inputs[i]);
    }
    own.inputs = std::move(kept);
    own.emitters.resize(version.emitters.size());
    for (EmitterAssets& emitter : own.emitters) emitter.is_paired = false;
  }
  inputs_ = version.info.inputs;
  emitters_ = version.emitters.size();
}

void InstanceAssets::remove_instance(std::uint32_t index) { entry(index) = {}; }

void InstanceAssets::note_new_geometry(const EffectVersion& version, std::uint32_t index, std::uint32_t input,
                                       bool is_resized) {
  for (std::size_t i = 0; i < emitters_; ++i) {
    if ((version.emitters[i].input_mask >> input & 1U) == 0) continue;
    EmitterAssets& emitter = entry(index).emitters[i];
    const bool replaces = version.emitters[i].replacing_input == input;
    emitter.has_new_points |= replaces;
    // A target that only moves keeps its pairing, or particles would jump between partners.
    emitter.is_paired &= !replaces && !is_resized;
  }
}

void InstanceAssets::set(const EffectVersion& version, std::uint32_t index, std::uint32_t input,
                         const PointsDesc& desc) {
  HostInput& own = entry(index).inputs[input];
  const std::uint32_t count = own.count();
  own.set_points(*heap_, batches_of(context_, desc));
  note_new_geometry(version, index, input, own.count() != count);
}

void InstanceAssets::set(const EffectVersion& version, std::uint32_t index, std::uint32_t input, const MeshDesc& desc) {
  std::vector<InputBatch> batches = batches_of(context_, desc);
  for (const InputBatch& batch : batches)
    area_sums_.reserve(context_.device, "triangles' areas", divide_up(batch.job.count, 256) * sizeof(float) * 256);
  HostInput& own = entry(index).inputs[input];
  const std::uint32_t count = own.count();
  own.set_mesh(*heap_, std::move(batches));
  note_new_geometry(version, index, input, own.count() != count);
}

void InstanceAssets::set(const EffectVersion& /*version*/, std::uint32_t index, std::uint32_t input,
                         const PoseDesc& desc) {
  entry(index).inputs[input].set_pose(*heap_, batches_of(context_, desc));
}

std::uint32_t InstanceAssets::most_points(const InputInfo& input) const {
  const auto index = static_cast<std::size_t>(std::ranges::find(inputs_, input) - inputs_.begin());
  std::uint32_t most = 0;
  for (const Entry& own : entries_) most = std::max(most, index < own.inputs.size() ? own.inputs[index].count() : 0);
  return most;
}

void InstanceAssets::reserve(const EffectVersion& version, const InstanceSet& instances) {
  const std::uint32_t old_size = directories_.size();
  heap_->reserve(directories_, std::uint64_t{instances.size()} * version.directory_texels);
  if (directories_.size() != old_size) uploaded_directories_.clear();
  area_sums_.reserve(context_.device, "triangles' areas", sizeof(float));
  std::uint32_t most_samples = 0;
  for (std::uint32_t index = 0; index < instances.size(); ++index) {
    if (!instances.all()[index]) continue;
    Entry& own = entry(index);
    for (std::size_t i = 0; i < emitters_; ++i) {
      const EffectVersion::CompiledEmitter& compiled = version.emitters[i];
      EmitterAssets& emitter = own.emitters[i];
      emitter.is_paired &= instances.at(index).timeline.has_begun();
      if (!compiled.simulation.pairing || emitter.is_paired || lacks_input(own.inputs, compiled.input_mask)) continue;
      const std::uint32_t samples = compiled.replacing_input
                                        ? std::min({own.inputs[*compiled.replacing_input].count(),
                                                    compiled.capacity.alive, wgsl::MAX_MORPH_SAMPLES})
                                        : compiled.morph_samples;
      heap_->reserve(emitter.table, compiled.simulation.pairing->table_texels(samples));
      emitter.samples = samples;
      most_samples = std::max(most_samples, samples);
    }
  }
  if (most_samples > 0) {
    Pairing::reserve(context_.device, pairing_scratch_, most_samples);
  } else {
    pairing_scratch_ = {};
  }
}

void InstanceAssets::upload(WGPUCommandEncoder encoder, const EffectVersion& version, const InstanceSet& instances,
                            double seconds) {
  heap_->flush(encoder);
  std::vector<glm::uvec4> directories;
  std::vector<HostInput*> pending;
  for (std::uint32_t index = 0; index < instances.size(); ++index) {
    if (!instances.all()[index]) continue;
    directories.resize(std::size_t{index} * version.directory_texels, glm::uvec4(0));
    for (HostInput& input : entries_[index].inputs) {
      const auto address = static_cast<std::uint32_t>(directories_.address() + directories.size());
      std::ranges::copy(input.directory(address, static_cast<float>(seconds) * instances.at(index).clock_speed),
                        std::back_inserter(directories));
      if (input.has_pending()) pending.push_back(&input);
    }
    for (std::size_t i = 0; i < emitters_; ++i) {
      const EmitterAssets& emitter = entries_[index].emitters[i];
      if (version.emitters[i].simulation.pairing)
        directories.emplace_back(emitter.table.address(), emitter.samples, 0, 0);
    }
  }
  if (pending.empty() && directories == uploaded_directories_) return;
  gpu::ComputePass pass(context_, encoder, gpu::simulation_pass("inputs"));
  const InputPacker packer{context_,
                           pass,
                           *version.pack_kernel,
                           {{bind::stored_assets, heap_->texture()}, {bind::area_sums, area_sums_}},
                           version.raw_colors};
  for (HostInput* input : pending) input->pack(packer);
  if (directories != uploaded_directories_)
    packer.pack(batch_of_texels(context_, directories), {directories_.address(), 0, 0, 0});
  uploaded_directories_ = std::move(directories);
  context_.uniforms.flush();
}

std::uint32_t InstanceAssets::edit_row(const EffectVersion& version, std::uint32_t index, std::size_t emitter,
                                       wgsl::Instance& row) {
  const EffectVersion::CompiledEmitter& compiled = version.emitters[emitter];
  Entry& own = entry(index);
  EmitterAssets& assets = own.emitters[emitter];
  // Without the bit INSTANCE_ADDRESS, which an input's offset has.
  row.directory = (directories_.address() & ~wgsl::INSTANCE_ADDRESS) + (index * version.directory_texels);
  if ((row.flags & wgsl::STEPPING) == 0) return 0;
  if (lacks_input(own.inputs, compiled.input_mask)) {
    row.flags |= wgsl::LACKS_INPUT;
  } else if (compiled.simulation.pairing && !std::exchange(assets.is_paired, true)) {
    due_pairings_.insert({emitter, {index, assets.table.address(), assets.samples}});
  }
  assets.has_new_points |= (row.flags & wgsl::STARTING) != 0;
  if (!compiled.replacing_input || !assets.has_new_points || (row.flags & wgsl::STOPPED) != 0) return 0;
  // They wait for its other inputs.
  assets.has_new_points = (row.flags & wgsl::LACKS_INPUT) != 0;
  row.flags |= wgsl::REPLACING;
  return own.inputs[*compiled.replacing_input].count();
}

void InstanceAssets::build_pairings(gpu::ComputePass& pass, const gpu::Bindings& bindings, const EffectVersion& version,
                                    std::size_t emitter) {
  const std::optional<Pairing>& pairing = version.emitters[emitter].simulation.pairing;
  for (auto [due, end] = due_pairings_.equal_range(emitter); pairing && due != end; ++due) {
    pairing->build(pass, context_.uniforms, pairing_scratch_, bindings.with({{bind::stored_assets, heap_->texture()}}),
                   due->second);
  }
  due_pairings_.erase(emitter);
  context_.uniforms.flush();
}

}  // namespace mote
