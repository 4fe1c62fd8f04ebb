#pragma once

#include "support/canvas.hpp"

namespace mote::test {

/// Shows the engine through a Stage. The scene starts out in pixels and raw, so that numbers arrive as written.
struct StageTest : GpuTest {
  /// Advances by `seconds`, and renders.
  void render(const StageFrame& stage_frame) {
    submit([&](WGPUCommandEncoder encoder) {
      unwrap(engine.update(encoder, stage_frame.seconds));
      unwrap(stage.render(encoder, scene, stage_frame));
    });
  }

  HdrImage show(double seconds = 0, const CanvasDesc& desc = {}) {
    const Canvas canvas(gpu, desc);
    render(canvas.stage_frame(seconds));
    return canvas.read();
  }

  Scene scene{.camera = pixel_camera, .tonemap = Tonemap::raw};
  Stage stage = unwrap(Stage::create(engine));
};

}  // namespace mote::test
