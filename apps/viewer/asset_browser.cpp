#include "viewer/asset_browser.hpp"

#include <algorithm>

#include "editing/file_types.hpp"
#include "editor/thumbnail.hpp"

namespace mote::viewer {
namespace {

constexpr float tile_side = 100;
constexpr std::size_t max_thumbnails = 1000;

}  // namespace

void AssetBrowser::list_folder(const std::filesystem::path& folder) {
  browser_.open(folder, [kind = kind_](const std::string& name) { return editor::is_file_for(kind, name); });
}

void AssetBrowser::open(const EditorState& state) {
  kind_ = state.file_request.key.file;
  shipped_.clear();
  for (const auto& [path, bytes] : app::shipped_files()) {
    // The sprites' own modules are only for painting them.
    const bool is_internal =
        path.starts_with("thumbnails/") || (kind_ == KeyInfo::File::module && !path.starts_with("modules/"));
    if (!is_internal && editor::is_file_for(kind_, path)) shipped_.emplace_back(path);
  }
  shows_shipped_ &= !shipped_.empty();
  // The user's files may have changed.
  std::erase_if(thumbnails_, [&](const auto& entry) {
    if (!entry.first.is_shipped()) renderer_.remove_image(entry.second.image);
    return !entry.first.is_shipped();
  });
  list_folder(browser_.folder().empty() ? state.own_folder() : browser_.folder());
}

const AssetBrowser::Thumbnail* AssetBrowser::thumbnail_of(const editor::AssetFile& file) {
  if (const auto found = thumbnails_.find(file); found != thumbnails_.end()) return &found->second;
  if (!awaited_.valid()) {
    awaited_file_ = file;
    const float pixels = px(tile_side) * ImGui::GetIO().DisplayFramebufferScale.x;
    awaited_ = std::async(std::launch::async, editor::make_thumbnail, file, static_cast<std::uint32_t>(1.5F * pixels));
  }
  return nullptr;
}

void AssetBrowser::collect_thumbnail() {
  if (!awaited_.valid() || awaited_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  if (thumbnails_.size() >= max_thumbnails) {
    for (const auto& [file, thumbnail] : std::exchange(thumbnails_, {})) renderer_.remove_image(thumbnail.image);
  }
  Thumbnail& thumbnail = thumbnails_[awaited_file_];
  const Result<Image> image = awaited_.get();
  if (!image) thumbnail.problem = image.problems().front().message;
  if (image && !image->rgba.empty()) thumbnail = {renderer_.add_image(image->size, image->rgba.data()), image->size};
}

bool AssetBrowser::tile(const editor::AssetFile& file, const std::string& name, float side) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end(corner.x + side, corner.y + side);
  ImGui::PushID(file.path.data(), file.path.data() + file.path.size());
  const bool clicked = ImGui::InvisibleButton("tile", {side, side + px(20)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, end, color::field, px(6));
  const Thumbnail* thumbnail = name.ends_with('/') ? nullptr : thumbnail_of(file);
  if (name.ends_with('/')) {
    draw_icon(name == "../" ? Icon::up : Icon::folder, {corner.x + (side / 4), corner.y + (side / 4)}, side / 2,
              color::dim);
  }
  if (thumbnail != nullptr && thumbnail->image != ImTextureID_Invalid) {
    const ImVec2 size(static_cast<float>(thumbnail->size.width), static_cast<float>(thumbnail->size.height));
    const float scale = (side - px(8)) / std::max(size.x, size.y);
    const ImVec2 margin((side - (scale * size.x)) / 2, (side - (scale * size.y)) / 2);
    list.AddImage(thumbnail->image, {corner.x + margin.x, corner.y + margin.y}, {end.x - margin.x, end.y - margin.y});
  } else if (thumbnail != nullptr) {
    const bool is_bad = !thumbnail->problem.empty();
    const std::string label = is_bad ? "unreadable" : name.substr(name.rfind('.'));
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    list.AddText({corner.x + ((side - size.x) / 2), corner.y + ((side - size.y) / 2)},
                 is_bad ? color::error : color::dim, label.c_str());
  }
  if (ImGui::IsItemHovered()) list.AddRect(corner, end, color::accent, px(6), px(2));
  const ImVec4 clip(corner.x - px(2), end.y, end.x, end.y + px(20));
  list.AddText(nullptr, px(13), {corner.x, end.y + px(4)}, color::text, name.c_str(), nullptr, 0, &clip);
  tooltip(thumbnail != nullptr && !thumbnail->problem.empty() ? name + ": " + thumbnail->problem : name);
  return clicked;
}

void AssetBrowser::show(EditorState& state, bool just_opened) {
  if (just_opened || kind_ != state.file_request.key.file) open(state);
  state.catch_errors([&] { collect_thumbnail(); });
  dialog_title(fonts_, fmt::format("Choose {}", editor::describe(kind_)));
  if (!shipped_.empty()) {
    if (flat_button("Shipped", "", shows_shipped_)) shows_shipped_ = true;
    ImGui::SameLine(0, px(2));
  }
  if (flat_button("Your own", "", !shows_shipped_)) shows_shipped_ = false;
  std::optional<std::filesystem::path> chosen;
  if (!shows_shipped_) {
    ImGui::SameLine();
    chosen = browser_.path_field();
  }

  ImGui::BeginChild("tiles", {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(220), px(130), px(440))},
                    ImGuiChildFlags_None, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = ImGui::GetContentRegionAvail().x;
  const auto columns = static_cast<std::size_t>(std::max((width + gap) / (px(tile_side) + gap), 1.0F));
  const float side = std::max(((width + gap) / static_cast<float>(columns)) - gap, 1.0F);
  const std::vector<std::string>& entries = shows_shipped_ ? shipped_ : browser_.entries();
  std::optional<std::string> clicked;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i % columns > 0) ImGui::SameLine();
    const std::string& entry = entries[i];
    const bool is_clicked = shows_shipped_ ? tile({entry}, entry.substr(entry.rfind('/') + 1), side)
                                           : tile({(browser_.folder() / entry).string()}, entry, side);
    if (is_clicked) clicked = entry;
  }
  if (clicked) ImGui::SetScrollY(0);
  ImGui::EndChild();

  if (ImGui::Button("Cancel")) state.cancel();
  ImGui::SameLine();
  text("Or drop a file here. One from outside the effect's folder is copied into it.", color::dim);
  if (clicked) chosen = shows_shipped_ ? *clicked : browser_.choose(*clicked);
  if (chosen) state.choose_file({chosen->generic_string()});
}

}  // namespace mote::viewer
