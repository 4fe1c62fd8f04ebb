//! help = "Alpha erosion (dissolve): removes what is darkest in a texture first, behind a glowing edge."
//! keys.texture = { help = "Its red times its alpha is the order of erosion." }
//! keys.amount = { default = 0.5, min = 0, max = 1, help = "At 0 it is whole, and at 1 it is gone." }
//! keys.softness = { default = 0.01, min = 0, help = "The range of the texture's values over which it fades." }
//! keys.edge = { default = 0, min = 0, help = "The range of the texture's values that the edge covers." }
//! keys.edge_color = { default = [4, 1, 0], min = 0, help = "It is emissive." }
//! keys.tiling = { default = [1, 1], help = "How many times its texture repeats." }
//! keys.speed = { default = [0, 0], help = "Its texture scrolls by this much each second." }
//! keys.offset = { default = [0, 0], help = "Of its texture. A range gives each particle its own." }
fn erode(
  surface: Surface, texture: Texture, amount: f32, softness: f32, edge: f32, edge_color: vec4f, tiling: vec2f, speed: vec2f, offset: vec2f,
) -> Surface {
  var s = surface;
  let texel = sample_texture(texture, s, tiling, offset + speed * time);
  let fade = max(softness, 1e-4);
  // The threshold starts below 0, so that nothing shows at first.
  let above = texel.r * texel.a - mix(-fade - edge, 1.0, amount);
  s.color.a *= saturate(above / fade);
  let on_edge = edge_color.a * saturate(2.0 * (fade + edge - above) / max(edge, 1e-4)) * f32(edge > 0.0);
  s.color = vec4f(s.color.rgb * (1.0 - on_edge), s.color.a);
  s.glow = mix(s.glow, edge_color.rgb, on_edge);
  return s;
}
