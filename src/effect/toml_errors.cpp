#include "effect/toml_errors.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace mote {
namespace {

/// The unquoted word that contains `offset` or ends at it.
std::string_view word_around(std::string_view text, std::size_t offset) {
  constexpr std::string_view delimiters = " \t\n=,[]{}";
  const std::size_t first = offset == 0 ? 0 : text.find_last_of(delimiters, offset - 1) + 1;
  return text.substr(first, text.find_first_of(delimiters, offset) - first);
}

/// A hint for a value that is neither quoted nor a valid number. Empty if there is none.
std::string bare_word_hint(std::string_view word) {
  std::string lower(word);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  const std::size_t after_digits = word.find_first_not_of("+-0123456789._");
  if (lower == "true" || lower == "false") return fmt::format("write {}, in small letters", lower);
  if (word.starts_with("“") || word.starts_with("‘")) return "this quote is a curly one; write \" or '";
  if (word.starts_with('(')) return "a vector goes in square brackets, as in [0, 1, 0], and an expression in quotes";
  if (after_digits == std::string_view::npos &&
      (word.ends_with('.') || word.starts_with('.') || word.starts_with("-.")))
    return "a number needs a digit on each side of its point, as in 0.5 or 5.0";
  if (after_digits == std::string_view::npos) return {};
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '%'; };
  if (after_digits > 0 && std::ranges::all_of(word.substr(after_digits), is_letter))
    return "a number has no unit or suffix: times are in seconds, and angles in degrees";
  return fmt::format("'{}' is not a number; words and expressions go in quotes", word);
}

}  // namespace

void fail_on_syntax(std::string_view description, const Location& where, std::string_view text, std::size_t offset) {
  const auto mentions = [&](std::string_view words) { return description.find(words) != std::string_view::npos; };
  const std::string_view rest = text.substr(offset);
  const auto starts_with_any = [&](std::string_view characters) { return rest.find_first_of(characters) == 0; };
  const auto fail_if = [&](bool condition, std::string_view message) {
    if (condition) fail(where, "{}", message);
  };
  fail_if(mentions("control characters") && mentions("string") && rest.starts_with('\n'),
          "this line ends inside a string; its closing quote is missing");
  fail_if(mentions("string") && mentions("end-of-file"), "the file ends inside a string; its closing quote is missing");
  fail_if(mentions("escape sequence") || mentions("unicode scalar sequence"),
          "between double quotes '\\' starts an escape; write a path with '/', or between single quotes");
  fail_if(mentions("expected value") && rest.starts_with('#'),
          R"(a value is missing, since '#' starts a comment; a colour goes in quotes, as in "#ff8800")");
  fail_if(mentions("expected value") && rest.starts_with('\n'), "a value is missing after '='");
  fail_if(rest.starts_with("//") || rest.starts_with("/*"), "a comment starts with '#'");
  fail_if(rest.starts_with(';'), "a line needs no ';' at its end");
  fail_if(mentions("expected '='") && rest.starts_with(':'), "a key and its value have '=' between them, and not ':'");
  fail_if(mentions("cannot redefine existing table 'emitter'"),
          "write [[emitter]], in double brackets, above each one");
  if (mentions("expected a comment or whitespace") || mentions("expected comma or closing")) {
    fail_if(rest.starts_with(','), "a list goes in square brackets, as in [0, 1, 0], and a fraction has a point");
    fail_if(starts_with_any("+*/"), "this is arithmetic; expressions go in quotes");
  }
  if (mentions("expected comma or closing") && !rest.empty()) {
    const char quote = text[offset - 1];
    fail_if((quote == '"' || quote == '\'') && std::isalnum(static_cast<unsigned char>(rest[0])) != 0,
            "a string ends just before this; is a quote missing earlier in the line?");
    fail(where, "a ',' or a '{}' is missing before this", mentions("array") ? ']' : '}');
  }
  if (mentions("value type") || mentions("parsing boolean") || mentions("parsing floating-point") ||
      mentions("parsing decimal")) {
    const std::string hint = bare_word_hint(word_around(text, offset));
    fail_if(!hint.empty(), hint);
  }
  fail(where, "{}", description);
}

}  // namespace mote
