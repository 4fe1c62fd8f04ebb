// Appends the clusters that have any light to the view's lights, an invocation to each.
#import "lib/scan.wgsl"
#import "render/lighting/clusters.wgsl"

@binding(auto) var<uniform> lighting_params: LightingParams;
@binding(auto) var<storage, read_write> light_table: LightTable;

fn cluster_sums(first: u32) -> vec4f {
  return vec4f(vec4u(cluster_keys(first), atomicLoad(&light_clusters[first + 3u])));
}

@compute @workgroup_size(256)
fn main(@builtin(local_invocation_index) lane: u32) {
  let each = lighting_params.clusters_across * lighting_params.clusters_across * lighting_params.clusters_across;
  let index = min(lane / each, lighting_params.cluster_rows - 1u);
  let first = index * CLUSTER_ROW_WORDS + CLUSTER_WORDS * (1u + lane % each);
  let color = cluster_sums(first);
  let has_light = lane / each == index && color.w > 0.0;
  let scanned = scan(lane, vec2u(u32(has_light), 0u));
  if has_light {
    let row = cluster_row(index);
    let moments = cluster_sums(first + 4u) / color.w;
    let spread = max(4.0 * moments.w - dot(moments.xyz, moments.xyz), 0.0) * row.unit * row.unit;
    light_table.lights[light_table.header.first_emitted + scanned.exclusive.x] =
      LocalLight(row.low + moments.xyz * row.unit, 0.0, color.rgb * (row.brightest / CLUSTER_SCALE), spread, vec3f(), 1.0);
  }
  if lane == 0u {
    light_table.header.count = light_table.header.first_emitted + scanned.total.x;
  }
}
