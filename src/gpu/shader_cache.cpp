#include "gpu/shader_cache.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "base/shaders.hpp"

namespace mote::gpu {
namespace {

std::string_view stem_of(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.substr(0, path.find('.'));
}

/// Calls `work` with each index below `count`, on up to `threads` threads.
void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, threads)) helpers.push_back(std::async(take_work));
  take_work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

void ShaderCache::mark_recent(const std::shared_ptr<Shader>& shader) {
  // Enough for a few effects, so that one that is unloaded and loaded again compiles nothing.
  constexpr std::size_t max_recent = 128;
  std::erase(recent_, shader);
  if (recent_.size() == max_recent) recent_.erase(recent_.begin());
  recent_.push_back(shader);
}

template <class T>
ShaderCache::Entry ShaderCache::find_or_add(const std::string& wgsl) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = by_wgsl_.find(wgsl); known != by_wgsl_.end()) {
    if (std::shared_ptr<Shader> shader = known->second.shader.lock()) {
      mark_recent(shader);
      return {std::move(shader), known->second.validation};
    }
  }
  std::erase_if(by_wgsl_, [](const auto& known) { return known.second.shader.expired(); });
  // The label is not the emitter's name, which could be mistaken for a position in the compiler's report.
  Entry entry{.validation = std::make_shared<Validation>()};
  device_->check("a shader's layout",
                 [&] { entry.shader = std::make_shared<T>(Uncompiled{}, *device_, "an effect's shader", wgsl); });
  by_wgsl_[wgsl] = {entry.shader, entry.validation};
  mark_recent(entry.shader);
  return entry;
}

template <class T>
std::shared_ptr<T> ShaderSet::add(std::string name, Code code) {
  ShaderCache::Entry entry = cache_->find_or_add<T>(code.text());
  return std::static_pointer_cast<T>(
      requests_.emplace_back(Request{std::move(name), std::move(code), std::move(entry)}).entry.shader);
}

std::vector<mote::Shader> ShaderSet::compile(Threads threads, const std::shared_ptr<const void>& token) {
  std::vector<mote::Shader> sources;
  std::vector<const Request*> fresh;
  for (const Request& request : requests_) {
    sources.push_back({request.name, request.code.text()});
    if (!request.entry.validation->is_claimed.exchange(true)) fresh.push_back(&request);
  }
  const auto compile_one = [&](std::size_t index) { fresh[index]->entry.shader->compile(fresh[index]->code.text()); };

  // wgpu-native compiles on the calling thread, and its error scopes take in all threads' errors. So if there is any,
  // it takes a second round to say whose. A browser compiles in parallel by itself.
  bool is_compiled = false;
  if constexpr (is_wgpu_native) {
    // The longest first, so that none is left to run alone at the end.
    std::ranges::stable_sort(fresh, std::greater(), [](const Request* request) { return request->code.text().size(); });
    const std::size_t count = threads == Threads::all_cores ? std::thread::hardware_concurrency() : 1;
    is_compiled =
        fresh.empty() || cache_->device().try_concurrently([&] { parallel_for(fresh.size(), count, compile_one); });
  }
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    const auto report = [validation = fresh[index]->entry.validation, token](std::optional<std::string> error) {
      validation->report = std::move(error);
      validation->is_pending = false;
      if constexpr (is_wgpu_native) validation->is_pending.notify_all();
    };
    if (is_compiled) {
      report(std::nullopt);
    } else {
      cache_->device().watch([&] { compile_one(index); }, report);
    }
  }
  if constexpr (is_wgpu_native) {
    for (const Request& request : requests_) request.entry.validation->is_pending.wait(true);
  }
  return sources;
}

bool ShaderSet::is_pending() const {
  return std::ranges::any_of(requests_,
                             [](const Request& request) { return request.entry.validation->is_pending.load(); });
}

const Diagnostics& ShaderSet::problems() const {
  if (is_pending()) return problems_;
  for (const Request& request : std::exchange(requests_, {})) {
    const std::optional<std::string>& report = request.entry.validation->report;
    if (!report) continue;
    const Diagnostic problem = request.code.explain(*report);
    if (std::ranges::count(problems_, problem) == 0) problems_.push_back(problem);
  }
  return problems_;
}

ShaderFactory ShaderFactory::nested(std::string_view name) const { return {set, fmt::format("{}/{}", prefix, name)}; }

std::shared_ptr<Kernel> ShaderFactory::kernel(std::string_view path, const Code& declarations) const {
  return set.add<Kernel>(nested(stem_of(path)).prefix, link_shader(declarations, path));
}

std::shared_ptr<RasterShader> ShaderFactory::raster(std::string_view path, const Code& declarations) const {
  return set.add<RasterShader>(nested(stem_of(path)).prefix, link_shader(declarations, path));
}

}  // namespace mote::gpu
