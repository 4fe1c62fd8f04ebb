#pragma once

#include "gpu/radix_sort.hpp"

namespace mote {

/// Builds the tables that pair the samples of an emitter's morphs. See shaders/shared/pairing.wgsl.
class Pairing {
public:
  /// `step` has the declarations of the emitter's step.
  Pairing(const gpu::ShaderFactory& shaders, const Code& step, std::uint32_t morphs);

  [[nodiscard]] std::uint32_t table_texels(std::uint32_t samples) const;

  /// Pairings that run one after another can share one `scratch`.
  static void reserve(gpu::Device& device, gpu::Scratch& scratch, std::uint32_t samples);

  struct Table {
    std::uint32_t instance = 0;
    std::uint32_t address = 0;
    std::uint32_t samples = 0;
  };

  /// `bindings` are those of the emitter's step, and `stored_assets`.
  void build(gpu::ComputePass& pass, gpu::Uniforms& uniforms, const gpu::Scratch& scratch,
             const gpu::Bindings& bindings, const Table& table) const;

private:
  std::uint32_t morphs_;
  std::shared_ptr<gpu::Kernel> sample_;
  std::shared_ptr<gpu::Kernel> pair_;
  gpu::RadixSort sort_;
};

}  // namespace mote
