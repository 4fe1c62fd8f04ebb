// Prints every shader that mote ships or generates, as a JSON object of WGSL by name. The arguments are effects to
// take besides the shipped ones, and WGSL files to take as they are. Fails if any WGSL file is part of none of those
// shaders.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/code.hpp"
#include "base/shaders.hpp"
#include "bench/scenes.hpp"
#include "common/effect_file.hpp"
#include "common/files.hpp"
#include "common/gpu.hpp"
#include "compile/program.hpp"
#include "compile/record_flags.hpp"
#include "effect/reader.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

using Shaders = std::map<std::string, std::string>;

bool contains(std::string_view text, std::string_view piece) { return text.find(piece) != std::string_view::npos; }

bool has_entry_point(std::string_view wgsl) {
  return contains(wgsl, "@compute") || contains(wgsl, "@vertex") || contains(wgsl, "@fragment");
}

/// Text that a shader holds if this file is part of it.
std::string trace_of(std::string_view path, std::string_view wgsl) {
  if (path.starts_with("modules/")) {
    const std::string name = std::filesystem::path(path).stem().string();
    // A material's hash is part of the names of its modules.
    if (contains(wgsl, "-> Surface")) return "fn " + qualified_name(name + "_material_", name);
    return fmt::format("fn {}(", qualified_name(name, name));
  }
  // The linker changes directives and bindings, so this is what follows the last of them.
  const std::size_t last = std::max(wgsl.rfind("\n#") + 1, wgsl.rfind("@binding(auto)") + 1);
  return std::string(last == 0 && !wgsl.starts_with('#') ? wgsl : wgsl.substr(wgsl.find('\n', last)));
}

bool is_covered(const Shaders& shaders, std::string_view path, std::string_view wgsl) {
  const std::string trace = trace_of(path, wgsl);
  return std::ranges::any_of(shaders, [&](const auto& shader) { return contains(shader.second, trace); });
}

/// An engine makes these only for a view with a lens.
void add_blurred_points(Shaders& shaders, const std::string& name, const Effect& effect) {
  for (const Emitter& emitter : effect.emitters) {
    for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
      if (emitter.draws[i].kind != Draw::Kind::point || emitter.draws[i].blend != Draw::Blend::add) continue;
      RecordFlags flags = record_flags_of(emitter, emitter.draws[i]);
      flags.any |= wgsl::BLURRED;
      Code declarations = compile(effect, emitter).render_attributes[i];
      declarations.append(record_flag_constants(flags));
      shaders[fmt::format("{}: {}/draw{}/blurred_points", name, emitter.name, i)] =
          link_shader(declarations, "render/geometry/blurred_points.wgsl").text();
    }
  }
}

/// From a real engine, so that they are exactly what it compiles.
Shaders generated_shaders(std::vector<std::string> effects) {
  std::ranges::copy(app::shipped_effects(), std::back_inserter(effects));
  std::vector<app::EffectFile> files;
  std::ranges::transform(effects, std::back_inserter(files), app::EffectFile::open);
  for (const bench::Scene& scene : bench::standard_scenes(1000)) {
    if (scene.has_textbook) files.push_back(scene.effect());
  }

  const app::Gpu gpu("");
  Shaders shaders;
  for (const app::EffectFile& file : files) {
    // The renderer's shaders depend on all the effects that an engine has loaded.
    Engine engine = app::unwrap(Engine::create(gpu.engine_desc()));
    EffectSource source = file.source();
    // No shader depends on what a texture shows, so test effects need not have the files.
    source.read_image = [](const std::string&) {
      return Image{.size = {16, 16}, .rgba = std::vector<std::uint8_t>(std::size_t{16} * 16 * 4, 255)};
    };
    const EffectId effect = app::unwrap(engine.load(source));
    for (const Shader& shader : engine.info(effect)->shaders) shaders[file.name + ": " + shader.name] = shader.wgsl;
    add_blurred_points(shaders, file.name, read_effect(source));
  }
  // This one is made only once it is needed.
  shaders["splats"] =
      link_shader(splat_constants({.any = wgsl::SPLATTED - 1, .all = 0}), "render/splat/sprites.wgsl").text();
  return shaders;
}

bool is_imported(std::string_view path) {
  return std::ranges::any_of(shader_files(), [line = fmt::format("#import \"{}\"", path)](const auto& file) {
    return contains(file.second, line);
  });
}

void add_whole_files(Shaders& shaders) {
  const Shaders generated = shaders;
  for (const auto& [path, wgsl] : shader_files()) {
    const std::string source = link_shader(path);
    // One that only imports its entry point is known by what the linker makes of it.
    const bool is_generated =
        has_entry_point(wgsl)
            ? is_covered(generated, path, wgsl)
            : std::ranges::any_of(generated, [&](const auto& shader) { return contains(shader.second, source); });
    if (has_entry_point(source) && !is_imported(path) && !is_generated) shaders[std::string(path)] = source;
  }
  for (const auto& [path, wgsl] : bench::files()) {
    if (!has_entry_point(wgsl)) continue;
    const bool joined = path == "textbook/update.wgsl" || path == "textbook/draw.wgsl";
    shaders[fmt::format("bench/{}", path)] =
        joined ? fmt::format("{}\n{}", bench::files().at("textbook/common.wgsl"), wgsl) : std::string(wgsl);
  }
}

void require_coverage(const Shaders& shaders) {
  for (const auto* files : {&shader_files(), &bench::files()}) {
    for (const auto& [path, wgsl] : *files) {
      if (!path.ends_with(".wgsl") || is_covered(shaders, path, wgsl)) continue;
      app::fail("{} is part of no shader that is checked; use it in tests/reader/samples/everything.toml", path);
    }
  }
}

}  // namespace
}  // namespace mote

int main(int argc, char** argv) {
  try {
    std::vector<std::string> paths(argv + 1, argv + argc);
    const auto wgsl = std::ranges::partition(paths, [](const std::string& path) { return path.ends_with(".toml"); });
    mote::Shaders shaders = mote::generated_shaders({paths.begin(), wgsl.begin()});
    for (const std::string& path : wgsl)
      shaders[path] = mote::app::unwrap(mote::app::read_file(path, mote::max_text_bytes));
    mote::add_whole_files(shaders);
    mote::require_coverage(shaders);
    fmt::print("{}\n", nlohmann::json(shaders).dump());
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
