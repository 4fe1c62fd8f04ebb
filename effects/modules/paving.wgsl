//! help = "Paving stones on level ground, with puddles and the specular reflection of one light."
//! keys.size = { default = [0.22, 0.15], min = 0.001, help = "Of a stone, along x and z." }
//! keys.bevel = { default = 0.04, min = 0.001, help = "The width of a stone's rounded edge." }
//! keys.puddles = { default = 0, min = 0, max = 1, help = "Roughly the fraction that is under water." }
//! keys.light_position = { default = [0, 3, 0], help = "Of the light that it reflects." }
//! keys.light_color = { default = [0, 0, 0], min = 0, help = "Of that light." }
//! keys.sky = { default = [0, 0, 0], min = 0, help = "The colour that it reflects at grazing angles." }
fn paving(surface: Surface, size: vec2f, bevel: f32, puddles: f32, light_position: vec3f, light_color: vec3f, sky: vec3f) -> Surface {
  var s = surface;
  let at = s.position.xz;
  let broad = noise(vec3f(0.8 * at, 3.3));
  let grain = vec2f(noise(vec3f(23.0 * at, 0.5)), noise(vec3f(23.0 * at, 7.5)));
  // Detail fades with distance, against aliasing.
  let detail = 1.0 - smoothstep(5.0, 16.0, distance(camera.position, s.position));

  var grid = (at + vec2f(0.0, 0.6 * bevel * broad) + 0.1 * bevel * grain) / size;
  grid.x += 0.5 * floor(grid.y) + 0.3 * per_cell(vec2f(floor(grid.y))).x;
  let stone = per_cell(floor(grid));
  let local = (fract(grid) - 0.5) * size;
  let edge = max(abs(local) - 0.5 * size + bevel, vec2f()) / bevel;
  let joint = smoothstep(0.65, 1.0, length(edge)) * detail;
  let stone_slope = 0.45 * sign(local) * edge * edge + 0.16 * (stone.xy - 0.5) + 0.09 * grain;

  let water = smoothstep(0.0, 0.2, broad + 0.2 * joint + 0.15 * stone.z + 1.6 * puddles - 0.95);
  let waves = 0.09 * vec2f(noise(vec3f(11.0 * at, 4.0 * time)), noise(vec3f(11.0 * at, 4.0 * time + 9.0)));
  let slope = mix(stone_slope, waves, water) * detail;
  s.normal = normalize(vec3f(slope.x, 1.0, slope.y));
  let albedo = mix(0.9, 0.55 + 0.7 * stone.z + 0.15 * grain.x, detail) * (1.0 - 0.85 * joint) * (1.0 + 0.4 * broad);
  s.color = vec4f(s.color.rgb * albedo * (1.0 - 0.65 * water), s.color.a);

  // An anisotropic lobe, stretched towards the camera as on a wet road, with Schlick's Fresnel term.
  let to_eye = normalize(camera.position - s.position);
  let to_light = light_position - s.position;
  let error = (normalize(to_eye + normalize(to_light)) - s.normal).xz;
  let forward = normalize(to_eye.xz + vec2f(1e-5));
  let spread = vec2f(dot(error, forward), dot(error, vec2f(-forward.y, forward.x))) / mix(vec2f(0.17, 0.12), vec2f(0.22, 0.06), water);
  let falloff = 1.0 + dot(spread, spread);
  let lobe = mix(13.0, 26.0, water) / (falloff * falloff);
  let reflectance = 0.03 + 0.97 * pow(clamp(1.0 - dot(s.normal, to_eye), 1e-4, 1.0), 5.0);
  s.glow += reflectance * (1.0 - joint * (1.0 - water)) * (light_color * lobe / (0.1 + dot(to_light, to_light)) + sky * (0.45 + 0.55 * water));
  return s;
}

// Three random numbers from 0 to 1.
fn per_cell(cell: vec2f) -> vec3f {
  let index = bitcast<vec2u>(vec2i(cell));
  var bits = index.x * 0x9e3779b9u + index.y * 0x7f4a7c15u;
  bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
  return unpack4x8unorm(bits ^ (bits >> 16u)).xyz;
}
