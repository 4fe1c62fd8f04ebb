// Tone maps into a render target of any format.
#import "lib/fullscreen.wgsl"
#import "stage/tone_map.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return tone_mapped(in.uv);
}
