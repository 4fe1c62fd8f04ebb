#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "draw/batch.hpp"
#include "engine/instance_table.hpp"
#include "sim/simulation.hpp"

namespace mote {

/// One version of an effect, compiled for the GPU. It holds no particles.
class Build {
public:
  struct CompiledEmitter {
    Simulation simulation;
    std::vector<Material> materials;
    Pool::Demand demand;
    bool capacity_is_given = false;
    std::uint32_t arrays = 0;
    std::vector<Variable> stored;
    Location capacity_where;
    std::optional<std::size_t> parent;
    Inbox::Demand events;
    bool needs_one_chunk = false;
    double step_weight = 1;  ///< What a particle's step costs, in those of a particle with no modules.
  };

  /// Takes from `earlier`, if given, the shaders and textures that have not changed.
  Build(gpu::Device& device, const Effect& effect, const Build* earlier);

  [[nodiscard]] bool is_pending() const { return checks_->awaited > 0; }
  [[nodiscard]] const Diagnostics& problems() const { return checks_->problems; }

  /// Whether this version can carry on with the other's particles.
  [[nodiscard]] bool stores_like(const Build& other) const;

  /// Of one step of this many instances. See sim/work.hpp.
  [[nodiscard]] double step_work(std::uint32_t instances) const;

  EffectInfo info;
  bool shows_trails = false;  ///< It is staged, and its view has trails.
  Rules rules;
  Catalogue modules;
  std::vector<std::size_t> order;  ///< Of the emitters, with parents before their children.
  std::vector<CompiledEmitter> emitters;

private:
  /// WebGPU's verdicts on the shaders, which may come after this object is gone.
  struct Checks {
    int awaited = 0;
    Diagnostics problems;
  };

  /// What a texture was made from: a draw's images, or an emitter's other files.
  struct Source {
    std::vector<Asset> assets;
    std::optional<Size> frames;
    bool raw = false;
    bool is_alpha_moments = false;

    bool operator==(const Source&) const = default;
  };

  struct Cache {
    std::map<std::string, std::shared_ptr<gpu::Shader>> shaders;  ///< By their code.
    std::vector<std::pair<Source, std::shared_ptr<gpu::Texture>>> textures;
  };

  template <class GpuShader>
  std::shared_ptr<GpuShader> shader_for(const std::string& name, Code code);
  std::shared_ptr<gpu::Texture> texture_for(Source source, const std::function<gpu::Texture()>& make);
  Simulation simulation_for(const Effect& effect, const Emitter& emitter, const Program& program);
  Material::Liquid liquid_for(const std::string& name);
  Material material_for(const std::string& name, const Emitter& emitter, const Draw& draw, const Code& look, bool raw);

  gpu::Device* device_;
  std::shared_ptr<Checks> checks_ = std::make_shared<Checks>();
  Cache cache_;
  Cache earlier_;  ///< Only while it is being made.
};

}  // namespace mote
