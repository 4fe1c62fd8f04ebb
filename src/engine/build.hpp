#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "draw/batch.hpp"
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
  };

  /// Takes from `earlier`, if given, the shaders and textures that have not changed.
  Build(gpu::Device& device, const Effect& effect, const Build* earlier);

  [[nodiscard]] bool is_pending() const { return checks_->awaited > 0; }
  [[nodiscard]] const Diagnostics& problems() const { return checks_->problems; }

  /// Whether this version can carry on with the other's particles.
  [[nodiscard]] bool stores_like(const Build& other) const;

  EffectInfo info;
  std::uint32_t seed;
  std::vector<CompiledEmitter> emitters;

private:
  /// WebGPU's verdicts on the shaders, which may come after this object is gone.
  struct Checks {
    int awaited = 0;
    Diagnostics problems;
  };

  struct Layers {
    std::vector<std::shared_ptr<const Image>> images;
    bool raw = false;
    std::shared_ptr<gpu::Texture> texture;
  };

  struct Cache {
    std::map<std::string, std::shared_ptr<gpu::Shader>> shaders;  ///< By their code.
    std::vector<Layers> layers;
  };

  template <class GpuShader>
  std::shared_ptr<GpuShader> shader_for(const std::string& name, Code code, const Cache& earlier);
  std::shared_ptr<gpu::Texture> layers_for(const Draw& draw, bool raw, const Cache& earlier);
  Material material_for(const std::string& name, const Draw& draw, const Code& look, bool raw, const Cache& earlier);

  gpu::Device* device_;
  std::shared_ptr<Checks> checks_ = std::make_shared<Checks>();
  Cache cache_;
};

}  // namespace mote
