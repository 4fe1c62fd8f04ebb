#include "support.hpp"

#include <algorithm>

namespace mote::test {
namespace {

constexpr std::string_view marker = "§";

/// Removes the marker, and returns its location as FILE:LINE:COLUMN, or an empty string if there is none.
std::string take_marker(const std::string& name, std::string& text) {
  const std::size_t at = text.find(marker);
  if (at == std::string::npos) return {};
  text.erase(at, marker.size());
  const std::string before = text.substr(0, at);
  const std::string line = before.substr(before.rfind('\n') + 1);
  const auto characters = std::ranges::count_if(line, [](unsigned char byte) { return byte < 0x80 || byte >= 0xC0; });
  return fmt::format("{}:{}:{}", name, std::ranges::count(before, '\n') + 1, characters + 1);
}

}  // namespace

EffectSource source_of(std::string_view text, const Files& files) {
  const Diagnostics missing{{.message = "no such file"}};
  return {.text = text,
          .name = "test.toml",
          .read_text = [files, missing](const std::string& path) -> Result<std::string> {
            if (files.contains(path)) return files.at(path);
            if (samples().contains(path) && !path.ends_with(".wgsl")) return std::string(samples().at(path));
            return missing;
          },
          .read_image = [missing](const std::string& path) -> Result<Image> {
            if (!path.ends_with(".png")) return missing;
            return Image{.size = {1, 1}, .rgba = {255, 255, 255, 255}};
          }};
}

Effect effect_of(std::string_view text, const Files& files) { return read_effect(source_of(text, files)); }

Emitter emitter_of(std::string_view keys) { return effect_of(fmt::format("[[emitter]]\n{}", keys)).emitters.at(0); }

Diagnostics problems_in(const EffectSource& source) {
  // Not attempt(), which would pass off any other exception as a problem in the file.
  try {
    wgsl_of(read_effect(source));
    return {};
  } catch (const Failure& failure) {
    return failure.problems;
  }
}

Diagnostics problems_in(std::string_view text, const Files& files) { return problems_in(source_of(text, files)); }

std::string wgsl_of(const Effect& effect) {
  std::string wgsl;
  for (const Emitter& emitter : effect.emitters) {
    const Program program = compile(effect, emitter);
    wgsl += program.plan.text() + program.step.text() + program.export_rows.text();
    for (const Code& code : program.render_attributes) wgsl += code.text();
  }
  return wgsl;
}

void expect_good(std::string_view text, const Files& files) {
  EXPECT_EQ(to_string(problems_in(text, files)), "") << text.substr(0, 400);
}

void expect_problem(std::string_view marked, std::string_view words, Files files) {
  std::string text(marked);
  std::string location = take_marker("test.toml", text);
  for (auto& [path, contents] : files) location += take_marker(path, contents);

  const Diagnostics problems = problems_in(text, files);
  SCOPED_TRACE(fmt::format("{}\ngave:\n{}", marked.substr(0, 400), to_string(problems)));
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(fmt::format("{}:{}:{}", problems[0].file, problems[0].line, problems[0].column), location);
  EXPECT_THAT(problems[0].message, HasSubstr(std::string(words)));
}

void expect_emitter_problem(std::string_view marked, std::string_view words) {
  expect_problem(fmt::format("[[emitter]]\n{}", marked), words);
}

std::string repeat(std::string_view piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char c : piece) text += c == '$' ? std::to_string(i) : std::string(1, c);
  }
  return text;
}

}  // namespace mote::test
