// Maps particle ids to the nodes of cloth sheets. The generated code declares COLUMNS, ROWS, and SHEETS, the capacity
// of an instance.

const SHEET_NODES = COLUMNS * ROWS;
const INSTANCE_NODES = SHEETS * SHEET_NODES;

fn node_index(instance: u32, id: u32) -> u32 {
  return instance * INSTANCE_NODES + id % INSTANCE_NODES;
}

// The column and row of a particle id or a node index.
fn cell_of(index: u32) -> vec2i {
  return vec2i(vec2u(index % COLUMNS, index / COLUMNS % ROWS));
}

fn is_in_sheet(cell: vec2i) -> bool {
  return all(bitcast<vec2u>(cell) < vec2u(COLUMNS, ROWS));
}

// The id or index of the node `offset` columns and rows from this one.
fn offset_node(index: u32, offset: vec2i) -> u32 {
  return index + bitcast<u32>(offset.x + offset.y * i32(COLUMNS));
}
