//! help = "Fits an image to the viewport, and covers it with dots. Sets 'home', 'tint' and 'width'."
//! keys.file = { help = "The image." }
//! keys.fill = { help = "The fraction of the viewport's width or height that it takes." }
const POOL = 32768.0;
// Dots for each square of their own diameter.
const COVERAGE = 2.4;

fn picture(particle: Particle, file: Picture, fill: f32) -> Particle {
  var p = particle;
  // Where its pixels are stored, how many are not transparent, and its width and height.
  let header = vec4f(asset_words(file));
  let scale = fill * min(viewport.x / header.z, viewport.y / header.w);
  let dab = random_dab_of(file);
  p.home = vec3f(0.5 * viewport + dab[0].xy * header.z * scale, dab[0].x + 0.5);
  p.tint = vec4f(dab[1], 1.0);

  // A larger picture has larger dots, as well as more.
  let area = header.y * scale * scale;
  let diameter = max(max(pow(area, 0.25) / 8.0, 1.2), sqrt(COVERAGE * area / POOL));
  p.width = diameter * f32(f32(p.id) < COVERAGE * params.density * area / (diameter * diameter));
  return p;
}
