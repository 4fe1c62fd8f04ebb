//! help = "Pushes particles away from the pointer."
//! keys.radius = { help = "In pixels. The force falls smoothly to nothing there." }
//! keys.strength = { help = "The acceleration at the pointer." }
fn repel(p: Particle, radius: f32, strength: f32) -> Force {
  let outward = vec3f(p.position.xy - pointer.xy, 0.0);
  let nearness = f32(pointer_active) * saturate(1.0 - length(outward) / radius);
  return Force(outward / max(length(outward), 1.0) * strength * nearness * nearness, 0.0);
}
