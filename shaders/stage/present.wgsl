// Fills any target with the finished picture.
#import "stage/grade.wgsl"
#import "lib/fullscreen.wgsl"

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return graded(at.uv);
}
