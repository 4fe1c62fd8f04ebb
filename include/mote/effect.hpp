// What goes into Engine::load, and what a host can learn about the result.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mote/model.hpp"
#include "mote/result.hpp"
#include "mote/scene.hpp"
#include "mote/schema.hpp"

namespace mote {

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20U;    ///< Of an effect file or a module.
inline constexpr std::size_t max_asset_bytes = std::size_t{64} << 20U;  ///< Of a mesh or a vector field, as text.

struct EffectSource {
  std::string_view text;

  /// Shown in diagnostics. The files that the effect names are relative to its folder.
  std::string name = "effect";

  /// The host's files, as text for modules, meshes and vector fields, or as images. Called only during `load` or
  /// `compile`.
  std::function<Result<std::string>(const std::string& path)> read_text;
  std::function<Result<Image>(const std::string& path)> read_image;

  /// Whether it will be shown as its own `[view]` says. Under `tonemap = "raw"`, hex colours and textures are then
  /// taken as written; otherwise they are always decoded from sRGB.
  bool staged = false;
  /// Whether a staged effect has its scenery: the solids, and the emitters with `scenery = true`. No other has any of
  /// those emitters.
  bool has_scenery = true;

  /// Meshes and point clouds, in any formats that the host reads. Without it they are OBJs, from `read_text`.
  std::function<Result<Model>(const std::string& path, ModelUse use)> read_model;
  /// For the `text` module. `font` is a file's path, or empty for the host's default.
  std::function<Result<TextImage>(const std::string& text, const std::string& font)> render_text;
};

struct ParamInfo {
  std::string name;
  std::vector<float> value;  ///< The default, at time 0: 1, 3 or 4 numbers.
  float min = -std::numeric_limits<float>::infinity();
  float max = std::numeric_limits<float>::infinity();
  bool is_animated = false;    ///< The default is a curve or an expression, which it follows until a host sets it.
  bool is_simulated = false;   ///< More than the appearance depends on it.
  bool needs_restart = false;  ///< Births that do not recur read it, so a new value shows only after a restart.
};

struct EmitterInfo {
  std::string name;
  std::uint32_t capacity = 0;     ///< The most that may be alive in one instance.
  std::uint32_t state_bytes = 0;  ///< What a step reads, and then writes, for one particle.

  std::optional<std::size_t> parent;  ///< A sub-emitter's.
  bool interacts = false;             ///< Its particles act on each other, as in cloth, flocks and fluids.
  double min_lifetime = 0;            ///< None dies younger. It is 0 wherever the file's constants do not show more.
};

/// Points or a mesh that the host gives each instance. See Engine::set_points.
struct InputInfo {
  std::string name;
  ModelUse kind = ModelUse::points;

  bool operator==(const InputInfo&) const = default;
};

struct Shader {
  std::string name;
  std::string wgsl;
};

struct EffectInfo {
  std::uint32_t seed = 0;
  std::uint32_t steps_per_second = 0;
  std::vector<ParamInfo> params;
  std::vector<EmitterInfo> emitters;
  Scene scene;                       ///< At the start. See Engine::scene.
  bool collides_with_depth = false;  ///< It wants Engine::collide_with.
  bool has_crowds = false;           ///< Some particles interact: their steps are costly, and are never thinned.
  bool refracts = false;             ///< It has distortion or a liquid, and so wants ViewDesc::color.
  std::vector<Shader> shaders;       ///< Those generated for this effect.

  /// How many steps of one instance a submit can take with no risk of a driver's time-out (TDR). A seek should take no
  /// more.
  std::uint32_t steps_per_submit = 1;

  bool is_staged = false;     ///< As in its source.
  std::uint32_t version = 0;  ///< Counts the reloads that have taken effect.

  bool is_scene_animated = false;  ///< It depends on the time or the params.
  bool is_trail_animated = false;  ///< See `trail_seconds`.

  std::vector<InputInfo> inputs;
  std::array<double, 3> survey_origin{};  ///< What was subtracted from its point clouds that are in survey coordinates.

  /// With their sub-emitters. They are not among `emitters`, and a burst on one does nothing.
  std::vector<std::string> disabled_emitters;

  /// The latest versions that changed more than the appearance, and that changed births which have no successors to
  /// show it, such as a single burst's.
  std::uint32_t simulation_version = 0;
  std::uint32_t one_shot_version = 0;
};

/// The problems that loading would find, but for those that only a GPU shows: its limits, and its shader compiler's
/// errors. It needs no engine.
Diagnostics check_effect(const EffectSource& source);

/// The schema, with those of the file's own modules that can be read. Nothing else in the file matters, if it is TOML.
/// It needs no engine.
Schema schema_for(const EffectSource& source);

/// Whether the text is TOML, as effect files may write it, and within their limits of size and nesting.
bool is_toml(std::string_view text);

/// Reads a param's value as a person types it: `2`, `1,0,0`, `[1, 0, 0]` or `#ffa640`. Hex is decoded from sRGB unless
/// `raw`.
Result<std::vector<float>> parse_param(std::string_view text, bool raw = false);

}  // namespace mote
