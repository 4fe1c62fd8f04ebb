// What inputs/pack.wgsl does.
const PACK_POINTS = 0u;
const PACK_TRIANGLES = 1u;
const PACK_CDF = 2u;
const PACK_POSE = 3u;
const PACK_TEXELS = 4u;

// The host's attributes. A pose's matrices and whole texels go as POSITIONS.
const POSITIONS = 0u;
const COLORS = 1u;
const NORMALS = 2u;
const VELOCITIES_OR_WEIGHTS = 3u;
const JOINTS = 4u;
const INDICES = 5u;
const HOST_ATTRIBUTES = 6u;

// As Attribute::Type.
const FLOAT32 = 0u;
const UINT8 = 1u;
const UINT16 = 2u;
const UINT32 = 3u;

struct PackJob {
  kind: u32,
  count: u32,
  vertex_count: u32,
  has_raw_colors: u32,
  // Of the arrays that it writes, or 0. For points: themselves, normals, velocities and float colours. For triangles:
  // the CDF, which the vertices follow, colours and skin.
  addresses: vec4u,
  // For each: its offset in its binding and its stride, in bytes, its type, and its components, or 0 if it is absent.
  attributes: array<vec4u, HOST_ATTRIBUTES>,
}
