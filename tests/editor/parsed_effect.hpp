#pragma once

#include "../tiny_assets.hpp"
#include "base/failure.hpp"
#include "common/effect_file.hpp"
#include "editing/actions.hpp"

namespace mote::editor {

/// Every file but "missing.obj" exists, and is tiny so that it loads quickly. Modules are the shipped ones.
inline Diagnostics problems_of(const std::string& text) {
  const auto read_text = [](const std::string& path) -> Result<std::string> {
    if (path.ends_with(".wgsl")) return app::EffectFile::open("embers").source().read_text(path);
    return std::string("1,1,1, 0,0,0, 1,1,1, 0,1,0,");
  };
  const auto read_model = [](const std::string& path, ModelUse use) -> Result<Model> {
    if (path == "missing.obj") return Diagnostics{{.message = "no such file"}};
    return test::tiny_model(path, use);
  };
  const auto read_image = [](const std::string&) -> Result<Image> {
    return Image{.size = {16, 16}, .rgba = std::vector<std::uint8_t>(1024, 255)};
  };
  return check_effect({.text = text,
                       .read_text = read_text,
                       .read_image = read_image,
                       .staged = true,
                       .read_model = read_model,
                       .render_text = test::tiny_text});
}

inline const Schema& test_schema() {
  static const Schema schema = built_in_schema();
  return schema;
}

/// A text with its outline.
struct ParsedEffect {
  explicit ParsedEffect(std::string toml) : text(std::move(toml)), root(parse(text).value_or(TomlNode{})) {}
  ParsedEffect(const ParsedEffect&) = delete;
  ParsedEffect& operator=(const ParsedEffect&) = delete;

  [[nodiscard]] std::string after(const Action& action) const { return apply_action(outline, action, problems_of); }

  std::string text;
  TomlNode root;
  Outline outline{text, root, test_schema()};
};

}  // namespace mote::editor
