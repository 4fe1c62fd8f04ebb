// First kernel of a pairing: samples a morph's source, and then its target.
#import "sim/morph/morph.wgsl"
#import "sim/spawn.wgsl"

@binding(auto) var<uniform> pairing_job: PairingJob;
@binding(auto) var<storage, read_write> morph_samples: array<vec4f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= 2u * pairing_job.samples {
    return;
  }
  let sample = id.x % pairing_job.samples;
  enter_instance(pairing_job.instance);
  birth_transform = own_birth_transform();
  let p = spawned_particle(sample);
  var position = pairing_position;
  let targets_before = pairing_job.morph + id.x / pairing_job.samples;
  if targets_before > 0u {
    position = target_position(targets_before - 1u, p, sample, pairing_job.samples) - morph_anchor(p);
  }
  morph_samples[id.x] = vec4f(select(vec3f(), position, is_finite(sum_of(position))), 0.0);
}
