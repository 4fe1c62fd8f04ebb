#include "formats/decode.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "formats/npy.hpp"
#include "formats/ply.hpp"
#include "formats/refusal.hpp"
#include "formats/signatures.hpp"
#include "formats/stl.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"

namespace mote::app {
namespace {

constexpr std::size_t sniffed_bytes = std::size_t{1} << 16U;

std::string lower_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != std::string_view::npos && path[dot] == '.' ? lower_case(path.substr(dot)) : "";
}

bool has_obj_vertex(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (take_word(line) == "v" && to_number(take_word(line))) return true;
  }
  return false;
}

std::optional<ModelFormat> format_by_signature(std::string_view bytes, std::string_view head) {
  if (bytes.starts_with("\x93NUMPY")) return ModelFormat::npy;
  if (bytes.starts_with("glTF")) return ModelFormat::gltf;
  if (bytes.starts_with("Kaydara FBX Binary")) return ModelFormat::fbx;
  if (is_binary_stl(bytes) || is_ascii_stl(bytes)) return ModelFormat::stl;
  if (lower_case(trimmed(take_line(head)).substr(0, 4)) == "ply") return ModelFormat::ply;
  return std::nullopt;
}

ModelFormat format_of_text(std::string_view head, std::string_view extension) {
  constexpr auto table_extensions =
      std::to_array<std::string_view>({".asc", ".csv", ".pts", ".tsv", ".txt", ".xyz", ".xyzn", ".xyzrgb"});
  if (has_obj_vertex(head)) return ModelFormat::obj;
  if (trimmed(head).starts_with('{')) return ModelFormat::gltf;
  if (head.find("FBXHeaderExtension") != std::string_view::npos) return ModelFormat::fbx;
  if (!describe_content(head).empty() || !describe_extension(extension).empty()) return ModelFormat::other;
  if (std::ranges::count(table_extensions, extension) > 0 || starts_like_table(head)) return ModelFormat::table;
  return ModelFormat::obj;
}

[[noreturn]] void refuse_format(std::string_view bytes, std::string_view path) {
  std::string_view description = describe_content(bytes);
  if (description.empty()) description = describe_extension(lower_extension(path));
  refuse("it is {}; mote reads models as glTF, GLB, OBJ, PLY, STL, XYZ, CSV, PTS and .npy, and natively as FBX",
         description.empty() ? "in an unknown format" : description);
}

}  // namespace

ModelFormat model_format(std::string_view bytes, std::string_view path) {
  const std::string_view head = without_bom(bytes).substr(0, sniffed_bytes);
  if (const std::optional<ModelFormat> format = format_by_signature(bytes, head)) return *format;
  const std::string extension = lower_extension(path);
  // A NUL may end a text file. The text formats' readers explain UTF-16.
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (is_utf16 || head.substr(0, head.size() - 1).find('\0') == std::string_view::npos)
    return format_of_text(head, extension);
  if (!describe_content(bytes).empty()) return ModelFormat::other;
  if (extension == ".stl") return ModelFormat::stl;
  return extension == ".obj" ? ModelFormat::obj : ModelFormat::other;
}

Result<Model> decode_model(std::string_view bytes, std::string_view path, ModelUse use,
                           const TextureReader& read_texture) {
  if (bytes.empty()) return Diagnostics{{.message = "the file is empty"}};
  const ModelFormat format = model_format(bytes, path);
  if (format == ModelFormat::obj) return decode_obj(bytes, use);
  return catch_refusal([&] {
    if (format == ModelFormat::ply) return read_ply(bytes, use, read_texture);
    if (format == ModelFormat::stl) return read_stl(bytes, use);
    if (format == ModelFormat::table) return read_table(bytes, use);
    if (format == ModelFormat::npy) return read_npy(bytes, use);
    refuse_format(bytes, path);
  });
}

}  // namespace mote::app
