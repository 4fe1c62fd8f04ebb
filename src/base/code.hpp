// Generated WGSL, with a source map back to the user's files.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace mote {

class Code {
public:
  void append(std::string_view text) { text_ += text; }
  void append(const Code& other);

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    vline(format.get(), fmt::make_format_args(args...));
  }

  /// Imports a file of shaders/ into any shader that includes this code.
  void import_file(std::string_view path) { imports_.emplace_back(path); }
  [[nodiscard]] const std::vector<std::string>& imports() const { return imports_; }

  /// Replaces every occurrence by text of the same length, which keeps the source map.
  void overwrite(std::string_view placeholder, std::string_view text);

  /// Errors in what is appended next are reported at `where`, unless that is in no file.
  void mark(const Location& where);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Turns a shader compiler's report on this code into a problem in the user's file.
  [[nodiscard]] Diagnostic explain(std::string_view report) const;

private:
  struct Mark {
    std::size_t offset = 0;
    Location where;
  };

  void vline(fmt::string_view format, fmt::format_args args);

  std::string text_;
  std::vector<std::string> imports_;
  std::vector<Mark> marks_;
};

/// A function that switches on its parameter `index`, and returns a zero `type` where none of `cases` holds.
void declare_switch(Code& code, std::string_view signature, std::string_view type, const Code& cases);

/// What a module's function, constant or type is called in generated code, where it must clash with nothing.
std::string qualified_name(std::string_view module, std::string_view name);

}  // namespace mote
