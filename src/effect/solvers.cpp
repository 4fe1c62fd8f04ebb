#include "effect/solvers.hpp"

#include <filesystem>

#include "base/shaders.hpp"
#include "effect/module.hpp"
#include "effect/table_reader.hpp"

namespace mote {
namespace {

SolverInfo read_solver(const Location& file) {
  SolverInfo solver{.name = std::filesystem::path(file.source->name).parent_path().filename().string()};
  const Node declaration = parse_declaration(file);
  Problems problems;
  TableReader reader(declaration, problems);
  reader.require("returns", [&](const Node& n) { solver.returns = n.as_string(); });
  reader.read("state_words", [&](const Node& n) { solver.state_words = n.as_integer(0, 4); });
  reader.read("joins_grid", [&](const Node& n) { solver.joins_grid = n.as_boolean(); });
  reader.read("needs_depth", [&](const Node& n) { solver.needs_depth = n.as_boolean(); });
  reader.finish("a solver's declaration");
  problems.fail_if_any();
  return solver;
}

}  // namespace

const std::vector<SolverInfo>& solver_infos() {
  static const std::vector<SolverInfo> solvers = [] {
    std::vector<SolverInfo> list;
    for (const auto& [path, text] : shader_files()) {
      if (path.ends_with("/solver.wgsl")) list.push_back(read_solver(open_source(std::string(path), text)));
    }
    return list;
  }();
  return solvers;
}

}  // namespace mote
