// What a host can read of its views, as DrawStats.
#import "shared/records.wgsl"

@binding(auto) var<storage, read_write> draw_counters: DrawCounters;

fn report_overdraw(overdraw: f32) {
  const MIN_REPORTED_OVERDRAW = 16.0;
  if overdraw > MIN_REPORTED_OVERDRAW && bitcast<u32>(overdraw) > atomicLoad(&draw_counters.overdraw) {
    atomicMax(&draw_counters.overdraw, bitcast<u32>(overdraw));
  }
}
