//! help = "Gradient mapping: replaces the colour by that of a gradient at its luminance."
//! keys.gradient = { example = "{ curve = [[0, [0, 0, 0]], [0.5, [1, 0.2, 0]], [1, [4, 3, 1]]] }", min = 0, by = "dot(surface.color.rgb, vec3f(0.2126, 0.7152, 0.0722))", help = "A curve, which follows the luminance unless it has a 'by'. Its alpha multiplies the surface's." }
fn gradient_map(surface: Surface, gradient: vec4f) -> Surface {
  var s = surface;
  s.color = vec4f(gradient.rgb, s.color.a * gradient.a);
  return s;
}
