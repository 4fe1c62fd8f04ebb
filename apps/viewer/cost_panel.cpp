#include "viewer/cost_panel.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::viewer {
namespace {

using Frames = std::deque<Timings>;

struct Series {
  std::string name;
  double mean = 0;
  ImU32 tint = 0;
};

/// Colours are fixed by name, so that they do not change as passes come and go.
ImU32 pass_color(std::string_view pass) {
  constexpr std::array<std::pair<std::string_view, ImU32>, 10> tints{{
      {"simulate", color::accent},
      {"expand", IM_COL32(160, 230, 255, 255)},
      {"bin", IM_COL32(110, 200, 255, 255)},
      {"order", IM_COL32(80, 150, 245, 255)},
      {"splat", IM_COL32(130, 110, 245, 255)},
      {"draw", IM_COL32(225, 110, 215, 255)},
      {"resolve", IM_COL32(70, 160, 150, 255)},
      {"trails", IM_COL32(90, 210, 160, 255)},
      {"bloom", IM_COL32(175, 220, 110, 255)},
      {"present", IM_COL32(165, 165, 185, 255)},
  }};
  for (const auto& [name, tint] : tints) {
    if (name == pass) return tint;
  }
  return IM_COL32(105, 105, 125, 255);
}

/// Averages only the latest frames, so that the figures are steady but current.
std::vector<Series> average_passes(const Frames& frames) {
  const std::size_t count = std::min<std::size_t>(frames.size(), 20);
  std::vector<Series> all;
  for (std::size_t i = frames.size() - count; i < frames.size(); ++i) {
    for (const Timings::Pass& pass : frames[i].passes) {
      auto series = std::ranges::find(all, pass.name, &Series::name);
      if (series == all.end()) series = all.insert(series, {.name = pass.name, .tint = pass_color(pass.name)});
      series->mean += pass.milliseconds / static_cast<double>(count);
    }
  }
  return all;
}

void plot(const Frames& frames, double typical) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, px(56));
  ImGui::Dummy(size);
  const double top = std::exp2(std::ceil(std::log2(std::max(1.25 * typical, 0.01))));
  const float width = size.x / editor::Playback::timing_history_size;
  float x = corner.x + size.x - (width * static_cast<float>(frames.size()));
  for (const Timings& frame : frames) {
    float y = corner.y + size.y;
    for (const Timings::Pass& pass : frame.passes) {
      const float next = std::max(y - (static_cast<float>(pass.milliseconds / top) * size.y), corner.y);
      list.AddRectFilled({x, next}, {x + width, y}, pass_color(pass.name));
      y = next;
    }
    x += width;
  }
  list.AddLine(corner, {corner.x + size.x, corner.y}, color::hover);
  list.AddText(nullptr, px(12), corner, color::dim, fmt::format("{:g} ms", top).c_str());
}

void stat_row(std::string_view name, const std::string& value, ImU32 tint = color::text) {
  text(name, color::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       ImGui::CalcTextSize(value.c_str()).x);
  text(value, tint);
}

void legend(const std::vector<Series>& all) {
  ImGui::PushFont(nullptr, 13);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(6), px(1)});
  if (ImGui::BeginTable("passes", 2, ImGuiTableFlags_SizingStretchSame)) {
    for (const Series& series : all) {
      ImGui::TableNextColumn();
      const ImVec2 at = ImGui::GetCursorScreenPos();
      ImGui::GetWindowDrawList()->AddCircleFilled({at.x + px(4), at.y + px(7)}, px(3.5F), series.tint);
      ImGui::SetCursorScreenPos({at.x + px(12), at.y});
      stat_row(series.name, fmt::format("{:.2f}", series.mean));
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

}  // namespace

std::string describe_quality(const Quality& quality) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view name, float fraction) {
    if (fraction < 1) parts.push_back(fmt::format("{:.{}f}% {}", 100 * fraction, fraction < 0.01F ? 1 : 0, name));
  };
  add("simulated", quality.simulated);
  add("drawn", quality.drawn);
  add("resolution", quality.resolution);
  return parts.empty() ? "full quality" : fmt::format("{}", fmt::join(parts, ", "));
}

void cost_panel(editor::Playback& playback, const std::string& adapter) {
  const editor::Playback::Stats& stats = playback.stats();
  const auto mebibytes = [](std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
  const std::uint64_t dropped = stats.counts.overflowed + stats.counts.invalid;
  stat_row("Alive", format_count(stats.counts.alive));
  stat_row("Dropped", format_count(dropped), dropped > 0 ? color::error : color::text);
  tooltip(fmt::format("{} births found no room, and {} particles were not finite.",
                      format_count(stats.counts.overflowed), format_count(stats.counts.invalid)));
  if (stats.counts.was_crowded || stats.counts.was_softened) {
    stat_row("Tamed", stats.counts.was_softened ? "softened" : "sampled", color::error);
    tooltip(fmt::format("An emitter {}.", stats.counts.was_softened ? app::softened_warning : app::subsampled_warning));
  }
  if (const float thinned = playback.draw_stats().dropped_fraction; thinned > 0) {
    stat_row("Not drawn", fmt::format("{:.0f}%", 100 * thinned), color::error);
    tooltip(fmt::format("Of late, {}.", app::thinned_warning));
  }
  stat_row("Memory", fmt::format("{:.1f} MiB", mebibytes(stats.memory.total)));
  tooltip(fmt::format("{:.1f} MiB of it is particle state.", mebibytes(stats.memory.particle_state)));

  const std::vector<Series> all = average_passes(stats.frames);
  double total = 0;
  for (const Series& series : all) total += series.mean;
  stat_row("GPU time", stats.frames.empty() ? "not measured" : fmt::format("{:.2f} ms", total));
  tooltip(adapter);
  if (!stats.frames.empty()) {
    plot(stats.frames, total);
    legend(all);
  }
  ImGui::Checkbox("Adaptive quality", &playback.settings().adaptive);
}

}  // namespace mote::viewer
