// Stands in for morph.wgsl, in an emitter that has no morphs.

fn begin_morphing(local: Particle) {}

fn morph_step(start: Particle, end: Particle, old_index: u32) -> array<Particle, 2> {
  return array(start, end);
}
