#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace mote {

/// One thing that is wrong, and where. A problem that belongs to no file has an empty `file` and line 0.
struct Diagnostic {
  std::string message;
  std::string file;
  std::uint32_t line = 0;    ///< From 1.
  std::uint32_t column = 0;  ///< From 1, in characters.
  std::string excerpt;       ///< The line itself and, beneath it, a caret.

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// `FILE:LINE:COLUMN: message` and the excerpt for each problem, ready to print.
std::string to_string(const Diagnostics& problems);

/// A value, or the reasons why there is none. Test it before taking the value.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
  Result() = default;
  Result(T value) : outcome_(std::move(value)) {}
  Result(Diagnostics problems) : outcome_(std::move(problems)) {}

  explicit operator bool() const { return outcome_.index() == 0; }

  T& operator*() & { return std::get<0>(outcome_); }
  const T& operator*() const& { return std::get<0>(outcome_); }
  T&& operator*() && { return std::get<0>(std::move(outcome_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

  /// Empty on success.
  [[nodiscard]] Diagnostics problems() const { return *this ? Diagnostics{} : std::get<1>(outcome_); }

private:
  std::variant<T, Diagnostics> outcome_;
};

/// A future for a GPU readback. It is fulfilled after the commands that request it are submitted and run, while the
/// host processes WebGPU's events. It may outlive the engine, and dropping it early is harmless.
template <class T>
class [[nodiscard]] Pending {
public:
  Pending() = default;
  Pending(Result<T> known_already) { fulfil(std::move(known_already)); }

  /// Null until it is fulfilled.
  [[nodiscard]] Result<T>* get() const {
    std::optional<Result<T>>& answer = *answer_;
    return answer ? &*answer : nullptr;
  }

  /// For the producer. Calls after the first are ignored.
  void fulfil(Result<T> answer) const {
    if (!answer_->has_value()) answer_->emplace(std::move(answer));
  }

private:
  std::shared_ptr<std::optional<Result<T>>> answer_ = std::make_shared<std::optional<Result<T>>>();
};

}  // namespace mote
