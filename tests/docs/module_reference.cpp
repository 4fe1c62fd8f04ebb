// Prints docs/modules.md from the modules' own declarations.
#include <fmt/ranges.h>

#include <span>

#include "effect/module.hpp"

namespace {

std::string default_of(const mote::Module::Key& key) {
  if (!key.fallback) return key.asset ? "a file" : "required";
  const auto numbers = std::span(key.fallback->numbers).first(mote::width_of(key.type));
  if (key.type == mote::Type::condition) return fmt::format("{}", numbers[0] != 0);
  return numbers.size() == 1 ? fmt::format("{}", numbers[0]) : fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string range_of(const mote::Limits& limits) {
  if (limits.max < mote::infinity) return fmt::format("{} to {}", limits.min, limits.max);
  return limits.min > -mote::infinity ? fmt::format("from {}", limits.min) : "";
}

void print_list(std::string_view title, bool mote::Module::* belongs) {
  fmt::print("\n## {}\n", title);
  for (const auto& module : mote::built_in_modules()) {
    if (!(*module.*belongs)) continue;
    fmt::print("\n### `{}`\n\n{}\n", module->name, module->help);
    if (!module->keys.empty()) fmt::print("\n| key | default | range | meaning |\n|---|---|---|---|\n");
    for (const auto& key : module->keys) {
      fmt::print("| `{}` | {} | {} | {} |\n", key.name, default_of(key), range_of(key.limits), key.help);
    }
  }
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a crash fails the test, as it should.
  fmt::print(
      "# Modules\n\n"
      "Generated from the declarations in `shaders/modules/`. Every key takes [any form of value](effects.md#values),\n"
      "and every module takes `when`. For `set`, and for the order in which modules run, see\n"
      "[Emitter](effects.md#emitter).\n");
  print_list("Spawn", &mote::Module::in_spawn);
  print_list("Update", &mote::Module::in_update);
}
