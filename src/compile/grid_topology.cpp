#include "compile/grid_topology.hpp"

namespace mote {

Code topology_constants(const GridTopology& topology) {
  Code code;
  code.line("const COLUMNS = {}u;\nconst ROWS = {}u;", topology.columns, topology.rows);
  code.line("const SHEETS = {}u;\n", topology.sheets);
  return code;
}

void declare_topology(Code& code, ValueWriter& values, const GridTopology& topology) {
  code.append(topology_constants(topology));
  code.line("const COLUMN_AXIS = {}u;\nconst ROW_AXIS = {}u;\n", topology.column_axis, topology.row_axis);
  values.declare(code, "grid_spacing", topology.spacing);
}

}  // namespace mote
