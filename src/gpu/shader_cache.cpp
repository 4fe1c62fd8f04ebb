#include "gpu/shader_cache.hpp"

#include <algorithm>

#include "base/shaders.hpp"

namespace mote::gpu {
namespace {

std::string_view stem_of(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.substr(0, path.find('.'));
}

}  // namespace

template <class T>
std::shared_ptr<T> ShaderCache::get(std::string name, Code code) {
  const std::string& wgsl = sources_.emplace_back(mote::Shader{std::move(name), code.text()}).wgsl;
  std::shared_ptr<Shader>& shader = by_wgsl_[wgsl];
  if (previous_ != nullptr && previous_->by_wgsl_.contains(wgsl)) shader = previous_->by_wgsl_.at(wgsl);
  if (!shader) {
    ++validation_->pending;
    // The label is not the emitter's name, which could be mistaken for a position in the compiler's report.
    device_->watch([&] { shader = std::make_shared<T>(*device_, "an effect's shader", wgsl); },
                   [validation = validation_, code = std::move(code)](const std::optional<std::string>& report) {
                     --validation->pending;
                     if (!report) return;
                     const Diagnostic problem = code.explain(*report);
                     if (std::ranges::count(validation->problems, problem) == 0)
                       validation->problems.push_back(problem);
                   });
  }
  return std::static_pointer_cast<T>(shader);
}

ShaderFactory ShaderFactory::nested(std::string_view name) const { return {cache, fmt::format("{}/{}", prefix, name)}; }

std::shared_ptr<Kernel> ShaderFactory::kernel(std::string_view path, const Code& declarations) const {
  return cache.get<Kernel>(nested(stem_of(path)).prefix, link_shader(declarations, path));
}

std::shared_ptr<RasterShader> ShaderFactory::raster(std::string_view path, const Code& declarations) const {
  return cache.get<RasterShader>(nested(stem_of(path)).prefix, link_shader(declarations, path));
}

}  // namespace mote::gpu
