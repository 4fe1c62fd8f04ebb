// A layer's pixels in square cells of 2, 4, 8 and 16, for wide blurs. A cell has a near and a far group, so that what is
// sharp does not bleed into what is blurred. Each has a texel, and the levels lie one above another.
#import "render/lens/pixels.wgsl"

struct CellGroup {
  // The mean of its pixels.
  mean: BlurPixel,
  // In pixels.
  centroid: vec2f,
  area: f32,
}

// The first row of the cells of this size, in a texture of `height`.
fn first_cell_row(size: u32, height: u32) -> u32 {
  return height - 2u * height / size;
}

// `group.centroid` is from the cell's corner, and it has at least one pixel.
fn pack_cell_group(group: CellGroup, size: u32) -> vec4u {
  let rest = pack4x8unorm(vec4f(group.centroid / f32(size), bitcast<f32>(group.mean.word), (group.area - 1.0) / 255.0));
  return vec4u(pack_halves(group.mean.color), bitcast<u32>(group.mean.depth), rest);
}

fn unpack_cell_group(texel: vec4u, size: u32) -> CellGroup {
  let rest = unpack4x8unorm(texel.w);
  return CellGroup(BlurPixel(unpack_halves(texel.xy), bitcast<f32>(texel.z), bitcast<u32>(rest.z)), rest.xy * f32(size), f32((texel.w >> 24u) + 1u));
}
