// Runs a material on a pixel, and samples the draw's own texture where the material has moved it to. The
// generated code declares `run_material`, `run_material_for_uv`, and MATERIAL_OF_ALL: the id if there is only one.
#import "lib/material.wgsl"
#import "render/camera.wgsl"
#import "render/depth.wgsl"
#import "render/shading/texture.wgsl"
#extern material_words first_material_rect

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
  surface: Surface,
  // Where the draw's texture was sampled, and what it has there, premultiplied.
  coords: TexCoords,
  levels: MipLevels,
  texel: vec4f,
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
fn apply_material(id: u32, start: Surface, texture: DrawTexture) -> MaterialResult {
  // A distorting draw need not have modules.
  let own_id = select(id, MATERIAL_OF_ALL, MATERIAL_OF_ALL != 0u && (ALL_FLAGS & MATERIAL) != 0u && (ANY_FLAGS & DISTORTS) == 0u);
  let has_modules = (ANY_FLAGS & MATERIAL) != 0u && own_id != 0u;
  material_derivatives = mat2x2f(texture.coords.ddx, texture.coords.ddy);
  // An orthographic camera is far back along its axis.
  camera.position = view.origin + select(start.position - view.origin - 1e4 * view.forward, view.eye.xyz, view.eye.w != 0.0);
  var out = MaterialResult(start, texture.coords, MipLevels(), vec4f(1.0));
  if texture.is_used {
    if has_modules && (own_id & MOVES_UV) != 0u {
      let moved = run_material_for_uv(own_id, start);
      let uv = fract(moved.uv);
      out.coords = TexCoords(uv.xxxx, uv.yyyy, out.coords.ddx * moved.tiling, out.coords.ddy * moved.tiling);
    }
    out.coords = addressed(out.coords, texture.frames, texture.options);
    out.levels = mip_levels(texture.frames, mip_level(texture.frames, out.coords));
    let colors = sample_frames(out.levels, out.coords.u.xxxx, out.coords.v.xxxx);
    out.texel = vec4f(colors.r.x, colors.g.x, colors.b.x, colors.a.x);
    out.surface = textured(start, out.texel);
  }
  if has_modules {
    out.surface = run_material(own_id, out.surface);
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
