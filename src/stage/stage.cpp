#include "mote/stage.hpp"

#include "engine/impl.hpp"
#include "stage/backdrop.hpp"
#include "stage/bloom.hpp"
#include "stage/trails.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

wgsl::Grade grade_of(const Scene& scene, WGPUTextureFormat format) {
  const bool encodes = format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
  return {.background = to_glm(scene.background),
          .has_backdrop = scene.solids.empty() ? 0U : 1U,
          .exposure = scene.exposure,
          .bloom = scene.bloom,
          .tonemap = std::array{wgsl::FILMIC, wgsl::CLAMP, wgsl::RAW}.at(static_cast<std::size_t>(scene.tonemap)),
          .target_encodes = encodes ? 1U : 0U};
}

}  // namespace

struct Stage::Impl {
  explicit Impl(std::shared_ptr<Engine::Impl> shared)
      : engine(std::move(shared)),
        context(engine->context),
        backdrop(context),
        trails(context),
        bloom(context),
        presenter(context.device, "stage/present.wgsl"),
        storer(context.device, "stage/store.wgsl"),
        grade(context.device, "the grade", sizeof(wgsl::Grade), gpu::uniform_usage) {}

  void draw_particles(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame) {
    ViewDesc view = view_through(scene.camera, frame.size);
    view.mode = frame.mode;
    light.resize(context.device, {.name = "the picture",
                                  .size = frame.size,
                                  .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
    if (!scene.solids.empty()) {
      backdrop.refresh(encoder, scene, frame.size);
      view.target.depth = Backdrop::depth_format;
      view.depth = backdrop.depth().view();
    }
    const PreparedView prepared = engine->prepare(encoder, view, &light);
    if (prepared.wrote_layer && prepared.draws.empty()) return;
    const gpu::RenderPass pass(
        context, encoder, "draw",
        {.color = light.view(), .depth = view.depth, .keeps_color = prepared.wrote_layer, .keeps_depth = true});
    for (const gpu::DrawCall& call : prepared.draws) call.record(pass);
  }

  void present(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame, const gpu::Texture& shown) {
    // The shader does not read what the scene does not have, but something must be bound.
    const gpu::Texture& glow = scene.bloom > 0 ? bloom.blur(encoder, shown) : shown;
    const gpu::Texture& behind = scene.solids.empty() ? shown : backdrop.color();
    context.transfers.upload(encoder, grade.get(), gpu::bytes_of(grade_of(scene, frame.format)));
    WGPUSampler sampler = context.device.bilinear_sampler();
    if (frame.storage_size) {
      gpu::ComputePass(context, encoder, "present")
          .run(storer, {grade, shown, behind, glow, sampler, targets.borrow(context.device, frame.target)},
               gpu::covering(*frame.storage_size));
    } else {
      const gpu::DrawCall call(presenter, {.color = frame.format}, {grade, shown, behind, glow, sampler});
      call.record(gpu::RenderPass(context, encoder, "present", {.color = frame.target}));
    }
  }

  std::shared_ptr<Engine::Impl> engine;
  gpu::Context& context;
  Backdrop backdrop;
  Trails trails;
  Bloom bloom;
  gpu::RasterShader presenter;
  gpu::Kernel storer;
  gpu::BorrowedViews targets;
  gpu::Buffer grade;
  gpu::Texture light;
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
    if (frame.size.width == 0 || frame.size.height == 0) return;
    if (!scene.trail) clear_trails();
    impl_->draw_particles(encoder, scene, frame);
    const gpu::Texture& shown =
        scene.trail ? impl_->trails.add(encoder, impl_->light, *scene.trail, frame.seconds) : impl_->light;
    if (frame.target != nullptr) impl_->present(encoder, scene, frame, shown);
  });
}

void Stage::clear_trails() { impl_->trails.clear(); }

}  // namespace mote
