#import "shared/particles.wgsl"

// Indexed by instance.
@binding(auto) var<storage, read_write> emissions: array<Emission>;

// The load avoids the atomic write once the flag is set.
fn set_warning(instance: u32, flag: u32) {
  if (atomicLoad(&emissions[instance].warning_flags) & flag) == 0u {
    atomicOr(&emissions[instance].warning_flags, flag);
  }
}
