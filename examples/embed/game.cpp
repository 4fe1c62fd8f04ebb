// A split-screen shooting range, 100 km from the origin until that is shifted. Shots leave decals and sparks, the
// sparks bounce off the game's colliders, and their events raise dust. Two hundred torches line the level, of which few
// are awake, and one that only the first player sees stands behind a pane of glass. The last frame is saved as
// game.ppm.
#include <cmath>
#include <future>
#include <mote/engine.hpp>
#include <mote/stage.hpp>
#include <sstream>
#include <utility>

#include "boxes.hpp"

namespace {

using mote::Vec3;

constexpr mote::Size size{960, 360};
constexpr mote::TargetFormats formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_Depth32Float};
constexpr float frame_seconds = 1.0F / 60;
constexpr float glass_z = 2;
constexpr std::uint32_t first_player_only = 2;

class Game {
public:
  Game() {
    // A game would go on drawing meanwhile, and load each once its future is ready.
    auto impacts = compile("impacts.toml");
    auto dust = compile("dust.toml");
    auto torch = compile("torch.toml");
    impacts_ = spawn(take(engine_.load(take(impacts.get()))), at(0, 0, 0));
    dust_ = take(engine_.load(take(dust.get())));
    const mote::EffectId torches = take(engine_.load(take(torch.get())));
    for (int n = -100; n < 100; ++n) spawn(torches, at((3 * static_cast<float>(n)) + 1.5F, 2.2F, -1.5F));
    spawn(torches, at(-1.6F, 0.3F, glass_z + 1));
    take(engine_.set_layers(spawn(torches, at(-0.8F, 0.3F, glass_z - 1)), first_player_only));
  }

  void frame(int number) {
    if (number == 20) take(engine_.shift_origin({std::exchange(level_x_, 0), 0, 0}));
    move_colliders(static_cast<float>(number + 1) * frame_seconds);
    if (number % 4 == 0) shoot(static_cast<float>(number));
    wgpuInstanceProcessEvents(instance_);
    for (const mote::Event& landing : engine_.take_events().events)
      take(engine_.spawn(dust_, {.world_from_local = translation(landing.position), .destroy_when_done = true}));
    submit(device_, [&](WGPUCommandEncoder encoder) {
      take(engine_.update(encoder, frame_seconds));
      draw(encoder);
    });
    engine_.submitted();
  }

  void save_frame() const { save(instance_, device_, picture_, "game.ppm"); }

private:
  static mote::Mat4 translation(const Vec3& to) { return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, to[0], to[1], to[2], 1}; }

  /// From the level's coordinates to the world's.
  [[nodiscard]] Vec3 at(float x, float y, float z) const { return {level_x_ + x, y, z}; }

  mote::InstanceId spawn(mote::EffectId effect, const Vec3& position) {
    return take(engine_.spawn(effect, {.world_from_local = translation(position)}));
  }

  std::future<mote::Result<mote::CompiledEffect>> compile(const std::string& name) {
    return std::async(std::launch::async, [this, name, view = view_of(0)] {
      std::ostringstream file;
      file << std::ifstream(EFFECTS + name).rdbuf();
      return engine_.compile({.text = file.view(), .name = name}, {&view, 1});
    });
  }

  void move_colliders(float time) {
    solids_ = {{at(0, -0.5F, 0), {600, 1, 30}, {0.06F, 0.06F, 0.06F, 1}},
               {at(0, 2, -2.5F), {600, 4, 1}, {0.2F, 0.18F, 0.16F, 1}},
               {at(3, 1, -0.5F), {1, 2, 3}, {0.3F, 0.27F, 0.24F, 1}},
               {at(std::sin(time), 0.3F, -1), {1.2F, 0.6F, 0.8F}, {0.25F, 0.14F, 0.06F, 1}}};
    std::vector<mote::Collider> colliders;
    colliders.reserve(solids_.size());
    for (const Box& box : solids_)
      colliders.push_back({.type = mote::Collider::Type::box, .center = box.center, .size = box.size});
    colliders.back().velocity = {std::cos(time), 0, 0};
    take(engine_.set_colliders(colliders));
  }

  /// At the back wall, and at the side of the pillar.
  void shoot(float number) {
    const float along = std::sin(0.07F * number);
    const float height = 1.3F + (0.5F * std::sin(0.31F * number));
    for (const mote::BurstDesc& hit :
         {mote::BurstDesc{.position = at(2 * along, height, -2), .normal = Vec3{0, 0, 1}},
          mote::BurstDesc{.position = at(2.5F, height, along - 0.3F), .normal = Vec3{-1, 0, 0}}}) {
      take(engine_.burst(impacts_, "scorch", 1, hit));
      take(engine_.burst(impacts_, "sparks", 25, hit));
    }
  }

  [[nodiscard]] mote::Camera camera_of(std::uint32_t player) const {
    if (player == 0) return {.eye = at(-1, 1.4F, 6.5F), .target = at(-0.2F, 1.2F, 0)};
    return {.eye = at(-2.6F, 2.2F, 5), .target = at(0.5F, 0.9F, -1)};
  }

  [[nodiscard]] mote::ViewDesc view_of(std::uint32_t player) const {
    const mote::Viewport half{player * size.width / 2, 0, {size.width / 2, size.height}};
    mote::ViewDesc view = mote::view_through(camera_of(player), half.size);
    view.size = size;
    view.viewport = half;
    view.target = formats;
    view.depth = depth_;
    view.layers = player == 0 ? ~0U : ~first_player_only;
    return view;
  }

  void draw(WGPUCommandEncoder encoder) {
    record_pass(encoder, color_, depth_, WGPULoadOp_Clear, [&](WGPURenderPassEncoder pass) {
      for (const std::uint32_t player : {0U, 1U}) {
        for (const Box& box : solids_) boxes_.draw(pass, view_of(player), box);
      }
    });
    const Box glass{at(-1.2F, 0.6F, glass_z), {1.8F, 1.2F, 0.02F}, {0.1F, 0.005F, 0.005F, 0.4F}};
    for (const std::uint32_t player : {0U, 1U}) {
      mote::ViewDesc behind = view_of(player);
      mote::ViewDesc in_front = behind;
      const mote::Mat4& m = behind.view_from_world;
      const float depth = -((m[2] * glass.center[0]) + (m[6] * glass.center[1]) + (m[10] * glass.center[2]) + m[14]);
      behind.depth_range[0] = in_front.depth_range[1] = depth;
      const mote::ViewId back = take(engine_.prepare(encoder, behind));
      const mote::ViewId front = take(engine_.prepare(encoder, in_front));
      record_pass(encoder, color_, depth_, WGPULoadOp_Load, [&](WGPURenderPassEncoder pass) {
        take(engine_.draw(pass, back));
        boxes_.draw(pass, behind, glass);
        take(engine_.draw(pass, front));
      });
    }
  }

  WGPUInstance instance_ = wgpuCreateInstance(nullptr);
  WGPUDevice device_ = request_device(instance_);
  WGPUTexture picture_ = make_attachment(device_, size, formats.color, WGPUTextureUsage_CopySrc);
  WGPUTextureView color_ = wgpuTextureCreateView(picture_, nullptr);
  WGPUTextureView depth_ =
      wgpuTextureCreateView(make_attachment(device_, size, formats.depth, WGPUTextureUsage_TextureBinding), nullptr);
  BoxRenderer boxes_{device_, formats};
  mote::Engine engine_ = take(mote::Engine::create({.device = device_}));

  float level_x_ = 100'000;
  std::vector<Box> solids_;
  mote::InstanceId impacts_{};
  mote::EffectId dust_{};
};

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): only running out of memory or threads throws.
  Game game;
  for (int number = 0; number < 75; ++number) game.frame(number);
  game.save_frame();
}
