#include "render/batch.hpp"

#include "wgsl/bindings.hpp"

namespace mote {

gpu::Bindings Batch::bindings(WGPUBuffer view, WGPUTextureView scene_depth) const {
  return particles.with({{bind::view, view},
                         {bind::scene_depth, scene_depth},
                         {bind::sprite_layers, *material->layers},
                         {bind::sprite_sampler, material->sampler},
                         {bind::alpha_moments, *material->alpha_moments}});
}

}  // namespace mote
