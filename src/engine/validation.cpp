#include "engine/validation.hpp"

namespace mote {
namespace {

constexpr double max_start_time = 1e9;
constexpr float max_pixel_ratio = 16;
constexpr float min_fraction = 1e-4F;
constexpr std::uint32_t most_events = 1 << 20;

void check_fraction(float fraction, std::string_view name) {
  if (std::isnan(fraction) || fraction < min_fraction || fraction > 1)
    fail("{} must be from {} to 1, not {}", name, min_fraction, fraction);
}

bool has_depth_aspect(WGPUTextureFormat format) {
  constexpr std::array formats{WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth24Plus,
                               WGPUTextureFormat_Depth24PlusStencil8, WGPUTextureFormat_Depth32Float,
                               WGPUTextureFormat_Depth32FloatStencil8};
  return std::ranges::count(formats, format) > 0;
}

void check_viewport(const Viewport& viewport, Size target) {
  if (std::uint64_t{viewport.x} + viewport.size.width <= target.width &&
      std::uint64_t{viewport.y} + viewport.size.height <= target.height)
    return;
  fail("the viewport, of {}x{} at ({}, {}), goes past the target's size of {}x{}", viewport.size.width,
       viewport.size.height, viewport.x, viewport.y, target.width, target.height);
}

void check_not_negative(std::span<const float> numbers, std::string_view name) {
  for (const float number : numbers) {
    if (!std::isfinite(number) || number < 0) fail("{} must be finite and not negative, not {}", name, number);
  }
}

/// The messages start with the member's name.
void check_light(const Light& light) {
  if (light.type > Light::Type::spot) fail("type must be point or spot");
  check_finite(light.position, "position");
  check_not_negative(light.color, "color");
  if (!(light.range > 0)) fail("range must be above 0, not {}", light.range);
  if (light.type != Light::Type::spot) return;
  check_finite(light.direction, "direction");
  if (light.direction == Vec3{}) fail("direction is zero");
  if (std::isnan(light.angle) || light.angle < 0 || light.angle > 180)
    fail("angle must be from 0 to 180 degrees, not {}", light.angle);
  if (std::isnan(light.penumbra) || light.penumbra < 0 || light.penumbra > 1)
    fail("penumbra must be from 0 to 1, not {}", light.penumbra);
}

void check_lights(std::span<const Light> lights) {
  if (lights.size() > max_lights) fail("a view is limited to {} lights, but this has {}", max_lights, lights.size());
  for (std::size_t i = 0; i < lights.size(); ++i) {
    try {
      check_light(lights[i]);
    } catch (const Failure& failure) {
      fail("lights[{}].{}", i, failure.what());
    }
  }
}

void check_lens(const Lens& lens) {
  check_not_negative({&lens.aperture, 1}, "lens.aperture");
  check_not_negative({&lens.shutter, 1}, "lens.shutter");
  if (lens.aperture > 0 && (!std::isfinite(lens.focus) || lens.focus <= 0))
    fail("lens.focus must be above 0 and finite, not {}", lens.focus);
}

}  // namespace

void require(const void* handle, std::string_view name) {
  if (handle == nullptr) fail("the {} is null", name);
}

void check(const EngineDesc& desc) {
  require(desc.device, "device");
  if (!(desc.max_frame_seconds > 0) || std::isinf(desc.max_frame_seconds))
    fail("max_frame_seconds must be above 0 and finite");
  if (desc.max_events == 0 || desc.max_events > most_events) fail("max_events must be from 1 to {}", most_events);
  if (desc.max_warm_up_steps == 0) fail("max_warm_up_steps must be above 0");
}

void check(const InstanceDesc& desc) {
  check_transform(desc.world_from_local);
  if (std::isnan(desc.start_time) || desc.start_time < 0 || desc.start_time > max_start_time)
    fail("start_time must be from 0 to {} seconds", max_start_time);
}

void check(const BurstDesc& desc) {
  check_finite(desc.position.value_or(Vec3{}), "the burst's position");
  check_finite(desc.normal.value_or(Vec3{}), "the burst's normal");
  check_finite(desc.velocity, "the burst's velocity");
  if (desc.normal == Vec3{}) fail("the burst's normal is zero");
}

void check(const Inputs& inputs) {
  if (!all_finite(inputs.viewport) || !all_finite(inputs.pointer.value_or(Vec3{}))) fail("the inputs must be finite");
  check_fraction(inputs.simulated_share, "simulated_share");
}

void check(const TargetFormats& target) {
  if (target.color == WGPUTextureFormat_Undefined) fail("the target's colour format is undefined");
  if (has_depth_aspect(target.color)) fail("target.color is a depth format");
  if (target.depth != WGPUTextureFormat_Undefined && !has_depth_aspect(target.depth))
    fail("target.depth is not a depth format");
  if (target.samples != 1 && target.samples != 4) fail("target.samples must be 1 or 4, not {}", target.samples);
}

void check(const ViewDesc& desc) {
  check_finite(desc.view_from_world, "view_from_world");
  check_finite(desc.clip_from_view, "clip_from_view");
  check(desc.target);
  check_fraction(desc.drawn_share, "drawn_share");
  if (std::isnan(desc.pixel_ratio) || desc.pixel_ratio <= 0 || desc.pixel_ratio > max_pixel_ratio)
    fail("pixel_ratio must be above 0 and at most {}", max_pixel_ratio);
  if (desc.empty_target != nullptr && desc.target.color != WGPUTextureFormat_RGBA16Float)
    fail("an empty_target must be RGBA16Float");
  if (!(desc.white > 0)) fail("white must be above 0");
  for (const Vec3& vector : {desc.light.direction, desc.light.color, desc.light.ambient})
    check_finite(vector, "the light");
  if (desc.viewport) check_viewport(*desc.viewport, desc.size);
  if (!(desc.depth_range[0] <= desc.depth_range[1]))
    fail("depth_range must go from near to far, not from {} to {}", desc.depth_range[0], desc.depth_range[1]);
  check_lights(desc.lights);
  check_not_negative(desc.fog.color, "fog.color");
  check_not_negative({&desc.fog.density, 1}, "fog.density");
  if (const float span = desc.fog.end - desc.fog.start;
      desc.fog.type == Fog::Type::smoothstep && (!std::isfinite(span) || span <= 0))
    fail("fog must end beyond its start, and not go from {} to {}", desc.fog.start, desc.fog.end);
  check_lens(desc.lens);
  if (desc.earlier_view_from_world) check_finite(*desc.earlier_view_from_world, "earlier_view_from_world");
}

}  // namespace mote
