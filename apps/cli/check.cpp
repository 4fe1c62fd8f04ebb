#include "cli/commands.hpp"

#include "common/log.hpp"

namespace mote::app {

bool check(const Request& request) {
  const Gpu gpu(request.adapter);
  Engine engine = unwrap(Engine::create(gpu.engine_desc()));
  bool all_good = true;
  for (const std::string& name : request.effects) {
    try {
      const EffectId effect = unwrap(engine.load(EffectFile::open(name).source()));
      if (request.wgsl) {
        for (const Shader& shader : engine.info(effect)->shaders)
          print_stdout("// ==== {:?} ====\n{}\n", shader.name, shader.wgsl);
      } else {
        print_stdout("{}: ok\n", name);
      }
      engine.unload(effect);
    } catch (const Error& error) {
      print_stderr("{}", error.what());
      all_good = false;
    }
  }
  return all_good;
}

}  // namespace mote::app
