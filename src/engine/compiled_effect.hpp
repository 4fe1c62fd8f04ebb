#pragma once

#include <vector>

#include "compile/program.hpp"
#include "engine/asset_textures.hpp"
#include "engine/instance_table.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"

namespace mote {

/// What an engine's effects share.
struct SharedResources {
  gpu::Context& context;
  const StepResources& step;
  AssetTextures& asset_textures;
  Renderer& renderer;
};

/// One version of an effect, compiled for the GPU. It holds no particles.
class CompiledEffect {
public:
  struct CompiledEmitter {
    Simulation simulation;
    std::vector<Material> materials;
    Pool::Requirements requirements;
    bool capacity_is_given = false;
    std::uint32_t arrays = 0;
    std::vector<Variable> stored;
    Location capacity_where;
    std::optional<std::size_t> parent;
    EventQueue::Requirements events;
    bool needs_one_chunk = false;
    double step_weight = 1;  ///< A particle's step cost, relative to one with no modules.
  };

  CompiledEffect(const SharedResources& shared, const Effect& effect);

  [[nodiscard]] bool is_pending() const { return shaders_.is_pending(); }
  [[nodiscard]] const Diagnostics& problems() const { return shaders_.problems(); }

  /// Whether the two versions have the same emitters and stored attributes, so that particles survive a hot reload.
  [[nodiscard]] bool has_same_layout(const CompiledEffect& other) const;

  /// The estimated cost of one step of this many instances. See sim/work.hpp.
  [[nodiscard]] double step_work(std::uint32_t instances) const;

  EffectInfo info;
  bool shows_trails = false;  ///< It is staged, and its view has trails.
  InstanceConfig config;
  ModuleCatalogue modules;
  std::vector<std::size_t> order;  ///< Of the emitters, with parents before their children.
  std::vector<CompiledEmitter> emitters;
  std::shared_ptr<const RenderPipelines> pipelines;

private:
  CompiledEmitter compile_emitter(const SharedResources& shared, const Effect& effect, const Emitter& emitter,
                                  const Program& program);

  gpu::ShaderSet shaders_;
};

}  // namespace mote
