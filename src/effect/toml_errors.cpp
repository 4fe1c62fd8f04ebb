#include "effect/toml_errors.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace mote {
namespace {

/// The value without quotes that `offset` lies in or just after, up to a blank.
std::string_view word_around(std::string_view text, std::size_t offset) {
  constexpr std::string_view breaks = " \t\n=,[]{}";
  const std::size_t first = offset == 0 ? 0 : text.find_last_of(breaks, offset - 1) + 1;
  return text.substr(first, text.find_first_of(breaks, offset) - first);
}

/// For a value that is neither in quotes nor a number.
std::string advice_on_word(std::string_view word) {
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
  const auto says = [&](std::string_view words) { return description.find(words) != std::string_view::npos; };
  const std::string_view rest = text.substr(offset);
  const auto starts_with_any = [&](std::string_view signs) { return rest.find_first_of(signs) == 0; };
  const auto refuse_if = [&](bool holds, std::string_view message) {
    if (holds) fail(where, "{}", message);
  };
  refuse_if(says("control characters") && says("string") && rest.starts_with('\n'),
            "this line ends inside a string; its closing quote is missing");
  refuse_if(says("string") && says("end-of-file"), "the file ends inside a string; its closing quote is missing");
  refuse_if(says("escape sequence") || says("unicode scalar sequence"),
            "between double quotes '\\' starts an escape; write a path with '/', or between single quotes");
  refuse_if(says("expected value") && rest.starts_with('#'),
            R"(a value is missing, since '#' starts a comment; a colour goes in quotes, as in "#ff8800")");
  refuse_if(says("expected value") && rest.starts_with('\n'), "a value is missing after '='");
  refuse_if(rest.starts_with("//") || rest.starts_with("/*"), "a comment starts with '#'");
  refuse_if(rest.starts_with(';'), "a line needs no ';' at its end");
  refuse_if(says("expected '='") && rest.starts_with(':'), "a key and its value have '=' between them, and not ':'");
  refuse_if(says("cannot redefine existing table 'emitter'"), "write [[emitter]], in double brackets, above each one");
  if (says("expected a comment or whitespace") || says("expected comma or closing")) {
    refuse_if(rest.starts_with(','), "a list goes in square brackets, as in [0, 1, 0], and a fraction has a point");
    refuse_if(starts_with_any("+*/"), "this is arithmetic; expressions go in quotes");
  }
  if (says("expected comma or closing") && !rest.empty()) {
    const char quote = text[offset - 1];
    refuse_if((quote == '"' || quote == '\'') && std::isalnum(static_cast<unsigned char>(rest[0])) != 0,
              "a string ends just before this; is a quote missing earlier in the line?");
    fail(where, "a ',' or a '{}' is missing before this", says("array") ? ']' : '}');
  }
  if (says("value type") || says("parsing boolean") || says("parsing floating-point") || says("parsing decimal")) {
    const std::string advice = advice_on_word(word_around(text, offset));
    refuse_if(!advice.empty(), advice);
  }
  fail(where, "{}", description);
}

}  // namespace mote
