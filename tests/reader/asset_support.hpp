// For the tests of meshes and fields.
#pragma once

#include <gmock/gmock.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "asset/lattice.hpp"
#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote::test {

inline std::vector<Facet> facets_of(const Mesh& mesh) {
  std::vector<Facet> facets(mesh.vertices.size() / 3);
  for (std::size_t at = 0; at < mesh.vertices.size(); ++at) facets[at / 3][at % 3] = to_glm(mesh.vertices[at].position);
  return facets;
}

/// Why `read` refuses the text, or "" if it does not.
template <class Read>
std::string error_from(const Read& read, std::string_view text) {
  // A copy with nothing after it, so that the sanitizer sees any read past the end.
  const std::vector<char> exact(text.begin(), text.end());
  try {
    read(std::string_view(exact.data(), exact.size()));
    return "";
  } catch (const Failure& failure) {
    return failure.what();
  }
}

/// Every truncation of the text, and many copies with a few bytes changed, added or taken out.
inline std::vector<std::string> mutated_copies(std::string_view good) {
  using namespace std::string_view_literals;
  constexpr std::string_view bytes = "0123456789-+.e/,\\# \t\r\nvfsnt\0\xFF"sv;
  std::vector<std::string> copies;
  copies.reserve(good.size());
  for (std::size_t length = 0; length < good.size(); ++length) copies.emplace_back(good.substr(0, length));
  std::mt19937 random(good.size());
  for (int i = 0; i < 2000; ++i) {
    std::string& text = copies.emplace_back(good);
    for (std::size_t edits = 1 + (random() % 3); edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 2;
      const std::size_t added = random() % 3;
      text.replace(at, removed, added, bytes[random() % bytes.size()]);
    }
  }
  return copies;
}

}  // namespace mote::test
