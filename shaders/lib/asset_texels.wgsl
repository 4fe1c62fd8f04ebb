// The texel at an address of a texture of assets.
#import "shared/assets.wgsl"

// Its z is the layer.
fn texel_at(address: u32) -> vec3u {
  let row = (address & ~INSTANCE_ADDRESS) / ASSET_ROW;
  return vec3u(address % ASSET_ROW, row % ASSET_LAYER_ROWS, row / ASSET_LAYER_ROWS);
}
