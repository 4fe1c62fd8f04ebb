// Viewports, ranges of depth, and what a prepared view keeps.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct PartialViews : EveryMode {
  PartialViews() { texts["wedge.obj"] = "v 1 0 0\nv 0 1 0\nv 0 0 1\nv -1 -1 -1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1"; }

  static std::string cloud(std::string_view draw) {
    return burst(40, "spawn = [{ type = 'sphere', radius = 1.5 }]", draw);
  }
};

TEST_P(PartialViews, AViewportShowsWhatATargetOfItsSizeWould) {
  play(cloud("size = 0.05") + cloud("type = 'point'") +
       cloud("size = 0.5\nblend = 'alpha'\nopacity = 0.3\nsoftness = 0.5") + cloud("size = 0.2\nblend = 'opaque'") +
       cloud("type = 'mesh'\nfile = 'wedge.obj'\nsize = 0.15") +
       cloud("type = 'mesh'\nfile = 'wedge.obj'\nsize = 0.2\nblend = 'alpha'\nopacity = 0.5") +
       cloud("type = 'liquid'\nsize = 0.3"));
  const Viewport viewport{38, 20, {40, 30}};
  for (const std::uint32_t samples : {1U, 4U}) {
    Canvas own(gpu, {.size = viewport.size, .has_depth = true, .samples = samples});
    own.fill_depth({5, 4, 12, 20}, 0.1F);
    const HdrImage expected = own.draw(*this, own.view(GetParam(), {}));

    Canvas screen(gpu, {.size = {96, 64}, .has_depth = true, .samples = samples});
    screen.fill_depth({viewport.x + 5, viewport.y + 4, 12, 20}, 0.1F);
    ViewDesc view = screen.view(GetParam(), {});
    view.clip_from_view = own.view(GetParam(), {}).clip_from_view;
    view.viewport = viewport;
    const HdrImage whole = screen.draw(*this, view);
    HdrImage part(viewport.size);
    for (std::uint32_t i = 0; i < part.pixels.size(); ++i)
      part.pixels[i] = whole.at(viewport.x + (i % 40), viewport.y + (i / 40));
    EXPECT_GT(expected.total().r, 50);
    EXPECT_GT(psnr(part, expected), 50) << samples;
    EXPECT_NEAR(whole.total().r, part.total().r, 1e-6);
  }
}

TEST_P(PartialViews, RangesOfDepthDivideTheParticlesBetweenThem) {
  play(cloud("size = 0.1") + cloud("type = 'point'") + cloud("type = 'ribbon'\nsize = 0.02") +
       cloud("type = 'mesh'\nfile = 'wedge.obj'\nsize = 0.1\nblend = 'add'"));
  const Canvas canvas(gpu);
  const auto light = [&](const Camera& camera, float nearest, float furthest) {
    ViewDesc view = canvas.view(GetParam(), camera);
    view.depth_range = {nearest, furthest};
    return canvas.draw(*this, view).total().r;
  };
  for (const Camera& camera : {Camera{}, Camera{.type = Camera::Type::orthographic, .eye = {3, 0, 4}}}) {
    const double all = light(camera, 0, 100);
    EXPECT_NEAR(light(camera, 0, 5) + light(camera, 5, 100), all, 0.01 * all);
    EXPECT_NEAR(light(camera, 0, 5), 0.5 * all, 0.25 * all);
    EXPECT_EQ(light(camera, 0, 3.4F), 0);
    EXPECT_EQ(light(camera, 6.6F, 100), 0);
  }
}

TEST_P(PartialViews, APreparedViewKeepsItsParamsAndVisibility) {
  const std::string_view color = "color = 'vec3f(params.red, 1.0, 0.0)'\nblend = 'add'\nsize = 0.2\n";
  play("params.red = 1" + cloud(color) + cloud(fmt::format("{}type = 'mesh'\nfile = 'wedge.obj'", color)));
  const std::array canvases{Canvas(gpu), Canvas(gpu), Canvas(gpu)};
  for (int round = 0; round < 2; ++round) {
    submit([&](WGPUCommandEncoder encoder) {
      std::vector<ViewId> views;
      unwrap(engine.update(encoder, 0.01));
      for (const Canvas& canvas : canvases) {
        set("red", {static_cast<float>(views.size() + 1)});
        unwrap(engine.set_visible(latest, views.size() < 2));
        views.push_back(unwrap(engine.prepare(encoder, canvas.view(GetParam(), {}))));
      }
      for (std::size_t i = 0; i < views.size(); ++i) canvases.at(i).record(encoder, engine, views[i]);
    });
    const dvec3 first = canvases[0].read().total();
    const dvec3 second = canvases[1].read().total();
    EXPECT_NEAR(first.r / first.g, 1, 0.01);
    EXPECT_NEAR(second.r / second.g, 2, 0.02);
    EXPECT_EQ(canvases[2].read().total().g, 0);
  }
}

TEST_P(PartialViews, MisuseNamesTheField) {
  play(cloud("size = 0.1"));
  const Canvas plain(gpu, {.has_depth = true});
  const Canvas multisampled(gpu, {.has_depth = true, .samples = 4});
  const auto is_refused = [&](const Canvas& canvas, std::string_view words, const auto& spoil) {
    ViewDesc view = canvas.view(GetParam());
    spoil(view);
    submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(refused(engine.prepare(encoder, view), words)); });
  };
  is_refused(plain, "depth is not multisampled, but target.samples is 4", [](ViewDesc& v) { v.target.samples = 4; });
  is_refused(multisampled, "depth is multisampled, but target.samples is 1", [](ViewDesc& v) { v.target.samples = 1; });
  is_refused(plain, "target.samples must be 1 or 4", [](ViewDesc& v) { v.target.samples = 2; });
  is_refused(plain, "target.depth is not", [](ViewDesc& v) { v.target.depth = WGPUTextureFormat_R32Float; });
  is_refused(plain, "target.color is a depth", [](ViewDesc& v) { v.target.color = v.target.depth; });
  is_refused(plain, "colour format", [](ViewDesc& v) { v.target.color = WGPUTextureFormat_RGBA8Uint; });
  is_refused(plain, "empty_target must be", [&](ViewDesc& v) { v.empty_target = plain.stage_frame().target; });
  is_refused(plain, "the viewport", [](ViewDesc& v) { v.viewport = {40, 0, {32, 32}}; });
  is_refused(plain, "depth_range", [](ViewDesc& v) { v.depth_range = {2, 1}; });
  EXPECT_GT(plain.draw(*this, plain.view(GetParam(), {})).total().r, 1);
}

INSTANTIATE_TEST_SUITE_P(Mode, PartialViews, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
