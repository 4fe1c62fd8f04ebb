#include "viewer/export_dialog.hpp"

#include <algorithm>
#include <span>

#include "common/files.hpp"
#include "viewer/inspector_context.hpp"

namespace mote::viewer {
namespace {

using editor::ExportSettings;
using ExportKind = ExportSettings::Kind;

struct ExportFormat {
  const char* label;
  std::string_view suffix;
};

constexpr auto image_formats = std::to_array<ExportFormat>({{"PNG", ".png"}, {"EXR (linear HDR)", ".exr"}});
constexpr auto video_formats = std::to_array<ExportFormat>({{"MP4 (H.264)", ".mp4"},
                                                            {"WebM (VP9)", ".webm"},
                                                            {"MOV (ProRes)", ".mov"},
                                                            {"Animated WebP", ".webp"},
                                                            {"GIF", ".gif"},
                                                            {"PNG frames", "_%04d.png"},
                                                            {"EXR frames", "_%04d.exr"}});
constexpr std::uint32_t max_export_side = 16384;

std::span<const ExportFormat> formats_of(ExportKind kind) {
  if (kind == ExportKind::video) return video_formats;
  return image_formats;
}

bool would_replace(std::string path) {
  if (const std::size_t at = path.find("%04d"); at != std::string::npos) path.replace(at, 4, "0000");
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

void size_row(const char* label, const char* help, Size& size, std::uint32_t most) {
  const IdScope scope(label);
  row_label(label, help, false);
  std::array sides{size.width, size.height};
  ImGui::SetNextItemWidth(-1);
  ImGui::InputScalarN("##size", ImGuiDataType_U32, sides.data(), 2);
  size = {std::clamp(sides[0], 1U, most), std::clamp(sides[1], 1U, most)};
}

void number_row(const char* label, const char* help, double& number, double least, double most, const char* format) {
  const IdScope scope(label);
  row_label(label, help, false);
  ImGui::SetNextItemWidth(-1);
  ImGui::DragScalar("##number", ImGuiDataType_Double, &number, 0.05F, &least, &most, format,
                    ImGuiSliderFlags_AlwaysClamp);
  tooltip("Drag, or double-click to type.");
}

void option(const char* label, const char* help, bool& value) {
  ImGui::Checkbox(label, &value);
  tooltip(help);
}

void format_row(ExportSettings& settings) {
  const std::span<const ExportFormat> formats = formats_of(settings.kind);
  const auto current =
      std::ranges::find_if(formats, [&](const ExportFormat& each) { return settings.path.ends_with(each.suffix); });
  row_label("Format", "", false);
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##format", current != formats.end() ? current->label : "", ImGuiComboFlags_HeightLarge))
    return;
  for (const ExportFormat& format : formats) {
    if (!ImGui::Selectable(format.label, current != formats.end() && &format == &*current)) continue;
    const std::size_t suffix =
        current != formats.end() ? current->suffix.size() : app::extension_of(settings.path).size();
    settings.path.replace(settings.path.size() - suffix, suffix, format.suffix);
  }
  ImGui::EndCombo();
}

void setting_rows(ExportSettings& settings) {
  const bool is_still = settings.kind == ExportKind::still;
  if (settings.kind == ExportKind::flipbook) {
    size_row("Frames", "Columns and rows.", settings.cells, 256);
    size_row("Frame size", "Of one frame, in pixels.", settings.size, max_export_side);
  } else {
    size_row("Size", "What the effect reads as its viewport.", settings.size, max_export_side);
    number_row("Scale", "Pixels along each of those: the same picture, sharper.", settings.scale, 0.25, 8, "× %.2f");
  }
  number_row(is_still ? "Time" : "Start", "", settings.start, 0, 1e6, "%.3f s");
  if (!is_still) number_row("Duration", "", settings.duration, 0.05, 1e6, "%.2f s");
  if (settings.kind == ExportKind::video) number_row("Frame rate", "", settings.frames_per_second, 1, 240, "%.0f fps");

  const bool has_alpha = app::extension_of(settings.path) != ".mp4";
  settings.is_transparent &= has_alpha;
  ImGui::BeginDisabled(!has_alpha);
  option("Transparent", "Leaves out the background, and writes alpha. An MP4 has none.", settings.is_transparent);
  ImGui::EndDisabled();
  ImGui::SameLine(px(220));
  option("Scenery", "The solids, and the emitters that are scenery.", settings.has_scenery);
  option("Motion blur", "Draws each frame many times while its shutter is open.", settings.has_motion_blur);
  ImGui::SameLine(px(220));
  option("Bloom", "In a flipbook it would be cut off at the edges of the frames.", settings.has_bloom);
  if (is_still) return;
  option("Seamless loop", "Particles that are alive at the end finish their lives at the start.", settings.loops);
}

}  // namespace

void ExportDialog::open(const EditorState& state, Size viewport) {
  if (std::exchange(document_, state.document.name()) != state.document.name()) {
    const std::string stem = (state.own_folder() / std::filesystem::path(document_).stem()).string();
    const Size even{viewport.width + (viewport.width % 2), viewport.height + (viewport.height % 2)};
    settings_ = {{{.kind = ExportKind::still, .path = stem + ".png", .size = viewport},
                  {.kind = ExportKind::video, .path = stem + ".mp4", .size = even},
                  {.kind = ExportKind::flipbook,
                   .path = stem + "-flipbook.png",
                   .size = {256, 256},
                   .duration = 2,
                   .is_transparent = true,
                   .has_scenery = false,
                   .has_bloom = false}}};
  }
  settings_[0].start = state.playback.time();
}

void ExportDialog::show(EditorState& state, bool just_opened, Size viewport) {
  if (just_opened) open(state, viewport);
  dialog_title(fonts_, "Export");
  constexpr std::array labels{"Still", "Video", "Flipbook"};
  for (std::size_t kind = 0; kind < labels.size(); ++kind) {
    if (kind > 0) ImGui::SameLine(0, px(2));
    if (flat_button(labels.at(kind), "", kind == kind_)) kind_ = kind;
  }
  ExportSettings& settings = settings_.at(kind_);
  const IdScope scope(labels.at(kind_));
  row_label("File", "", false);
  path_chooser(browser_, settings.path);
  format_row(settings);
  setting_rows(settings);

  std::error_code unresolved;
  wrapped_text("At full quality, in " + std::filesystem::absolute(settings.path, unresolved).parent_path().string(),
               color::dim);
  if (state.is_camera_moved()) wrapped_text("It uses the view as you have moved it.", color::dim);
  if (!state.solo_emitters.empty()) wrapped_text("It has only the solo emitters.", color::dim);
  const bool replaces = would_replace(settings.path);
  if (replaces) wrapped_text("That file exists already.", color::error);
  if (default_button(replaces ? "Replace it" : "Export") && !settings.path.empty()) state.start_export(settings);
  if (next_button("Cancel")) state.cancel();
}

void export_progress(editor::ExportJob& job, const std::string& path) {
  text("Exporting " + std::filesystem::path(path).filename().string());
  const bool has_begun = job.frames() > 0;
  const float done = has_begun ? static_cast<float>(job.frames_done()) / static_cast<float>(job.frames()) : 0;
  const std::string label = has_begun ? fmt::format("frame {} of {}", job.frames_done(), job.frames()) : "simulating";
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, faded(color::accent, 0.6F));
  // A negative fraction animates the bar.
  ImGui::ProgressBar(has_begun ? done : -static_cast<float>(ImGui::GetTime()), {px(200), 0}, label.c_str());
  ImGui::PopStyleColor();
  if (next_button("Cancel")) job.cancel();
}

}  // namespace mote::viewer
