// A host with a device, a scene and passes of its own. A torch circles a pillar, throws a burst of sparks at the floor,
// and the last frame is saved as embed.ppm.
#include <cmath>
#include <mote/engine.hpp>

#include "host.hpp"

namespace {

constexpr mote::Size size{640, 360};
constexpr mote::TargetFormats formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_Depth32Float};

// The camera stands at (0, 1.5, 6). The scene's shader uses the same numbers.
constexpr mote::Mat4 view_from_world{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.5F, -6, 1};
constexpr mote::Mat4 clip_from_view{1.125F, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0};

constexpr std::string_view scene_wgsl = R"(
  struct Corner { @builtin(position) clip: vec4f, @location(0) shade: f32 }
  @vertex fn vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) is_pillar: u32) -> Corner {
    let at = vec2f(f32(i % 2), f32(i / 2));
    let world = select(vec3f(16 * at.x - 8, 0, 4 - 12 * at.y), vec3f(0.8 * at.x - 0.4, 3 * at.y, 0), is_pillar == 1);
    let view = world - vec3f(0, 1.5, 6);
    return Corner(vec4f(1.125 * view.x, 2 * view.y, -view.z - 0.1, -view.z), 0.04 - 0.03 * at.y + 0.04 * f32(is_pillar));
  }
  @fragment fn fragment(corner: Corner) -> @location(0) vec4f { return vec4f(vec3f(corner.shade), 1); })";

constexpr std::string_view torch_toml = R"(
  [[emitter]]
  rate = 4000
  spawn = [{ type = "sphere", radius = 0.08 }, { type = "radial_velocity", speed = 0.1 }]
  draw = { size = 0.05, color = { curve = [[0, "#60c0ff"], [1, "#000020"]] } }

  [[emitter]]
  name = "sparks"
  capacity = 2000
  spawn = [{ type = "radial_velocity", speed = { min = 1, max = 4 } }]
  update = [{ type = "gravity" }, { type = "collide_depth", bounce = 0.5 }]
  draw = { size = 0.015, stretch = 0.03, color = [2, 0.8, 0.2] })";

WGPURenderPipeline make_scene(WGPUDevice device) {
  // NOLINTNEXTLINE(misc-const-correctness): later versions of webgpu.h chain through pointers that are not const.
  WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = text(scene_wgsl)};
  const WGPUShaderModuleDescriptor module{.nextInChain = &source.chain};
  WGPUShaderModule shader = wgpuDeviceCreateShaderModule(device, &module);
  const WGPUColorTargetState color{.format = formats.color, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{
      .module = shader, .entryPoint = text("fragment"), .targetCount = 1, .targets = &color};
  const WGPUDepthStencilState depth{
      .format = formats.depth, .depthWriteEnabled = WGPUOptionalBool_True, .depthCompare = WGPUCompareFunction_Less};
  const WGPURenderPipelineDescriptor pipeline{.vertex = {.module = shader, .entryPoint = text("vertex")},
                                              .primitive = {.topology = WGPUPrimitiveTopology_TriangleStrip},
                                              .depthStencil = &depth,
                                              .multisample = {.count = 1, .mask = ~0U},
                                              .fragment = &fragment};
  return wgpuDeviceCreateRenderPipeline(device, &pipeline);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): only running out of memory throws.
  WGPUInstance instance = wgpuCreateInstance(nullptr);
  WGPUDevice device = request_device(instance);
  WGPUTexture picture = make_attachment(device, size, formats.color, WGPUTextureUsage_CopySrc);
  WGPUTextureView color = wgpuTextureCreateView(picture, nullptr);
  WGPUTextureView depth =
      wgpuTextureCreateView(make_attachment(device, size, formats.depth, WGPUTextureUsage_TextureBinding), nullptr);
  WGPURenderPipeline scene = make_scene(device);

  mote::Engine engine = take(mote::Engine::create({.device = device}));
  const mote::InstanceId torch = take(engine.spawn(take(engine.load({.text = torch_toml, .name = "torch"}))));
  const mote::ViewDesc camera{.view_from_world = view_from_world,
                              .clip_from_view = clip_from_view,
                              .size = size,
                              .target = formats,
                              .depth = depth};

  for (int frame = 0; frame < 90; ++frame) {
    mote::Mat4 place = mote::identity;
    place[12] = 2 * std::cos(0.08F * static_cast<float>(frame));
    place[13] = 1;
    place[14] = 2 * std::sin(0.08F * static_cast<float>(frame));
    take(engine.move(torch, place));
    if (frame == 55) take(engine.burst(torch, "sparks", 1000));

    submit(device, [&](WGPUCommandEncoder encoder) {
      record_pass(encoder, color, depth, WGPULoadOp_Clear, [&](WGPURenderPassEncoder pass) {
        wgpuRenderPassEncoderSetPipeline(pass, scene);
        wgpuRenderPassEncoderDraw(pass, 4, 2, 0, 0);
      });
      take(engine.collide_with(encoder, camera));
      take(engine.update(encoder, 1.0 / 60));
      const mote::ViewId view = take(engine.prepare(encoder, camera));
      record_pass(encoder, color, depth, WGPULoadOp_Load,
                  [&](WGPURenderPassEncoder pass) { take(engine.draw(pass, view)); });
    });
    engine.submitted();
  }
  save(instance, device, picture, "embed.ppm");
}
