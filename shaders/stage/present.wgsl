// Fills any target with the finished picture.
#import "lib/fullscreen.wgsl"
#import "stage/grade.wgsl"

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return graded(at.uv);
}
