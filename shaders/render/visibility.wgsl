#import "shared/particles.wgsl"
#import "render/view.wgsl"

fn is_shown(instance: Instance) -> bool {
  return (instance.flags & (DRAWABLE | HIDDEN)) == DRAWABLE && (instance.layers & view.layers) != 0u;
}
