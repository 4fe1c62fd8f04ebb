//! help = "Blends each particle from where it would have been to a place on a target, pairing near with near. It blends shape.color and shape.normal too. Morphs apply in order, after the other modules."
//! list = "update"
//! keys.to = { help = "The target, as spawn modules. It is placed as births are, and follows the emitter." }
//! keys.amount = { example = '"smoothstep(1, 2, time)"', help = "At 0 a particle is where it would have been, and at 1 on the target." }
fn morph(p: Particle, to: MorphTarget, amount: f32) -> Morph {
  return Morph(amount);
}
