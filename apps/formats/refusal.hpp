// Readers throw where they find a problem, and their entry points turn that into a Result.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

#include "mote/model.hpp"

namespace mote::app {

/// Why a file cannot be read, without its name.
struct Refusal {
  std::string message;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Refusal{fmt::format(format, std::forward<Args>(args)...)};
}

template <class Read>
auto catch_refusal(const Read& read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const Refusal& refusal) {
    return Diagnostics{{.message = refusal.message}};
  }
}

inline void check_triangle_count(std::uint64_t count) {
  if (count > max_triangles) refuse("a mesh is limited to {} triangles", max_triangles);
}

inline void check_point_count(std::uint64_t count) {
  if (count > max_points) refuse("a file is limited to {} points", max_points);
}

}  // namespace mote::app
