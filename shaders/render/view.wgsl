#import "shared/view.wgsl"

@binding(auto) var<uniform> view: View;
