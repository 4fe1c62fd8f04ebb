#include "mote/stage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/failure.hpp"
#include "base/math.hpp"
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
  // The matrices are those of full resolution, since rounding the reduced size would change the aspect ratio.
  ViewDesc view = view_through(scene.camera, frame.size, frame.pixel_ratio);
  view.size = {reduced(frame.size.width), reduced(frame.size.height)};
  view.pixel_ratio *= static_cast<float>(view.size.height) / static_cast<float>(frame.size.height);
  view.light = scene.light.value_or(Lighting{});
  // The default light shines from above, and a pixel camera's y points down.
  if (!scene.light && scene.camera.type == Camera::Type::pixels) view.light.direction[1] *= -1;
  view.lights = scene.lights;
  view.fog = scene.fog;
  const Camera& camera = scene.camera;
  view.lens = {camera.focus.value_or(glm::distance(to_glm(camera.eye), to_glm(camera.target))), camera.aperture,
               camera.shutter};
  if (frame.earlier_camera)
    view.earlier_view_from_world = view_through(*frame.earlier_camera, frame.size, frame.pixel_ratio).view_from_world;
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
  explicit Impl(Engine shared)
      : engine(std::move(shared)),
        context(engine.context()),
        backdrop(context),
        trails(context),
        bloom(context),
        presenter(context) {}

  /// Gives the view the solids' depth, if anything needs it.
  void draw_solids(WGPUCommandEncoder encoder, const Scene& scene, ViewDesc& view, FrameNeeds needs) {
    // Only hard edges need MSAA. All else is antialiased analytically.
    if (needs.depth_attachment || std::ranges::count(scene.solids, Solid::Type::mesh, &Solid::type) > 0)
      view.target.samples = 4;
    if (needs.depth_attachment || !scene.solids.empty()) {
      backdrop.refresh(encoder, scene, view);
      view.target.depth = Backdrop::depth_format;
      view.depth = backdrop.depth().view();
    }
    if (needs.collision_depth) value_of(engine.collide_with(encoder, view));
  }

  /// A copy of the solids' depth, since the original is cached for the next frame.
  WGPUTextureView writable_depth(WGPUCommandEncoder encoder, const ViewDesc& view) {
    depth.resize(context.device, {.name = "the depth buffer",
                                  .size = view.size,
                                  .format = Backdrop::depth_format,
                                  .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
                                  .samples = view.target.samples});
    depth.copy_from(encoder, backdrop.depth());
    return depth.view();
  }

  void draw_particles(WGPUCommandEncoder encoder, const Scene& scene, ViewDesc view) {
    const FrameNeeds needs = engine.needs();
    draw_solids(encoder, scene, view, needs);
    const bool multisampled = view.target.samples > 1;
    hdr_color.resize(context.device, {.name = "the HDR image",
                                      .size = view.size,
                                      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
    view.empty_target = hdr_color.view();
    view.writes_depth = false;
    ViewId prepared = value_of(engine.prepare(encoder, view));
    // A change to the hardware must not leave a frame empty while its pipelines compile.
    if (view.mode == DrawMode::raster && engine.is_compiling()) {
      engine.release(prepared);
      view.mode = DrawMode::compute;
      prepared = value_of(engine.prepare(encoder, view));
    }
    const ViewInfo info = value_of(engine.view_info(prepared));
    if (!info.filled_target || info.draw_calls > 0) {
      if (multisampled) {
        msaa_color.resize(context.device, {.name = "the multisampled image",
                                           .size = view.size,
                                           .usage = WGPUTextureUsage_RenderAttachment,
                                           .samples = view.target.samples});
      }
      const gpu::RenderPass pass(context, encoder, gpu::drawing_pass("draw"),
                                 {.color = (multisampled ? msaa_color : hdr_color).view(),
                                  .depth = needs.depth_attachment ? writable_depth(encoder, view) : view.depth,
                                  .keeps_color = info.filled_target,
                                  .keeps_depth = true,
                                  .resolved = multisampled ? hdr_color.view() : nullptr});
      value_of(engine.draw(pass, prepared));
    }
    outputs = engine.outputs(prepared);
    engine.release(prepared);
  }

  /// Advances the warm-up as far as one submit's budget allows, and draws each tick whose trail will still be visible
  /// at its end.
  void draw_warm_up(WGPUCommandEncoder encoder, const Scene& scene, const ViewDesc& view) {
    constexpr double tolerance = 1e-6;
    constexpr double max_ticks = 30 * trail_ticks_per_second;
    const double first_drawn = scene.trail ? std::min(std::ceil(ticks_to_fade(*scene.trail)), max_ticks) : 0;
    // Even with no budget left, this keeps the next update from running the warm-up undrawn.
    value_of(engine.warm_up(encoder, {.seconds_left = std::numeric_limits<double>::infinity()}));
    for (bool is_stalled = false; !is_stalled;) {
      const WarmUpInfo warm_up = engine.warm_up_info();
      if (!warm_up.has_budget || warm_up.seconds_left == 0) return;
      const double ticks_left = warm_up.seconds_left * trail_ticks_per_second;
      double tick = std::min(std::floor(ticks_left + tolerance), first_drawn);
      if (scene.trail && tick > 0 && ticks_left < tick + tolerance) {
        value_of(engine.warm_up(encoder, {.seconds_left = tick * tick_seconds, .is_shown = true}));
        draw_particles(encoder, scene, view);
        is_stalled = engine.is_compiling();
        if (!is_stalled) {
          trails.add(encoder, hdr_color, framing_of(scene, view), *scene.trail, tick_seconds);
          --tick;
        }
      }
      value_of(engine.warm_up(encoder, {.seconds_left = tick * tick_seconds}));
    }
  }

  void render(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame) {
    const ViewDesc view = view_of(scene, frame);
    const WarmUpInfo warm_up = engine.warm_up_info();
    const bool takes_warm_up = warm_up.is_deferred && warm_up.seconds_left > 0;
    if (takes_warm_up) draw_warm_up(encoder, scene, view);
    const bool is_warming = takes_warm_up ? engine.warm_up_info().seconds_left > 0 : warm_up.seconds_left > 0;

    draw_particles(encoder, scene, view);
    if (!scene.trail) trails.clear();
    const double seconds = takes_warm_up ? tick_seconds : frame.seconds;
    const gpu::Texture& with_trails =
        scene.trail && !is_warming ? trails.add(encoder, hdr_color, framing_of(scene, view), *scene.trail, seconds)
                                   : hdr_color;
    if (frame.target == nullptr) return;
    if (!scene.solids.empty()) backdrop.shade(encoder, scene, view, outputs);
    presenter.present(
        encoder, scene, frame,
        {.hdr_color = with_trails,
         .backdrop = scene.solids.empty() ? with_trails : backdrop.color(),
         .bloom = scene.bloom > 0 ? bloom.blur(encoder, with_trails, scene, view.pixel_ratio) : with_trails,
         .refraction = outputs.bindings});
  }

  Engine engine;
  gpu::Context& context;
  Backdrop backdrop;
  Trails trails;
  Bloom bloom;
  Presenter presenter;
  gpu::ViewOutputs outputs;  ///< Of the latest view.
  gpu::Texture hdr_color;    ///< The particles, with premultiplied alpha.
  gpu::Texture msaa_color;
  gpu::Texture depth;
};

Result<Stage> Stage::create(Engine& engine) {
  return attempt([&] { return Stage(std::make_unique<Impl>(engine.share())); });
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
