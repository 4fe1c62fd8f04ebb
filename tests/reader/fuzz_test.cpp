// Fuzzing: a mutated file either compiles or is rejected at a valid location. CI runs this under sanitizers.
#include <algorithm>
#include <random>
#include <utility>

#include "support.hpp"

namespace mote::test {
namespace {

constexpr int mutations = 3000;

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

AssertionResult is_handled(std::string_view text, const std::string& module) {
  // A copy with nothing after it, so that the sanitizer sees any read past the end.
  const std::vector<char> exact(text.begin(), text.end());
  const Diagnostics problems = problems_in({exact.data(), exact.size()}, {{"swirl.wgsl", module}});
  for (const Diagnostic& problem : problems) {
    const std::string_view file = problem.file == "swirl.wgsl" ? module : text;
    const bool located = !problem.file.empty() && problem.line >= 1 && problem.column >= 1 &&
                         std::cmp_less_equal(problem.line, std::ranges::count(file, '\n') + 1);
    if (!located || problem.message.empty()) return AssertionFailure() << to_string({problem}) << "in:\n" << file;
  }
  return AssertionSuccess();
}

/// Takes numbers straight from the generator, since distributions differ between standard libraries.
class Mutator {
public:
  explicit Mutator(std::uint32_t seed) : random_(seed) {}

  std::string mutate(std::string_view original) {
    std::string text(original);
    for (std::size_t edits = 1 + below(2); edits > 0; --edits) edit(text);
    return text;
  }

private:
  std::size_t below(std::size_t end) { return random_() % end; }

  void edit(std::string& text) {
    static const auto pieces = split_words(R"([ ] { } ( ) < > " ' """ # . , = \ & /* // //! @ ; : -> fn é)");
    static const auto values = split_words(
        "0 -1 0.5 1e29 1e300 4294967296 inf -inf nan true 12:00:00 [] {} [[]] [1,2] [1,2,3,4] '' '#fff8' 'p.lifetime' "
        "'p.position' 'viewport' 'random' 'p.' {min=0,max=1e29,times=-1e29} {curve=[[0,1]]} {curve=[[]]} {type='set'}");
    constexpr std::string_view separators = " ,[]{}()\n";
    const std::size_t at = below(text.size());
    const auto word_at = [&](std::size_t offset) {
      const std::size_t start = text.find_last_of(separators, offset) + 1;
      return std::pair(start, std::min(text.find_first_of(separators, start), text.size()) - start);
    };
    // Most edits keep the syntax valid, or little would get past the parser.
    switch (below(10)) {
    case 0:
      text[at] = static_cast<char>(below(256));
      break;
    case 1:
      text.erase(at, 1 + below(12));
      break;
    case 2:
      text.insert(at, pieces[below(pieces.size())]);
      break;
    case 3:
      text.insert(text.rfind('\n', at) + 1, text.starts_with('#') ? "# " : "// ");
      break;
    case 4: {
      const auto [start, length] = word_at(at);
      const auto [other, other_length] = word_at(below(text.size()));
      text.replace(start, length, text.substr(other, other_length));
      break;
    }
    default: {
      const auto [start, length] = word_at(text.find_first_of("0123456789", at));
      text.replace(start, length, values[below(values.size())]);
    }
    }
  }

  std::mt19937 random_;
};

class Fuzz : public ::testing::Test {
protected:
  void SetUp() override {
    expect_good(effect, {{"swirl.wgsl", module}});
    expect_good(module_user, {{"swirl.wgsl", module}});
  }

  std::string_view effect = samples().at("everything.toml");
  std::string module{samples().at("swirl.wgsl")};
  std::string_view module_user = "modules = 'swirl.wgsl'\n[[emitter]]\nupdate = [{ type = 'swirl', axis = 1 }]";
};

TEST_F(Fuzz, EveryTruncationOfAnEffect) {
  for (std::size_t size = 0; size < effect.size(); ++size) ASSERT_TRUE(is_handled(effect.substr(0, size), module));
}

TEST_F(Fuzz, EveryTruncationOfAModule) {
  for (std::size_t size = 0; size < module.size(); ++size) ASSERT_TRUE(is_handled(module_user, module.substr(0, size)));
}

TEST_F(Fuzz, MutationsOfAnEffect) {
  Mutator mutator(1);
  for (int i = 0; i < mutations; ++i) ASSERT_TRUE(is_handled(mutator.mutate(effect), module));
}

TEST_F(Fuzz, MutationsOfAModule) {
  Mutator mutator(2);
  for (int i = 0; i < mutations; ++i) ASSERT_TRUE(is_handled(module_user, mutator.mutate(module)));
}

TEST_F(Fuzz, MutationsOfAnExpression) {
  constexpr std::string_view expression =
      "select(array<vec3<f32>, 2>(p.position, -pointer)[p.id % 2u].zyx, vec3f(random(), 1e-3, 0x1p2), time > 1)";
  Mutator mutator(3);
  for (int i = 0; i < mutations; ++i) {
    ASSERT_TRUE(is_handled(fmt::format("[[emitter]]\ndraw.color = '''{}'''", mutator.mutate(expression)), ""));
  }
}

}  // namespace
}  // namespace mote::test
