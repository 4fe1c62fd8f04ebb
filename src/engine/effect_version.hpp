#pragma once

#include <map>
#include <vector>

#include "compile/program.hpp"
#include "engine/asset_textures.hpp"
#include "engine/instance_set.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"

namespace mote {

/// What an engine's effects share, and any thread may use to compile one.
struct SharedResources {
  gpu::Context& context;
  AssetTextures& asset_textures;
  Renderer& renderer;
};

struct CompileOptions {
  gpu::Threads threads = gpu::Threads::all_cores;
  std::span<const ViewDesc> views;  ///< As in Engine::compile.
  /// Of the emitters of the version that it will replace, by their names, so that their particles survive the reload.
  std::map<std::string, Storage> earlier_storage;
};

using Capacities = std::vector<std::uint32_t>;  ///< One for each emitter.

/// One version of an effect, compiled for the GPU. It holds no particles.
class EffectVersion {
public:
  struct CompiledEmitter {
    Simulation simulation;
    std::vector<Material> materials;
    std::shared_ptr<gpu::Kernel> cull_kernel;
    Capacity capacity;
    std::uint32_t peak_slots = 0;  ///< Of this and every earlier version, whose particles may still live.
    bool capacity_is_given = false;
    std::vector<Variable> stored;
    Location capacity_where;
    std::optional<std::size_t> parent;
    EventQueue::Requirements events;
    bool is_local = false;
    bool needs_one_chunk = false;
    double step_weight = 1;  ///< A particle's step cost, relative to one with no modules.
    // These are as in Emitter.
    bool has_instance_assets = false;
    std::uint32_t input_mask = 0;
    std::optional<std::uint32_t> replacing_input;
    std::uint32_t strand_length = 1;
    std::uint32_t morph_samples = 0;
    std::uint64_t simulation_hash = 0;
    std::uint64_t one_shot_hash = 0;
    bool is_one_shot = false;
  };

  EffectVersion(const SharedResources& shared, const Effect& effect, const CompileOptions& options);

  [[nodiscard]] bool is_pending() const { return shaders_.is_pending(); }
  [[nodiscard]] const Diagnostics& problems() const { return shaders_.problems(); }

  /// Whether the two versions have the same emitters and stored attributes, so that particles survive a hot reload.
  [[nodiscard]] bool can_take_particles_of(const EffectVersion& old) const;
  [[nodiscard]] std::map<std::string, Storage> storage() const;

  /// Sets the version numbers in `info`, as the successor of `old`.
  void number_after(const EffectVersion& old);

  /// What the emitters need so that those that grow with an input hold this many of its points. Empty if they have it.
  [[nodiscard]] std::optional<Capacities> capacities_for(std::uint32_t input, std::uint32_t points) const;
  Capacities exchange_capacities(Capacities capacities);

  /// The estimated cost of one step of this many instances. See sim/work.hpp.
  [[nodiscard]] double step_work(std::uint32_t instances) const;

  EffectInfo info;
  bool shows_trails = false;        ///< It is staged, and its view has trails.
  bool shows_moving_scene = false;  ///< It is staged, and its `[view]` changes even if the host does nothing.
  bool may_finish = false;          ///< Some emitter can run out of births without being stopped.
  InstanceConfig config;
  ModuleCatalogue modules;
  std::vector<std::size_t> order;  ///< Of the emitters, with parents before their children.
  std::vector<CompiledEmitter> emitters;
  std::shared_ptr<const RenderPipelines> pipelines;
  bool raw_colors = false;
  std::uint32_t directory_texels = 0;        ///< Of an instance. It is 0 if they have no assets of their own.
  std::shared_ptr<gpu::Kernel> pack_kernel;  ///< Null likewise.

private:
  CompiledEmitter compile_emitter(const SharedResources& shared, const Effect& effect, const Emitter& emitter,
                                  const Program& program);

  gpu::ShaderSet shaders_;
};

}  // namespace mote
