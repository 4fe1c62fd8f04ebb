// Completion in expressions and modules.
#include <algorithm>
#include <array>
#include <cctype>

#include "editing/completion.hpp"
#include "editing/dependencies.hpp"
#include "effect/references.hpp"
#include "effect/wgsl_functions.hpp"

namespace mote::editor {
namespace {

struct WgslName {
  std::string_view name;  ///< A member has its owner in front, and a function its brackets behind.
  std::string_view help;
};

constexpr auto cpu_names = std::to_array<WgslName>({
    {"time", "f32: the instance's clock."},
    {"noise(", "f32, of a vec3f: smooth noise, from about -1 to 1."},
    {"rotate(", "vec3f: a vector, rotated by Euler angles in degrees."},
    {"PI", ""},
    {"TAU", "2 * PI."},
});

constexpr auto gpu_names = std::to_array<WgslName>({
    {"dt", "f32: the timestep."},
    {"viewport", "vec2f: its size, in logical pixels."},
    {"pointer", "vec3f: on the plane through the camera's target."},
    {"pointer_active", "bool: whether there is a pointer."},
    {"origin", "vec3f: the instance's position."},
    {"random()", "f32: from 0 to 1, fixed for each particle."},
    {"random_step()", "f32: from 0 to 1, new in each step."},
    {"random_direction()", "vec3f: a unit vector, fixed for each particle."},
});

constexpr auto member_names = std::to_array<WgslName>({
    {"p.position", "vec3f"},
    {"p.velocity", "vec3f"},
    {"p.age", "f32: in seconds."},
    {"p.lifetime", "f32: in seconds."},
    {"p.id", "u32: its spawn index."},
    {"shape.normal", "vec3f: of the spawn surface."},
    {"shape.color", "vec4f: of the spawn surface."},
    {"shape.grid", "vec3f: its coordinates in a grid, from 0 to 1."},
    {"event.normal", "vec3f: of a collision."},
    {"surface.uv", "vec2f: from the top left."},
    {"surface.position", "vec3f: in world space."},
    {"surface.normal", "vec3f: in world space."},
    {"surface.front", "bool: whether this is the front face."},
    {"surface.color", "vec4f: linear, with straight alpha."},
    {"surface.glow", "vec3f: the emissive colour."},
    {"camera.position", "vec3f"},
});

constexpr auto owner_names = std::to_array<WgslName>({
    {"p", "The particle."},
    {"params", "The effect's params."},
    {"shape", "The surface that the particle spawned on."},
    {"parent", "The particle that triggered this one."},
    {"event", "The event that triggered it."},
    {"surface", "The pixel that is being shaded."},
    {"camera", "The view's camera."},
});

constexpr std::string_view emitter_time_help = "f32: seconds since the emitter started, or looped.";

constexpr auto module_names = std::to_array<WgslName>({
    {"Particle", "What a module takes, and may return changed."},
    {"Force", "Force(acceleration, drag)"},
    {"Contact", "What a collider returns. Contact() is a miss."},
    {"Surface", "What a material's module takes and returns."},
    {"contact_at(", "contact_at(share, point, normal, bounce, friction, kill)"},
    {"move_start", "vec3f: where the particle's move began."},
    {"emitter_time()", emitter_time_help},
});

constexpr std::string_view wgsl_constructors = "vec2f vec3f vec4f f32 u32 i32";
constexpr std::string_view wgsl_keywords =
    "fn let var const struct return if else for while loop break continue switch case default true false bool vec2f "
    "vec3f vec4f vec3u mat3x3f f32 u32 i32 array";

class WgslCompleter {
public:
  WgslCompleter(const Outline& outline, std::string_view code, std::size_t cursor)
      : outline_(outline), code_(code), cursor_(cursor), span_(name_around(code, cursor)) {
    is_member_ = span_.begin > 0 && code[span_.begin - 1] == '.';
    if (is_member_) owner_ = name_around(code, span_.begin - 1).in(code);
  }

  Completion in_expression(const Path& path) && {
    const Path emitter = outline_.emitter_of(path);
    const Path parent = emitter.empty() ? Path{} : parent_emitter(outline_, emitter);
    const bool is_in_trigger = !emitter.empty() && is_within(path, emitter / "trigger");
    const bool is_in_report = !emitter.empty() && is_within(path, emitter / "report");
    if (outline_.has_particle(path)) {
      add_particle("p", {is_in_trigger ? parent : emitter});
      if (!parent.empty() && !is_in_report) add_particle("parent", {parent});
      if (!parent.empty() || is_in_report) add_owner("event");
      if (!is_in_trigger && !is_in_report) add_owner("shape");
    }
    if (std::ranges::count(path, "material") > 0 && std::ranges::count(path, "attributes") == 0) {
      add_owner("surface");
      add_owner("camera");
    }
    if (path.at(0) != "params") add_params();
    add_names(cpu_names);
    if (!is_animated(path)) add_names(gpu_names);
    if (!emitter.empty() && !is_within(path, emitter / "delay") && !is_within(path, emitter / "duration"))
      add_name({"emitter_time", emitter_time_help});
    add_functions(split_words(wgsl_constructors));
    add_functions(typing::built_in_names());
    return std::move(*this).result();
  }

  Completion in_module() && {
    const std::string_view line = code_.substr(0, cursor_).substr(code_.substr(0, cursor_).rfind('\n') + 1);
    if (line.find("//") != std::string_view::npos) return {};
    const std::string type = type_of(owner_);
    if (type == "Particle" || type == "Surface") owner_ = type == "Particle" ? "p" : "surface";
    const std::vector<Path> emitters = outline_.elements({"emitter"});
    if (is_member_) add_particle("p", emitters);
    if (is_member_ && owner_ == "p") suggestions_.push_back({"alive", "bool: false kills it."});
    if (is_member_) add_owner("surface");
    const std::size_t first_global = suggestions_.size();
    add_params();
    add_particle("parent", emitters);
    add_owner("shape");
    add_owner("event");
    add_names(module_names);
    add_names(cpu_names);
    add_names(gpu_names);
    for (const std::string& keyword : split_words(wgsl_keywords)) add_name({keyword, ""});
    add_functions(typing::built_in_names());
    if (!is_member_) insert_own_names(first_global);
    return std::move(*this).result();
  }

private:
  Completion result() && {
    const std::string_view typed = Span{span_.begin, cursor_}.in(code_);
    if (!typed.empty() && std::isdigit(static_cast<unsigned char>(typed[0])) != 0) return {};
    return {span_, best_matches(std::move(suggestions_), typed)};
  }

  [[nodiscard]] bool is_followed_by(char c) const { return span_.end < code_.size() && code_[span_.end] == c; }

  void add_name(const WgslName& each) {
    if (is_member_) return;
    const std::string_view label = each.name.substr(0, each.name.find('('));
    suggestions_.push_back(
        {std::string(label), std::string(each.help), std::string(is_followed_by('(') ? label : each.name)});
  }

  void add_names(std::span<const WgslName> names) {
    for (const WgslName& each : names) add_name(each);
  }

  /// Short names first, so that `sin` comes before `sign`.
  void add_functions(std::vector<std::string> names) {
    std::ranges::stable_sort(names, {}, &std::string::size);
    for (const std::string& name : names) add_name({name + "(", ""});
  }

  /// The owner itself; or after its dot, the members that it has in every effect. True in that case.
  bool add_owner(std::string_view owner, std::string_view members_of = "") {
    const std::string prefix = std::string(members_of.empty() ? owner : members_of) + ".";
    if (!is_member_) {
      const std::string name(owner);
      const std::string help(std::ranges::find(owner_names, owner, &WgslName::name)->help);
      suggestions_.push_back({name, help, is_followed_by('.') ? name : name + ".", !is_followed_by('.')});
    }
    if (!is_member_ || owner_ != owner) return false;
    for (const auto& [name, help] : member_names) {
      if (name.starts_with(prefix))
        suggestions_.push_back({std::string(name.substr(prefix.size())), std::string(help)});
    }
    return true;
  }

  void add_keys_of(const Path& table, const std::string& help) {
    for (const TomlNode& entry : outline_.root.children_at(table)) suggestions_.push_back({entry.key, help});
  }

  void add_params() {
    if (outline_.root.child("params") != nullptr && add_owner("params")) add_keys_of({"params"}, "A param.");
  }

  void add_particle(std::string_view owner, const std::vector<Path>& emitters) {
    if (!add_owner(owner, "p")) return;
    for (const Path& emitter : emitters) {
      add_keys_of(emitter / "attributes", "An attribute of " + outline_.name_of(emitter) + ".");
      for (const Path& module : outline_.elements(emitter / "update")) {
        const TableInfo* table = outline_.table_at(module);
        if (table != nullptr && table->places_strands)
          suggestions_.push_back({"along", "f32: from 0 to 1 along a beam."});
      }
    }
  }

  /// What a module declares a variable as, by `name: Type`, or by `name = other` for a copy.
  [[nodiscard]] std::string type_of(const std::string& name, int copies = 3) const {
    if (name.empty()) return {};
    for (const std::size_t at : find_references(code_, name)) {
      const std::size_t sign = code_.find_first_not_of(' ', at + name.size());
      if (sign == std::string_view::npos || (code_[sign] != ':' && code_[sign] != '=')) continue;
      const Span next = name_around(code_, std::min(code_.find_first_not_of(' ', sign + 1), code_.size()));
      if (code_[sign] == ':') return std::string(next.in(code_));
      if (copies > 0 && code_.substr(next.end).starts_with(';'))
        return type_of(std::string(next.in(code_)), copies - 1);
    }
    return {};
  }

  /// The other names that the module's code uses, which come first.
  void insert_own_names(std::size_t index) {
    std::vector<Suggestion> own;
    for (std::size_t at = 0; at < code_.size(); ++at) {
      if (code_.substr(at).starts_with("//")) at = line_end(code_, at) - 1;
      if (std::isalpha(static_cast<unsigned char>(code_[at])) == 0) continue;
      const Span span = name_around(code_, at);
      const std::string name(span.in(code_));
      const bool is_new = std::ranges::count(suggestions_, name, &Suggestion::label) == 0;
      if (is_new && span.begin == at && at != span_.begin && (at == 0 || code_[at - 1] != '.')) own.push_back({name});
      at = span.end - 1;
    }
    suggestions_.insert(suggestions_.begin() + static_cast<std::ptrdiff_t>(index), own.begin(), own.end());
  }

  const Outline& outline_;
  std::string_view code_;
  std::size_t cursor_;
  Span span_;
  bool is_member_ = false;
  std::string owner_;
  std::vector<Suggestion> suggestions_;
};

}  // namespace

Completion complete_expression(const Outline& outline, const Path& path, std::string_view code, std::size_t cursor) {
  return WgslCompleter(outline, code, cursor).in_expression(path);
}

Completion complete_module(const Outline& outline, std::string_view code, std::size_t cursor) {
  return WgslCompleter(outline, code, cursor).in_module();
}

}  // namespace mote::editor
