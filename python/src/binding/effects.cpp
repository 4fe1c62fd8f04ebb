// Playing effects: step by step, and on a schedule of frames.
#include <algorithm>

#include "binding/bindings.hpp"
#include "binding/device.hpp"
#include "binding/input.hpp"
#include "export/frame_renderer.hpp"

namespace mote::python {
namespace {

using Sides = std::array<std::uint32_t, 2>;

/// An effect, and how to play it.
struct Setup {
  app::EffectFile file;
  app::PlayOptions options;
};

void set_param(Engine& engine, InstanceId instance, const std::string& name, const std::string& text) {
  const Result<> set = app::set_typed_param(engine, app::unwrap(engine.effect_of(instance)), instance, name, text);
  if (!set) app::fail("param '{}': {}", name, set.problems().front().message);
}

void make_setup(Setup* self, const std::optional<std::string>& path, const std::string& text, Sides size,
                std::optional<std::uint32_t> seed, bool transparent, bool has_scenery,
                const std::map<std::string, std::string>& params, const std::map<std::string, Input>& inputs) {
  app::EffectFile file = path ? app::EffectFile::open(*path) : app::EffectFile{.name = "<text>", .text = text};
  file.has_scenery = has_scenery;
  const auto on_spawn = [params, inputs](Engine& engine, InstanceId instance) {
    for (const auto& [name, value] : params) set_param(engine, instance, name, value);
    for (const auto& [name, input] : inputs) set_input(engine, instance, name, input);
  };
  new (self) Setup{std::move(file),
                   {.size = {size[0], size[1]}, .seed = seed, .on_spawn = on_spawn, .transparent = transparent}};
}

template <class T>
std::vector<std::string> names_of(const std::vector<T>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &T::name);
  return names;
}

std::vector<std::string> warnings_of(app::OfflinePlayer& player, const std::vector<EmitterCounts>& counts) {
  std::vector<std::string> warnings = app::drop_warnings(player.info(), counts);
  if (player.draw_stats().dropped_fraction > 0) warnings.emplace_back(app::thinned_warning);
  return warnings;
}

struct Playback {
  Playback(app::Gpu& host, const Setup& setup)
      : gpu(host), size(setup.options.size), player(host, setup.file, setup.options) {}

  Image render() {
    if (!target) target.emplace(gpu, size);
    player.show(time, *target);
    return target->read();
  }

  void seek(double seconds, SeekDesc::History history) {
    player.seek(seconds, history);
    time = seconds;
  }

  app::Gpu& gpu;
  Size size;
  app::OfflinePlayer player;
  std::optional<app::RenderTarget> target;
  double time = 0;  ///< Of the last seek that was completed.
};

void bind_player(nb::module_& module) {
  using Self = OnDevice<Playback>;
  nb::class_<Self>(module, "Player")
      .def("__init__",
           [](Self* self, const std::shared_ptr<Device>& shared, const Setup& setup) {
             new (self) Self(shared, [&](Device& device) { return std::make_unique<Playback>(device.gpu(), setup); });
           })
      .def("info", [](Self& self) { return self.run([](Playback& p) { return p.player.info(); }); })
      .def("time", [](Self& self) { return self.run([](Playback& p) { return p.time; }); })
      .def("seek",
           [](Self& self, double time) { self.run([&](Playback& p) { p.seek(time, SeekDesc::History::all); }); })
      .def("simulate",
           [](Self& self, double time) {
             self.run([&](Playback& p) { p.seek(app::last_step_end(p.player.info(), time), SeekDesc::History::none); });
           })
      .def("render", [](Self& self) { return to_numpy(self.run([](Playback& p) { return p.render(); })); })
      .def("alive",
           [](Self& self) {
             std::vector<std::uint64_t> alive;
             for (const EmitterCounts& counts : self.run([](Playback& p) { return p.player.counts(); }))
               alive.push_back(counts.alive);
             return alive;
           })
      .def("warnings",
           [](Self& self) { return self.run([](Playback& p) { return warnings_of(p.player, p.player.counts()); }); })
      .def("particles",
           [](Self& self, std::size_t emitter) {
             Particles particles = self.run([&](Playback& p) { return p.player.particles(emitter); });
             const std::size_t count = particles.ids.size();
             return nb::make_tuple(particles.columns, to_numpy(std::move(particles.ids), {count}),
                                   to_numpy(std::move(particles.values), {count, particles.columns.size()}));
           })
      .def("set_param",
           [](Self& self, const std::string& name, const std::string& text) {
             self.run([&](Playback& p) { set_param(p.player.engine(), p.player.instance(), name, text); });
           })
      .def("set_input",
           [](Self& self, const std::string& name, const Input& input) {
             self.run([&](Playback& p) { set_input(p.player.engine(), p.player.instance(), name, input); });
           })
      .def(
          "burst",
          [](Self& self, const std::string& emitter, std::uint32_t count, std::optional<Vec3> position,
             std::optional<Vec3> normal, Vec3 velocity) {
            self.run([&](Playback& p) {
              app::unwrap(p.player.engine().burst(p.player.instance(), emitter, count, {position, normal, velocity}));
            });
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg())
      .def("look_at", [](Self& self, Vec3 eye, Vec3 target) {
        self.run([&](Playback& p) {
          p.player.camera().eye = eye;
          p.player.camera().target = target;
        });
      });
}

void bind_frames(nb::module_& module) {
  using Self = OnDevice<app::FrameRenderer>;
  nb::class_<Self>(module, "Frames")
      .def("__init__",
           [](Self* self, const std::shared_ptr<Device>& shared, const Setup& setup, double start, double fps,
              std::uint64_t count, std::uint32_t blur_samples, double shutter, bool loops) {
             const app::FrameSchedule schedule{start, fps, count, blur_samples, shutter, loops};
             new (self) Self(shared, [&](Device& device) {
               return std::make_unique<app::FrameRenderer>(device.gpu(), setup.file, setup.options, schedule,
                                                           app::Frame::Kind::srgb8);
             });
           })
      .def("render",
           [](Self& self, std::uint64_t number, bool is_last) {
             std::vector<Image> ready;
             const auto keep = [&](app::Frame frame) { ready.push_back({frame.size, std::move(frame.bytes)}); };
             self.run([&](app::FrameRenderer& renderer) {
               renderer.render(number, keep);
               if (is_last) renderer.finish(keep);
             });
             nb::list images;
             for (Image& image : ready) images.append(to_numpy(std::move(image)));
             return images;
           })
      .def("info", [](Self& self) { return self.run([](app::FrameRenderer& r) { return r.player().info(); }); })
      .def("warnings", [](Self& self) {
        return self.run([](app::FrameRenderer& r) { return warnings_of(r.player(), r.counts()); });
      });
}

}  // namespace

void bind_effects(nb::module_& module) {
  module.def("shipped_effects", app::shipped_effects);
  nb::class_<Setup>(module, "Setup")
      .def("__init__", make_setup, nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg());
  nb::class_<EffectInfo>(module, "EffectInfo")
      .def_ro("steps_per_second", &EffectInfo::steps_per_second)
      .def_prop_ro("emitters", [](const EffectInfo& info) { return names_of(info.emitters); })
      .def_prop_ro("inputs", [](const EffectInfo& info) { return names_of(info.inputs); });
  bind_player(module);
  bind_frames(module);
}

}  // namespace mote::python
