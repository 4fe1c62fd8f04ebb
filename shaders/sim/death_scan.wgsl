#import "sim/compaction.wgsl"

// For each word of death bits: the word, and the exclusive prefix sum of deaths. sim/schedule.wgsl writes it.
@binding(auto) var<storage> death_scan: array<vec2u>;
