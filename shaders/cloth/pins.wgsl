#import "lib/effect.wgsl"

// Asks a node's keys for this step, and brings `as_node` up to date: one that is newly pinned is held where it is.
fn settle_pin(p: Particle) -> Cloth {
  sweep_inputs(0.0);
  let cloth = cloth_of(p);
  hold_inputs();
  if as_node.is_loose != 0u {
    as_node.anchor = select(p.position, vec4f(p.position, 1.0) * inverse_of(world_from_local_at(1.0)), IS_PLACED) - cloth.pin_offset;
  }
  as_node.is_loose = u32(!cloth.pinned);
  return cloth;
}
