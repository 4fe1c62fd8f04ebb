// Adds the colours and the texture of one part of a mesh solid to the G-buffer, where it is the nearest surface.
#import "lib/srgb.wgsl"
#import "stage/mesh_vertices.wgsl"

@binding(auto) var<storage> solid_colors: array<u32>;
@binding(auto) var solid_texture: texture_2d<f32>;

fn decoded(color: vec3f) -> vec3f {
  return select(linear_from_srgb(color), color, solid.has_raw_colors != 0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let color = unpack4x8unorm(solid_colors[solid.first_vertex + index]);
  return solid_vertex(solid.first_vertex + index, vec4f(decoded(color.rgb), 1.0));
}

// The texture has no mipmaps, so a pixel's footprint is supersampled.
@fragment
fn surface_fragment(in: VertexOutput) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(solid_texture));
  let footprint = mat2x2f(dpdx(in.uv), dpdy(in.uv));
  let taps = clamp(ceil(vec2f(length(footprint[0] * size), length(footprint[1] * size))), vec2f(2.0), vec2f(8.0));
  var sum = vec3f();
  for (var y = 0.5; y < taps.y; y += 1.0) {
    for (var x = 0.5; x < taps.x; x += 1.0) {
      let uv = fract(in.uv + footprint * (vec2f(x, y) / taps - 0.5));
      sum += decoded(textureLoad(solid_texture, vec2u(min(uv * size, size - 1.0)), 0).rgb);
    }
  }
  return vec4f(in.color.rgb * sum / (taps.x * taps.y), 1.0);
}
