#include "mote/stage.hpp"

#include <algorithm>
#include <cmath>

#include "engine/impl.hpp"
#include "stage/backdrop.hpp"
#include "stage/bloom.hpp"
#include "stage/presenter.hpp"
#include "stage/trails.hpp"

namespace mote {
namespace {

constexpr double tick_seconds = 1.0 / trail_ticks_per_second;

ViewDesc view_of(const Scene& scene, const StageFrame& frame) {
  const auto reduced = [&](std::uint32_t side) {
    return static_cast<std::uint32_t>(std::ceil(static_cast<float>(side) * frame.quality.resolution));
  };
  // The matrices are the full picture's, which rounding the sides would disturb.
  ViewDesc view = view_through(scene.camera, frame.size, frame.pixel_ratio);
  view.size = {reduced(frame.size.width), reduced(frame.size.height)};
  view.pixel_ratio *= static_cast<float>(view.size.height) / static_cast<float>(frame.size.height);
  view.light = scene.light.value_or(Lighting{});
  // The default shines from above, wherever that is.
  if (!scene.light && scene.camera.type == Camera::Type::pixels) view.light.direction[1] *= -1;
  view.mode = frame.mode;
  view.white = 1 / std::clamp(scene.exposure, 1e-6F, 1.0F);
  view.drawn_share = frame.quality.drawn;
  return view;
}

Trails::Framing framing_of(const Scene& scene, const ViewDesc& view) {
  if (scene.camera.type == Camera::Type::pixels) return {.unit = view.pixel_ratio};
  return {.anchor = 0.5F * glm::vec2(view.size.width, view.size.height), .unit = static_cast<float>(view.size.height)};
}

}  // namespace

struct Stage::Impl {
  explicit Impl(std::shared_ptr<Engine::Impl> shared)
      : engine(std::move(shared)),
        context(engine->context),
        backdrop(context),
        trails(context),
        bloom(context),
        presenter(context) {}

  /// Gives the view the solids' depth, if anything needs it.
  void draw_solids(WGPUCommandEncoder encoder, const Scene& scene, ViewDesc& view, bool has_solid_particles) {
    // Only hard edges need multisampling. All else smooths its own.
    if (has_solid_particles || std::ranges::count(scene.solids, Solid::Type::mesh, &Solid::type) > 0)
      view.target.samples = 4;
    if (has_solid_particles || !scene.solids.empty()) {
      backdrop.refresh(encoder, scene, view);
      view.target.depth = Backdrop::depth_format;
      view.depth = backdrop.depth().view();
    }
    if (engine->any_effect([](const LoadedEffect& effect) { return effect.info().collides_with_depth; }))
      engine->collide_with(encoder, view);
  }

  /// The solids' own is kept for the next frame.
  WGPUTextureView writable_depth(WGPUCommandEncoder encoder, const ViewDesc& view) {
    depth.resize(context.device, {.name = "the picture's depth",
                                  .size = view.size,
                                  .format = Backdrop::depth_format,
                                  .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
                                  .samples = view.target.samples});
    depth.copy_from(encoder, backdrop.depth());
    return depth.view();
  }

  /// False if some were left out, because their pipelines are still compiling.
  bool draw_particles(WGPUCommandEncoder encoder, const Scene& scene, ViewDesc view) {
    const bool has_solid_particles = engine->any_effect(&LoadedEffect::has_solids);
    draw_solids(encoder, scene, view, has_solid_particles);
    const bool multisampled = view.target.samples > 1;
    light.resize(context.device, {.name = "the picture",
                                  .size = view.size,
                                  .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
    if (multisampled) {
      light_samples.resize(context.device, {.name = "the picture's samples",
                                            .size = view.size,
                                            .usage = WGPUTextureUsage_RenderAttachment,
                                            .samples = view.target.samples});
    }
    const PreparedView prepared = engine->prepare(encoder, view, multisampled ? nullptr : &light);
    if (prepared.wrote_layer && prepared.draws.empty()) return true;
    const gpu::RenderPass pass(context, encoder, "draw",
                               {.color = (multisampled ? light_samples : light).view(),
                                .depth = has_solid_particles ? writable_depth(encoder, view) : view.depth,
                                .keeps_color = prepared.wrote_layer,
                                .keeps_depth = true,
                                .resolved = multisampled ? light.view() : nullptr});
    for (const gpu::DrawCall& call : prepared.draws) call.record(pass);
    return std::ranges::none_of(prepared.draws, &gpu::DrawCall::is_compiling);
  }

  /// Takes the warm-up on as far as one submit may, and draws each tick whose trail will still show at its end.
  void draw_warm_up(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view) {
    constexpr double slack = 1e-6;
    constexpr double longest = 30 * trail_ticks_per_second;
    const double first_drawn = scene.trail ? std::min(std::ceil(ticks_to_fade(*scene.trail)), longest) : 0;
    double draw_work = work_of(16, 4.0 * view.size.width * view.size.height);
    for (const auto& [id, effect] : engine->effects) draw_work += 16 * effect.slots();

    for (bool is_stalled = false; !is_stalled && engine->work_left > 0 && engine->shared_warm_up() > 0;) {
      const double left = engine->shared_warm_up() * trail_ticks_per_second;
      double tick = std::min(std::floor(left + slack), first_drawn);
      if (scene.trail && tick > 0 && left < tick + slack) {
        engine->advance(encoder, 0, {.seconds_left = tick * tick_seconds, .is_shown = true});
        is_stalled = !draw_particles(encoder, scene, view);
        engine->renderer.reuse_latest_view();
        engine->work_left -= draw_work;
        if (!is_stalled) {
          trails.add(encoder, light, framing_of(scene, view), *scene.trail, tick_seconds);
          --tick;
        }
      }
      engine->advance(encoder, 0, {.seconds_left = tick * tick_seconds});
    }
  }

  void render(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame) {
    const ViewDesc view = view_of(scene, frame);
    using Handover = Engine::Impl::Handover;
    const bool takes_warm_up = engine->handover != Handover::none && engine->shared_warm_up() > 0;
    if (takes_warm_up) draw_warm_up(encoder, scene, view);
    const bool is_warming = engine->shared_warm_up() > 0;
    engine->handover = takes_warm_up && is_warming ? Handover::taken : Handover::none;

    draw_particles(encoder, scene, view);
    if (!scene.trail) trails.clear();
    const double seconds = takes_warm_up ? tick_seconds : frame.seconds;
    const gpu::Texture& shown =
        scene.trail && !is_warming ? trails.add(encoder, light, framing_of(scene, view), *scene.trail, seconds) : light;
    if (frame.target == nullptr) return;
    presenter.present(encoder, scene, frame,
                      {.light = shown,
                       .backdrop = scene.solids.empty() ? shown : backdrop.color(),
                       .glow = scene.bloom > 0 ? bloom.blur(encoder, shown, view.pixel_ratio) : shown});
  }

  std::shared_ptr<Engine::Impl> engine;
  gpu::Context& context;
  Backdrop backdrop;
  Trails trails;
  Bloom bloom;
  Presenter presenter;
  gpu::Texture light;  ///< The particles, with premultiplied alpha.
  gpu::Texture light_samples;
  gpu::Texture depth;
};

Result<Stage> Stage::create(Engine& engine) {
  return attempt([&] { return Stage(std::make_unique<Impl>(engine.impl_)); });
}

Stage::Stage(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

Result<> Stage::render(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame) {
  return attempt([&] {
    if (encoder == nullptr) fail("the encoder is null");
    if (!std::isfinite(frame.seconds) || frame.seconds < 0) fail("time cannot advance by {} seconds", frame.seconds);
    if (scene.trail && (std::isnan(*scene.trail) || *scene.trail < 0 || *scene.trail > 1))
      fail("a trail must be from 0 to 1, not {}", *scene.trail);
    if (frame.format == WGPUTextureFormat_Undefined) fail("the target's format is undefined");
    if (!std::isfinite(frame.pixel_ratio) || frame.pixel_ratio <= 0) fail("pixel_ratio must be above 0");
    if (const float resolution = frame.quality.resolution;
        std::isnan(resolution) || resolution <= 0 || resolution > 1) {
      fail("a quality's resolution must be above 0 and at most 1, not {}", resolution);
    }
    if (!std::isfinite(frame.share) || frame.share < 0) fail("a share must not be {}", frame.share);
    if (frame.size.width > 0 && frame.size.height > 0) impl_->render(encoder, scene, frame);
  });
}

void Stage::clear_trails() { impl_->trails.clear(); }

}  // namespace mote
