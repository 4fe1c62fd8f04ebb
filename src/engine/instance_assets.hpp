#pragma once

#include <map>

#include "engine/effect_version.hpp"
#include "engine/host_input.hpp"

namespace mote {

/// What each of an effect's instances has for itself on the GPU: the host's inputs, and its morphs' pairings. See
/// shaders/shared/assets.wgsl.
class InstanceAssets {
public:
  explicit InstanceAssets(gpu::Context& context)
      : context_(context), heap_(std::make_shared<TexelHeap>(context.device)) {}

  [[nodiscard]] const std::shared_ptr<TexelHeap>& heap() const { return heap_; }

  /// Keeps the inputs that the version has too, and pairs all morphs again.
  void adopt(const EffectVersion& version);
  void remove_instance(std::uint32_t index);

  /// `input` is an index of the version's. On failure these change nothing.
  void set(const EffectVersion& version, std::uint32_t index, std::uint32_t input, const PointsDesc& desc);
  void set(const EffectVersion& version, std::uint32_t index, std::uint32_t input, const MeshDesc& desc);
  void set(const EffectVersion& version, std::uint32_t index, std::uint32_t input, const PoseDesc& desc);

  /// The most that any instance has of an input's points.
  [[nodiscard]] std::uint32_t most_points(const InputInfo& input) const;

  /// Allocates all that the steps of the next update need.
  void reserve(const EffectVersion& version, const InstanceSet& instances);

  /// After the clocks have advanced by `seconds`, and before their steps: copies the inputs that have been set.
  void upload(WGPUCommandEncoder encoder, const EffectVersion& version, const InstanceSet& instances, double seconds);

  /// Completes an emitter's row. If it takes a step, this notes any pairing that it needs first, and returns how many
  /// points replace its particles.
  std::uint32_t edit_row(const EffectVersion& version, std::uint32_t index, std::size_t emitter, wgsl::Instance& row);

  /// Call before an emitter's step, with its bindings.
  void build_pairings(gpu::ComputePass& pass, const gpu::Bindings& bindings, const EffectVersion& version,
                      std::size_t emitter);

private:
  struct EmitterAssets {
    TexelHeap::Range table;
    std::uint32_t samples = 0;
    bool is_paired = false;
    bool has_new_points = false;
  };

  struct Entry {
    std::vector<HostInput> inputs;
    std::vector<EmitterAssets> emitters;
  };

  Entry& entry(std::uint32_t index);
  void note_new_geometry(const EffectVersion& version, std::uint32_t index, std::uint32_t input, bool is_resized);

  gpu::Context& context_;
  std::shared_ptr<TexelHeap> heap_;
  std::vector<InputInfo> inputs_;
  std::size_t emitters_ = 0;
  std::vector<Entry> entries_;  ///< By the instances' indices.
  TexelHeap::Range directories_;
  std::vector<glm::uvec4> uploaded_directories_;
  gpu::Buffer area_sums_;
  gpu::Scratch pairing_scratch_;
  std::multimap<std::size_t, Pairing::Table> due_pairings_;  ///< By their emitters.
};

}  // namespace mote
