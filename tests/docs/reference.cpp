// Prints docs/keys.md or docs/modules.md from the schema. The argument is "keys" or "modules".
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "mote/schema.hpp"

namespace {

using mote::KeyInfo;
using mote::TableInfo;

std::string default_of(const KeyInfo& key) {
  if (key.required) return "required";
  if (key.has_default) return key.fallback;
  return key.if_absent.empty() ? "none" : key.if_absent;
}

std::string range_of(const KeyInfo& key) {
  if (!key.choices.empty()) return fmt::format("`{}`", fmt::join(key.choices, "`, `"));
  const auto number = [](double x) {
    return x == std::round(x) && std::abs(x) > 1e6 ? fmt::format("{:.10g}", x) : fmt::format("{}", x);
  };
  std::string range;
  if (std::isfinite(key.min))
    range = std::isfinite(key.max) ? number(key.min) + " to " + number(key.max) : "from " + number(key.min);
  if (!key.constant) return range;
  return range.empty() ? "constant" : "constant, " + range;
}

bool is_module(const TableInfo& table) {
  return table.family == "spawn" || table.family == "update" || table.family == "material";
}

void print_page(bool modules) {
  std::string family;
  for (const TableInfo& table : mote::built_in_schema()) {
    if (is_module(table) != modules || table.takes_attributes) continue;
    if (table.family != family) {
      family = table.family;
      std::string rest = family.substr(1);
      std::ranges::replace(rest, '_', ' ');
      fmt::print("\n## {}{}\n", static_cast<char>(family[0] - 'a' + 'A'), rest);
    }
    if (!table.type.empty()) fmt::print("\n### `{}`\n", table.type);
    fmt::print("\n{}\n", table.help);
    std::vector<KeyInfo> keys = table.keys;
    std::erase_if(keys, [&](const KeyInfo& key) { return modules && key.name == "when"; });
    if (!keys.empty()) fmt::print("\n| key | default | range | meaning |\n|---|---|---|---|\n");
    for (const KeyInfo& key : keys)
      fmt::print("| `{}` | {} | {} | {} |\n", key.name, default_of(key), range_of(key), key.help);
  }
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a crash fails the test, as it should.
  const bool modules = argc > 1 && std::string_view(std::span(argv, 2)[1]) == "modules";
  if (modules) {
    fmt::print(
        "# Modules\n\n"
        "Generated from the declarations in `shaders/modules/`. A key takes [any form of value](effects.md#values) "
        "unless it\n"
        "is constant, and every module takes `when`. For `set`, and for the order in which modules run, see\n"
        "[Emitter](effects.md#emitter).\n");
  } else {
    fmt::print(
        "# Keys\n\n"
        "Every key of an effect file but [the modules'](modules.md), generated from the tables that the reader uses. A "
        "number,\n"
        "vector or colour takes [any form of value](effects.md#values) unless it is constant. [Effects](effects.md) "
        "and\n"
        "[Drawing](drawing.md) explain how they work together.\n");
  }
  print_page(modules);
}
