#include "sim/solvers/cloth/cloth.hpp"
#include "sim/solvers/neighbours/neighbours.hpp"
#include "sim/solvers/sph/sph.hpp"

namespace mote {

std::unique_ptr<Solver> make_solver(std::string_view name, const SolverDesc& desc) {
  if (name == "cloth") return make_cloth_solver(desc);
  if (name == "neighbours") return make_neighbour_search(desc);
  if (name == "sph") return make_sph_solver(desc);
  fail("there is no solver named '{}'", name);
}

}  // namespace mote
