// Particles as the nodes of a grid's sheets, by their ids. The generated code declares COLUMNS, ROWS, and the SHEETS
// that an instance has room for.

const SHEET_NODES = COLUMNS * ROWS;
const INSTANCE_NODES = SHEETS * SHEET_NODES;

fn node_index(instance: u32, id: u32) -> u32 {
  return instance * INSTANCE_NODES + id % INSTANCE_NODES;
}

// Of an id, or of a node's index.
fn cell_of(number: u32) -> vec2i {
  return vec2i(vec2u(number % COLUMNS, number / COLUMNS % ROWS));
}

fn is_in_sheet(cell: vec2i) -> bool {
  return all(bitcast<vec2u>(cell) < vec2u(COLUMNS, ROWS));
}

// The id or index of the node that is `across` from this one.
fn moved_by(number: u32, across: vec2i) -> u32 {
  return number + bitcast<u32>(across.x + across.y * i32(COLUMNS));
}
