#pragma once

#include <optional>

#include "editing/timeline_keys.hpp"
#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// The track that seeks, with the bursts above it and the camera's keys below.
class Timeline {
public:
  /// Without a context, as while the text is not TOML, it has no keys.
  void run(editor::Playback& playback, InspectorContext* context, float width);

  /// Lets it shrink to its usual length again.
  void reset() { seconds_ = 0; }

private:
  [[nodiscard]] float x_at(double seconds) const;
  [[nodiscard]] double time_under_mouse() const;
  [[nodiscard]] ImVec2 position_of(const editor::TimelineKey& key, double time) const;
  void fit_length(const editor::Playback& playback);
  void handle_mouse(editor::Playback& playback, InspectorContext* context, const editor::TimelineKey* hovered);
  void menu(InspectorContext& context);
  void draw_track(const editor::Playback& playback) const;
  void draw_key(const editor::TimelineKey& key, bool is_hovered, float opacity) const;

  double usual_seconds_ = 10;  ///< The wheel changes it.
  double seconds_ = 0;
  Rect area_;
  std::optional<editor::TimelineKey> held_;  ///< That is being dragged, or that the menu is for.
  double menu_time_ = 0;
};

}  // namespace mote::viewer
