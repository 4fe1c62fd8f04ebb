#include "viewer/viewport_overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <ranges>

namespace mote::viewer {
namespace {

using editor::Gizmo;
using editor::Handle;

constexpr float sizeless_pixels = 90;  ///< How long a direction is drawn, as the file's camera sees it.
constexpr float click_tolerance = 4;
constexpr std::array axis_colors{IM_COL32(255, 92, 92, 255), IM_COL32(130, 220, 90, 255), IM_COL32(90, 150, 255, 255)};

/// In the order of Gizmo::Kind.
constexpr std::array gizmo_colors{IM_COL32(235, 235, 245, 255), IM_COL32(110, 205, 255, 255),
                                  IM_COL32(130, 235, 150, 255), IM_COL32(215, 150, 255, 255),
                                  IM_COL32(255, 225, 110, 255), IM_COL32(170, 170, 185, 255)};

/// Draws in the viewport's logical pixels.
class OverlayDrawer {
public:
  OverlayDrawer(const Rect& viewport, const editor::Projection& projection)
      : list_(*ImGui::GetWindowDrawList()), corner_(viewport.corner), projection_(projection) {}

  /// On the ground, or for a 2D camera on the plane that faces it. It fades out away from what the camera looks at.
  void grid() const {
    constexpr int reach = 12;
    constexpr float min_cell_pixels = 45;
    const glm::vec3 center = projection_.center();
    const bool is_flat =
        projection_.camera().type != Camera::Type::perspective && std::abs(projection_.direction_to(center).z) > 0.99F;
    const std::array axes{0, is_flat ? 1 : 2};
    const float least = min_cell_pixels * projection_.pixel_size(center);
    float cell = std::pow(10.0F, std::ceil(std::log10(least)));
    if (cell / 2 >= least) cell /= 2;
    for (std::size_t direction = 0; direction < axes.size(); ++direction) {
      const int along = axes.at(direction);
      const int across = axes.at(1 - direction);
      const auto point = [&](int line, int step) {
        glm::vec3 at(0);
        at[across] = cell * (std::round(center[across] / cell) + static_cast<float>(line));
        at[along] = cell * (std::round(center[along] / cell) + static_cast<float>(step));
        return at;
      };
      for (int line = -reach; line <= reach; ++line) {
        const ImU32 tint =
            point(line, 0)[across] == 0 ? faded(axis_colors.at(along), 0.55F) : faded(color::text, 0.16F);
        for (int step = -reach; step < reach; ++step) {
          const float distance = std::hypot(static_cast<float>(line), static_cast<float>(step) + 0.5F) / reach;
          if (distance < 1) world_line(point(line, step), point(line, step + 1), faded(tint, 1 - distance), 1);
        }
      }
    }
  }

  void gizmo(const Gizmo& gizmo, float opacity, bool is_selected) const {
    const ImU32 tint =
        is_selected ? IM_COL32_WHITE : faded(gizmo_colors.at(static_cast<std::size_t>(gizmo.kind)), opacity);
    // A dark edge keeps it visible over bright particles.
    for (const auto& [from, to] : gizmo.outline.lines) world_line(from, to, faded(IM_COL32_BLACK, 0.55F * opacity), 3);
    for (const auto& [from, to] : gizmo.outline.lines) world_line(from, to, tint, is_selected ? 1.5F : 1);
    const std::optional<glm::vec2> origin = projection_.project(gizmo.origin);
    if (!origin || gizmo.is_global || gizmo.kind == Gizmo::Kind::shape) return;
    const float radius = px(gizmo.kind == Gizmo::Kind::emitter ? 9 : 5);
    list_.AddCircle(at(*origin), radius, faded(IM_COL32_BLACK, 0.5F * opacity), 0, px(3.5F));
    list_.AddCircle(at(*origin), radius, tint, 0, px(1.5F));
  }

  void handle(const Handle& handle, bool is_hovered) const {
    const bool is_dot = handle.kind <= Handle::Kind::size;
    ImU32 tint = is_dot ? color::accent : axis_colors.at(handle.index);
    if (is_hovered) tint = IM_COL32_WHITE;
    const auto& [from, to] = handle.shape.front();
    if (is_dot) {
      const int sides = handle.kind == Handle::Kind::size ? 4 : 16;
      list_.AddNgonFilled(at(from), px(7.5F), color::panel, sides);
      list_.AddNgonFilled(at(from), px(5.5F), tint, sides);
      return;
    }
    const bool is_ring = handle.kind == Handle::Kind::turn;
    for (const editor::Segment& segment : handle.shape)
      line(segment, faded(IM_COL32_BLACK, 0.4F), is_ring ? 3.5F : 4.5F);
    for (const editor::Segment& segment : handle.shape) line(segment, tint, is_ring ? 1.5F : 2.5F);
    if (is_ring || from == to) return;
    const glm::vec2 along = 6.0F * glm::normalize(to - from);
    const glm::vec2 side(along.y, -along.x);
    list_.AddTriangleFilled(at(to + along), at(to - along - side), at(to - along + side), tint);
  }

private:
  [[nodiscard]] ImVec2 at(glm::vec2 pixel) const { return {corner_.x + px(pixel.x), corner_.y + px(pixel.y)}; }

  void line(const editor::Segment& segment, ImU32 tint, float width) const {
    list_.AddLine(at(segment[0]), at(segment[1]), tint, px(width));
  }

  void world_line(const glm::vec3& from, const glm::vec3& to, ImU32 tint, float width) const {
    if (const std::optional<editor::Segment> segment = projection_.project(from, to)) line(*segment, tint, width);
  }

  ImDrawList& list_;
  ImVec2 corner_;
  const editor::Projection& projection_;
};

/// Whether it is a part of the selected emitter, or of the view if that is selected.
bool is_in_selected_section(const InspectorContext& context, const Gizmo& gizmo) {
  const Path& selection = context.state.selection;
  return !selection.empty() && context.emitter_of(selection) == context.emitter_of(gizmo.path);
}

/// What would only clutter the view is left out until its emitter, or the view, is selected.
std::vector<Gizmo> visible_gizmos(InspectorContext& context, Vec2 viewport_size) {
  EditorState& state = context.state;
  const editor::Projection as_written(state.playback.file_camera(), viewport_size);
  std::vector<Gizmo> gizmos = editor::gizmos_of(
      {context, state.playback.time(), viewport_size}, sizeless_pixels * as_written.pixel_size(as_written.center()),
      [&](const std::string& name, KeyInfo::File kind) { return state.document.file_bounds(name, kind); });
  std::erase_if(gizmos, [&](const Gizmo& gizmo) {
    if (is_in_selected_section(context, gizmo)) return false;
    const Path emitter = context.emitter_of(gizmo.path);
    if (emitter.empty()) return gizmo.kind == Gizmo::Kind::solid || gizmo.is_global;
    const bool is_solo = state.solo_emitters.empty() || state.solo_emitters.contains(context.name_of(emitter));
    return gizmo.is_global || !is_solo || context.root.is_true_at(emitter / "scenery");
  });
  return gizmos;
}

struct OverlayContents {
  std::span<const Gizmo> gizmos;
  const Gizmo* hovered = nullptr;
  std::span<const Handle> handles;
  const Handle* active = nullptr;  ///< Hovered, or as it was when its drag began.
};

void draw_overlay(const InspectorContext& context, const Rect& viewport, const editor::Projection& projection,
                  const OverlayContents& contents) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_panel("overlay", viewport.corner, viewport.size,
              ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  const OverlayDrawer drawer(viewport, projection);
  drawer.grid();
  for (const Gizmo& gizmo : contents.gizmos) {
    const bool is_bright = &gizmo == contents.hovered || is_in_selected_section(context, gizmo);
    drawer.gizmo(gizmo, is_bright ? 0.95F : 0.55F, gizmo.path == context.state.selection);
  }
  const Handle* active = contents.active;
  for (const Handle& each : contents.handles | std::views::reverse)
    drawer.handle(each, active != nullptr && each.kind == active->kind && each.index == active->index);
  ImGui::End();
}

/// Clicking again goes on to the next that is there.
const Gizmo* next_pick(const std::vector<const Gizmo*>& picked, const Path& selection) {
  const auto current = std::ranges::find(picked, selection, &Gizmo::path);
  if (current != picked.end() && current + 1 != picked.end()) return *(current + 1);
  return picked.empty() ? nullptr : picked.front();
}

}  // namespace

void ViewportOverlay::continue_drag(InspectorContext& context, const HandleDrag& drag, Vec2 viewport_size,
                                    glm::vec2 mouse) {
  const bool is_cancelled = ImGui::IsKeyPressed(ImGuiKey_Escape, false);
  std::string text = drag.text;
  if (!is_cancelled && !may_be_click_ && ImGui::IsMousePosValid()) {
    const editor::Outline outline{drag.text, drag.root, context.schema};
    context.state.catch_errors([&] {
      text = editor::drag_handle({outline, drag.time, viewport_size}, drag.gizmo, drag.handle, drag.projection,
                                 {drag.from, mouse, ImGui::GetIO().KeyCtrl});
    });
  }
  context.change = [text](const std::string&) { return text; };
  if (is_cancelled || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
}

void ViewportOverlay::run(InspectorContext& context, const Rect& viewport, bool is_hovered) {
  EditorState& state = context.state;
  const Vec2 size{viewport.size.x / px(1), viewport.size.y / px(1)};
  const ImVec2 pointer = ImGui::GetMousePos();
  const glm::vec2 mouse = glm::vec2(pointer.x - viewport.corner.x, pointer.y - viewport.corner.y) / px(1);
  const editor::Projection projection(state.playback.camera(), size);
  const std::vector<Gizmo> gizmos = visible_gizmos(context, size);
  const auto selected = std::ranges::find(gizmos, state.selection, &Gizmo::path);
  const std::vector<Handle> handles =
      selected != gizmos.end() ? editor::handles_of(*selected, projection) : std::vector<Handle>();

  const bool is_pointing = is_hovered && !drag_ &&
                           (may_be_click_ || ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !ImGui::IsAnyMouseDown());
  const Handle* handle = is_pointing ? editor::pick_handle(handles, mouse) : nullptr;
  const Gizmo* hovered =
      is_pointing ? next_pick(editor::pick_gizmos(gizmos, projection, mouse), state.selection) : nullptr;
  if (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    may_be_click_ = true;
    if (handle != nullptr)
      drag_ = {context.source, context.root, state.playback.time(), *selected, *handle, projection, mouse};
  }
  if (ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > std::pow(px(click_tolerance), 2))
    may_be_click_ = false;
  if (drag_) continue_drag(context, *drag_, size, mouse);
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && std::exchange(may_be_click_, false)) {
    if (const Gizmo* next = next_pick(editor::pick_gizmos(gizmos, projection, mouse), state.selection))
      state.select(next->path);
  }

  draw_overlay(context, viewport, projection, {gizmos, hovered, handles, drag_ ? &drag_->handle : handle});
  if (handle != nullptr && handle->kind == Handle::Kind::size) {
    ImGui::SetTooltip("%s", selected->sizes[handle->index].field.key.name.c_str());
  } else if (handle == nullptr && hovered != nullptr) {
    ImGui::SetTooltip("%s", hovered->label.c_str());
  }
}

}  // namespace mote::viewer
