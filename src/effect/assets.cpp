#include "effect/assets.hpp"

#include <filesystem>

namespace mote {
namespace {

constexpr std::size_t max_image_bytes = std::size_t{1} << 30U;

template <class Read>
auto fetch(const Read& read, const std::string& path, const Node& name) {
  if (!read) fail(name.where, "cannot read '{}': this program gives effects no access to files", name.text);
  auto result = read(path);
  if (!result) {
    const Diagnostics problems = result.problems();
    fail(name.where, "cannot read '{}': {}", path, problems.empty() ? "it was refused" : problems.front().message);
  }
  return *std::move(result);
}

}  // namespace

std::string Assets::path_of(const Node& name) const {
  if (name.as_string().empty() || name.text.find('\0') != std::string::npos)
    fail(name.where, "this is not a file's name");
  return (std::filesystem::path(source_.name).parent_path() / name.text).generic_string();
}

Location Assets::text(const Node& name) const {
  const std::string path = path_of(name);
  return open_source(path, fetch(source_.read_text, path, name));
}

std::shared_ptr<const Image> Assets::image(const Node& name) {
  const std::string path = path_of(name);
  if (const auto known = images_.find(path); known != images_.end()) return known->second;
  if (image_bytes_ >= max_image_bytes) {
    fail(name.where, "an effect's images are limited to {} MiB in all, decoded", max_image_bytes >> 20U);
  }
  Image image = fetch(source_.read_image, path, name);
  const auto [width, height] = image.size;
  if (width == 0 || height == 0 || width > max_image_side || height > max_image_side) {
    fail(name.where, "'{}' is {}x{}; an image's sides must be from 1 to {}", path, width, height, max_image_side);
  }
  if (image.rgba.size() != std::size_t{4} * width * height) {
    fail(name.where, "'{}' came with {} bytes for {}x{} pixels", path, image.rgba.size(), width, height);
  }
  image_bytes_ += image.rgba.size();
  return images_[path] = std::make_shared<Image>(std::move(image));
}

}  // namespace mote
