// Runs a material on a quad of pixels, and samples the draw's own texture where the material has moved it to. The
// generated code declares `run_material` and `run_material_for_uv`.
#import "lib/material.wgsl"
#import "render/camera.wgsl"
#import "render/depth.wgsl"
#import "render/shading/texture.wgsl"
#extern material_words first_material_rect

alias SurfaceQuad = array<Surface, 4>;

// The screen-space derivatives of the texture coordinates before the material.
var<private> material_derivatives: mat2x2f;
// For coarse shading, which takes one sample for a quad: its textures are filtered bilinearly, and not trilinearly.
var<private> samples_one_level: bool;

fn material_f32(index: u32) -> f32 {
  return bitcast<f32>(material_words(index).x);
}

fn material_vec3f(index: u32) -> vec3f {
  return bitcast<vec3f>(material_words(index).xyz);
}

fn material_vec4f(index: u32) -> vec4f {
  return bitcast<vec4f>(material_words(index));
}

fn sample_inside(rect: AtlasRect, uv: vec2f) -> vec4f {
  return textureSampleLevel(atlas, atlas_sampler, (uv - 0.5) * rect.scale + rect.center, rect.page, 0.0);
}

// Premultiplied.
fn sample_material_atlas(texture: Texture, uv: vec2f, tiling: vec2f, clamps: bool) -> vec4f {
  let frames = Frames(vec2u(first_material_rect() + texture * RECTS_PER_FRAME), 0.0);
  let levels = mip_levels(frames, mip_level(frames, TexCoords(vec4f(), vec4f(), material_derivatives[0] * tiling, material_derivatives[1] * tiling)));
  let half_texel = 0.501 / levels.coarser.size;
  let inside = select(fract(uv), clamp(uv, half_texel, max(1.0 - half_texel, half_texel)), clamps);
  if samples_one_level {
    return sample_inside(levels.coarser, inside);
  }
  // With no branch between the levels, a quad's pixels share the loads of their rectangles.
  return mix(sample_inside(levels.finer, inside), sample_inside(levels.coarser, inside), fract(levels.level));
}

// Any texture of the draw's own.
struct DrawTexture {
  is_used: bool,
  frames: Frames,
  options: u32,
  // Where it is sampled if the material does not move it.
  coords: TexCoords,
}

struct MaterialResult {
  surfaces: SurfaceQuad,
  // Where the draw's texture was sampled, and its alpha there.
  coords: TexCoords,
  levels: MipLevels,
  alphas: vec4f,
}

fn textured(untextured: Surface, texel: vec4f) -> Surface {
  var surface = untextured;
  let color = texel.rgb / max(texel.a, 1e-6);
  surface.color *= vec4f(color, texel.a);
  surface.glow *= color;
  return surface;
}

// A material that moves `uv` runs twice, and the compiler keeps only what leads to `uv` of the first run. So the draw's
// texture ends up where the whole list puts it, and each module still sees the `uv` of its own place in the list.
fn apply_material(id: u32, start: SurfaceQuad, texture: DrawTexture) -> MaterialResult {
  let has_modules = (ANY_FLAGS & MATERIAL) != 0u && id != 0u;
  material_derivatives = mat2x2f(texture.coords.ddx, texture.coords.ddy);
  // An orthographic camera is far back along its axis.
  camera.position = view.origin + select(start[0].position - view.origin - 1e4 * view.forward, view.eye.xyz, view.eye.w != 0.0);
  var out = MaterialResult(start, texture.coords, MipLevels(), vec4f(1.0));
  if texture.is_used {
    if has_modules && (id & MOVES_UV) != 0u {
      let moved = run_material_for_uv(id, start);
      let uvs = transpose(mat4x2f(moved[0].uv, moved[1].uv, moved[2].uv, moved[3].uv));
      out.coords = TexCoords(fract(uvs[0]), fract(uvs[1]), out.coords.ddx * moved[0].tiling, out.coords.ddy * moved[0].tiling);
    }
    out.coords = addressed(out.coords, texture.frames, texture.options);
    out.levels = mip_levels(texture.frames, mip_level(texture.frames, out.coords));
    let colors = sample_frames(out.levels, out.coords.u, out.coords.v);
    let texels = transpose(mat4x4f(colors.r, colors.g, colors.b, colors.a));
    out.surfaces = array(textured(start[0], texels[0]), textured(start[1], texels[1]), textured(start[2], texels[2]), textured(start[3], texels[3]));
    out.alphas = colors.a;
  }
  if has_modules {
    out.surfaces = run_material(id, out.surfaces);
  }
  return out;
}

// What a material leaves may be anything, so it is made finite and not negative.
fn valid_color(color: vec4f) -> vec4f {
  // The alpha does not depend on the rest, so that a depth prepass can drop the code that leads to those.
  return select(vec4f(), clamp(color, vec4f(), vec4f(MAX_HALF_FLOAT)), vec4(vec3(is_finite(color.r + color.g + color.b)), is_finite(color.a)));
}

// Premultiplied, with the alpha times `occlusion`; or for an opaque draw, straight.
fn blended_color(surface: Surface, light: vec3f, occlusion: f32) -> vec4f {
  let straight = valid_color(vec4f(surface.color.rgb * light + surface.glow, surface.color.a));
  if IS_OPAQUE {
    return straight;
  }
  return vec4f(straight.rgb, occlusion) * min(straight.a, 1.0 / max(occlusion, 1e-6));
}

// For `blend = "distort"`: the offset in pixels to what shows through, as through a lens with this normal. `strength` is
// the largest. Nothing is taken from in front of the particle, which would smear it.
fn distortion_of(surface: Surface, strength: f32, pixel: vec2f, depth: f32) -> vec4f {
  let offset = vec2f(-dot(surface.normal, view.right), dot(surface.normal, view.up)) * (strength * valid_color(surface.color).a);
  // The four texels of a bilinear sample.
  let source = vec4u(clamp((pixel + offset).xyxy + vec4f(-0.5, -0.5, 0.5, 0.5), vec4f(), vec2f(view.size).xyxy - 1.0));
  let nearest = min(min(depth_at(source.xy), depth_at(source.zy)), min(depth_at(source.xw), depth_at(source.zw)));
  return select(vec4f(), vec4f(offset, 0.0, 0.0), is_finite(offset.x + offset.y) && nearest >= depth);
}
