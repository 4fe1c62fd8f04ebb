#include "import/gltf_document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "formats/refusal.hpp"
#include "formats/text.hpp"

namespace mote::app {
namespace {

std::uint32_t take_uint32(std::string_view& bytes) {
  if (bytes.size() < 4) refuse("the file is cut short");
  const double value = load_scalar({Scalar::Kind::unsigned_integer, 4}, std::to_address(bytes.begin()));
  bytes.remove_prefix(4);
  return static_cast<std::uint32_t>(value);
}

/// Empty if the next chunk is of another type.
std::string_view take_chunk(std::string_view& bytes, std::string_view type) {
  if (bytes.size() < 8 || bytes.substr(4, 4) != type) return {};
  const std::uint32_t length = take_uint32(bytes);
  if (length > bytes.size() - 4) refuse("the file is cut short");
  const std::string_view chunk = bytes.substr(4, length);
  bytes.remove_prefix(4 + chunk.size());
  return chunk;
}

std::string decode_base64(std::string_view text) {
  static constexpr auto digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};
    table.fill(64);
    for (std::size_t i = 0; i < alphabet.size(); ++i) table.at(alphabet[i]) = static_cast<std::uint8_t>(i);
    return table;
  }();
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t bits = 0;
  std::uint32_t count = 0;
  for (const char letter : text) {
    const std::uint8_t digit = digits.at(static_cast<unsigned char>(letter));
    if (digit == 64 && (letter == '=' || is_space(letter))) continue;
    if (digit == 64) refuse("a data URI is not in base64");
    bits = (bits << 6U) | digit;
    count += 6;
    if (count >= 8) bytes.push_back(static_cast<char>(bits >> (count -= 8)));
  }
  return bytes;
}

/// Exporters often leave a name unescaped, so a stray % is kept.
std::string decode_percents(std::string_view uri) {
  std::string name;
  for (; !uri.empty(); uri.remove_prefix(1)) {
    std::uint8_t byte = 0;
    const char* const at = std::to_address(uri.begin());
    const bool is_escape = uri.size() >= 3 && *at == '%' && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    name.push_back(is_escape ? static_cast<char>(byte) : *at);
    if (is_escape) uri.remove_prefix(2);
  }
  return name;
}

Scalar component_type(const Json& accessor) {
  using enum Scalar::Kind;
  switch (const std::uint32_t code = whole_number(accessor.at("componentType"))) {
  case 5120:
    return {signed_integer, 1};
  case 5121:
    return {unsigned_integer, 1};
  case 5122:
    return {signed_integer, 2};
  case 5123:
    return {unsigned_integer, 2};
  case 5125:
    return {unsigned_integer, 4};
  case 5126:
    return {floating, 4};
  default:
    refuse("{} is not a component type", code);
  }
}

}  // namespace

const Json& member(const Json& object, const char* key) {
  static const Json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::uint32_t whole_number(const Json& value, std::optional<std::uint32_t> absent) {
  if (value.is_null() && absent) return *absent;
  const auto number = value.get<double>();
  if (number < 0 || number > UINT32_MAX || number != std::trunc(number)) refuse("{} is not an index or a size", number);
  return static_cast<std::uint32_t>(number);
}

GltfDocument::GltfDocument(std::string_view bytes, const SideFiles& side_files) : side_files_(side_files) {
  std::string_view text = bytes;
  if (bytes.starts_with("glTF")) {
    bytes.remove_prefix(4);
    if (const std::uint32_t version = take_uint32(bytes); version != 2)
      refuse("it is version {} of GLB, and mote reads version 2", version);
    take_uint32(bytes);
    text = take_chunk(bytes, "JSON");
    binary_chunk_ = take_chunk(bytes, {"BIN\0", 4});
    buffer_bytes_ = binary_chunk_.size();
  }
  root_ = Json::parse(text);
  const Json& version = member(member(root_, "asset"), "version");
  if (!version.is_string()) refuse("it is JSON, but not glTF: it has no asset.version");
  if (!version.get<std::string>().starts_with("2."))
    refuse("it is glTF {}, and mote reads glTF 2", excerpt(version.get<std::string>()));
}

const Json& GltfDocument::item(const char* list, const Json& index) const {
  const Json& items = member(root_, list);
  const std::uint32_t at = whole_number(index);
  if (at >= items.size()) refuse("it refers to {}[{}], and has {} of them", list, at, items.size());
  return items.at(at);
}

std::uint32_t GltfDocument::count_of(const Json& accessor_index) const {
  return whole_number(item("accessors", accessor_index).at("count"));
}

std::size_t GltfDocument::width_of(const Json& accessor_index) const {
  static const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto found = widths.find(item("accessors", accessor_index).at("type").get<std::string>());
  return found == widths.end() ? 0 : found->second;
}

std::string GltfDocument::read_uri(const std::string& uri) const {
  if (uri.starts_with("data:")) return decode_base64(std::string_view(uri).substr(uri.find(',') + 1));
  Result<std::string> bytes = side_files_.read(decode_percents(uri));
  if (!bytes) refuse("its file '{}': {}", excerpt(uri), bytes.problems().front().message);
  return *std::move(bytes);
}

std::string_view GltfDocument::buffer(const Json& index) {
  const Json& uri = member(item("buffers", index), "uri");
  if (uri.is_null()) return binary_chunk_;
  const auto [entry, is_new] = buffers_.try_emplace(whole_number(index));
  if (is_new) {
    entry->second = read_uri(uri.get_ref<const std::string&>());
    buffer_bytes_ += entry->second.size();
    if (buffer_bytes_ > max_model_file_bytes)
      refuse("its buffers are larger than the limit of {} MiB", max_model_file_bytes >> 20U);
  }
  return entry->second;
}

std::string_view GltfDocument::buffer_view(const Json& index) {
  const Json& view = item("bufferViews", index);
  const std::string_view bytes = buffer(view.at("buffer"));
  const std::size_t offset = whole_number(member(view, "byteOffset"), 0);
  const std::size_t length = whole_number(view.at("byteLength"));
  if (offset + length > bytes.size()) {
    refuse("bufferViews[{}] ends at byte {}, and its buffer has only {}", whole_number(index), offset + length,
           bytes.size());
  }
  return bytes.substr(offset, length);
}

/// Nodes, primitives and channels can share accessors, so a small file can ask for any amount of decoding.
void GltfDocument::spend(std::uint64_t numbers) {
  numbers_read_ += numbers;
  if (numbers_read_ > (std::uint64_t{1} << 26U) + (16 * buffer_bytes_))
    refuse("it repeats its data too many times; merge its meshes, or export fewer of them");
}

template <class Number>
std::vector<Number> GltfDocument::read_elements(const Elements& elements, bool is_normalised) {
  const auto& [source, type, width, count] = elements;
  const Json& view_index = member(source, "bufferView");
  if (view_index.is_null() || count == 0) {
    spend(count * width);
    return std::vector<Number>(count * width);
  }
  if (std::is_integral_v<Number> && type.kind != Scalar::Kind::unsigned_integer)
    refuse("its indices or joints are not unsigned integers");
  const std::string_view view = buffer_view(view_index);
  const std::size_t element_bytes = width * type.bytes;
  const std::size_t stride =
      std::max<std::size_t>(whole_number(member(item("bufferViews", view_index), "byteStride"), 0), element_bytes);
  const std::size_t offset = whole_number(member(source, "byteOffset"), 0);
  if (offset + element_bytes > view.size() || count - 1 > (view.size() - offset - element_bytes) / stride)
    refuse("an accessor of {} elements does not fit in bufferViews[{}]", count, whole_number(view_index));
  spend(count * width);

  const bool is_fraction = is_normalised && type.kind != Scalar::Kind::floating && !std::is_integral_v<Number>;
  const double one = std::ldexp(1, (8 * type.bytes) - (type.kind == Scalar::Kind::signed_integer ? 1 : 0)) - 1;
  std::vector<Number> numbers(count * width);
  std::array<double, 256> block{};
  for (std::size_t first = 0; first < count; first += block.size()) {
    const std::span<double> loaded = std::span(block).first(std::min(block.size(), count - first));
    for (std::size_t c = 0; c < width; ++c) {
      load_scalars(type, &view[offset + (first * stride) + (c * type.bytes)], stride, loaded);
      for (std::size_t i = 0; i < loaded.size(); ++i) {
        numbers[((first + i) * width) + c] =
            static_cast<Number>(is_fraction ? std::max(loaded[i] / one, -1.0) : loaded[i]);
      }
    }
  }
  return numbers;
}

template <class Number>
std::vector<Number> GltfDocument::read(const Json& accessor_index, std::size_t width) {
  const Json& accessor = item("accessors", accessor_index);
  if (width_of(accessor_index) != width)
    refuse("accessors[{}] should have {} components in each element", whole_number(accessor_index), width);
  const Scalar type = component_type(accessor);
  const bool is_normalised = member(accessor, "normalized") == true;
  std::vector<Number> numbers = read_elements<Number>({accessor, type, width, count_of(accessor_index)}, is_normalised);

  const Json& sparse = member(accessor, "sparse");
  if (sparse.is_null()) return numbers;
  const std::size_t count = whole_number(sparse.at("count"));
  const Json& where = sparse.at("indices");
  const auto indices = read_elements<std::uint32_t>({where, component_type(where), 1, count}, false);
  const auto values = read_elements<Number>({sparse.at("values"), type, width, count}, is_normalised);
  for (std::size_t i = 0; i < count; ++i) {
    if (indices[i] * width >= numbers.size())
      refuse("accessors[{}] has a sparse index past its end", whole_number(accessor_index));
    std::copy_n(&values[i * width], width, &numbers[indices[i] * width]);
  }
  return numbers;
}

template std::vector<float> GltfDocument::read(const Json&, std::size_t);
template std::vector<std::uint32_t> GltfDocument::read(const Json&, std::size_t);

Image GltfDocument::read_image(const Json& image_index) {
  const Json& image = item("images", image_index);
  const Json& uri = member(image, "uri");
  Result<Image> pixels = uri.is_null() ? side_files_.decode_texture(buffer_view(image.at("bufferView")))
                                       : side_files_.decode_texture(read_uri(uri.get_ref<const std::string&>()));
  if (!pixels) refuse("its texture images[{}]: {}", whole_number(image_index), pixels.problems().front().message);
  return *std::move(pixels);
}

}  // namespace mote::app
