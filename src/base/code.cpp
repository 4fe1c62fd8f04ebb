#include "base/code.hpp"

#include <algorithm>

#include "base/compiler_report.hpp"

namespace mote {

void Code::append(const Code& other) {
  for (const Mark& mark : other.marks_) marks_.push_back({text_.size() + mark.offset, mark.where});
  text_ += other.text_;
  imports_.insert(imports_.end(), other.imports_.begin(), other.imports_.end());
}

void Code::vline(fmt::string_view format, fmt::format_args args) {
  text_ += fmt::vformat(format, args);
  text_ += '\n';
}

void Code::overwrite(std::string_view placeholder, std::string_view text) {
  for (std::size_t at = text_.find(placeholder); at != std::string::npos; at = text_.find(placeholder, at + 1))
    text_.replace(at, text.size(), text);
}

void Code::mark(const Location& where) {
  if (where.source) marks_.push_back({text_.size(), where});
}

Diagnostic Code::explain(std::string_view report) const {
  const std::optional<std::size_t> offset = error_offset(report, text_);
  const auto after = std::ranges::upper_bound(marks_, offset.value_or(0), {}, &Mark::offset);
  return diagnose(after == marks_.begin() ? Location{} : std::prev(after)->where,
                  (offset ? "" : "in an expression or module here: ") + summarise_report(report));
}

void declare_switch(Code& code, std::string_view signature, std::string_view type, const Code& cases) {
  code.line("fn {} -> {} {{\n  switch index {{", signature, type);
  code.append(cases);
  code.line("    default: {{ return {}(); }}\n  }}\n}}\n", type);
}

std::string qualified_name(std::string_view module, std::string_view name) {
  return fmt::format("{}{}{}", name, module_qualifier, module);
}

}  // namespace mote
