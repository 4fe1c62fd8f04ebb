#import "shared/particles.wgsl"

// By instance.
@binding(auto) var<storage, read_write> emissions: array<Emission>;

// The load spares the atomic write in every step but the first.
fn set_warning(instance: u32, flag: u32) {
  if (atomicLoad(&emissions[instance].warning_flags) & flag) == 0u {
    atomicOr(&emissions[instance].warning_flags, flag);
  }
}
