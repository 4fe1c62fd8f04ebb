// Meshes, at rest or animated. An entry has the address of its triangles, their count, and the addresses of any colours
// and of any MeshMotion.
//
//   triangles  the CDF of their areas, a texel each; and then two texels for each vertex
//   colours    a texel for each triangle: its vertices' 8-bit colours, and the address of any texture; or for a
//              draw, its layer
//   texture    its size, and then four pixels to a texel
//   skin       a texel for each vertex: four 16-bit joints, and their 16-bit weights
//   pose       three texels for each joint: the rows of its skinning matrix
#import "lib/assets.wgsl"

struct MeshVertex {
  position: vec3f,
  normal: vec3f,
  uv: vec2f,
}

// The two keyframes that a mesh is between: frames of a file's animation, or the host's latest two.
struct MeshMotion {
  vertices: vec2u,
  skin: u32,
  poses: vec2u,
  joints: u32,
  blend: f32,
  blend_per_second: f32,
}

fn motion_at_rest(entry: vec4u) -> MeshMotion {
  return MeshMotion(vec2u(entry.x + entry.y), 0u, vec2u(), 0u, 0.0, 0.0);
}

// It is stored as the addresses of the skin, the earlier vertices and the two poses; and then the counts of joints and
// of frames, and the seconds that those span. An animation's poses follow each other. The host's have no count.
fn motion_of(entry: vec4u, speed: f32, offset: f32) -> MeshMotion {
  let vertices = entry.x + entry.y;
  if !(HAS_SKINS || HAS_INPUTS) || entry.w == 0u {
    return motion_at_rest(entry);
  }
  let addresses = asset_words(entry.w);
  let counts = asset_words(entry.w + 1u);
  let per_second = 1.0 / bitcast<f32>(counts.z);
  if is_input_address(entry.w) {
    let after_frame = table.rows[instance_index].instance.seconds_after_frame - clock_steps_ago * STEP_SECONDS;
    let blend = max(1.0 + after_frame * per_second, 0.0);
    return MeshMotion(vec2u(addresses.y, vertices), addresses.x, addresses.zw, counts.x, blend, per_second);
  }
  let spans = f32(counts.y - 1u);
  let frame = fract(cycle(speed * per_second) + offset * per_second) * spans;
  let first = min(u32(frame), counts.y - 2u);
  let poses = addresses.z + 3u * counts.x * vec2u(first, first + 1u);
  return MeshMotion(vec2u(vertices), addresses.x, poses, counts.x, frame - f32(first), speed * spans * per_second);
}

// At the first keyframe or the second, with linear blend skinning.
fn keyframe_vertex(motion: MeshMotion, keyframe: u32, index: u32) -> MeshVertex {
  let a = asset_numbers(motion.vertices[keyframe] + 2u * index);
  let b = asset_numbers(motion.vertices[keyframe] + 2u * index + 1u);
  var vertex = MeshVertex(a.xyz, b.xyz, vec2f(a.w, b.w));
  if (HAS_SKINS || HAS_INPUTS) && motion.joints > 0u {
    let skin = asset_words(motion.skin + index);
    let joints = min(vec4u(skin.x & 0xffffu, skin.x >> 16u, skin.y & 0xffffu, skin.y >> 16u), vec4u(motion.joints - 1u));
    let weights = vec4f(unpack2x16unorm(skin.z), unpack2x16unorm(skin.w));
    var rows = mat3x4f();
    for (var i = 0u; i < 4u; i++) {
      if weights[i] > 0.0 {
        let at = motion.poses[keyframe] + 3u * joints[i];
        rows += mat3x4f(asset_numbers(at), asset_numbers(at + 1u), asset_numbers(at + 2u)) * (weights[i] / dot(weights, vec4f(1.0)));
      }
    }
    if any(weights > vec4f()) {
      vertex.position = vec4f(vertex.position, 1.0) * rows;
      vertex.normal = transform_normal(rows, vertex.normal);
    }
  }
  return vertex;
}

struct MovingVertex {
  vertex: MeshVertex,
  velocity: vec3f,
}

fn moving_vertex(motion: MeshMotion, index: u32) -> MovingVertex {
  var vertex = keyframe_vertex(motion, 1u, index);
  var velocity = vec3f();
  if (HAS_SKINS || HAS_INPUTS) && (motion.vertices.x != motion.vertices.y || motion.poses.x != motion.poses.y) {
    let earlier = keyframe_vertex(motion, 0u, index);
    velocity = (vertex.position - earlier.position) * motion.blend_per_second;
    vertex.position = mix(earlier.position, vertex.position, motion.blend);
    vertex.normal = normalize_or(mix(earlier.normal, vertex.normal, motion.blend), vertex.normal);
  }
  return MovingVertex(vertex, velocity);
}

fn vertex_of(mesh: Mesh, index: u32) -> MeshVertex {
  return moving_vertex(motion_of(asset_entry(mesh), 1.0, 0.0), index).vertex;
}

// The vertex colours times the nearest pixel of the texture, which repeats.
fn color_on_triangle(words: vec4u, weights: vec3f, uv: vec2f) -> vec4f {
  var color = mat3x4f(color_of_rgba8(words.x), color_of_rgba8(words.y), color_of_rgba8(words.z)) * weights;
  if words.w != 0u {
    let size = asset_words(words.w).xy;
    let pixel = min(vec2u(fract(uv) * vec2f(size)), size - 1u);
    let index = pixel.y * size.x + pixel.x;
    color *= color_of_rgba8(asset_words(words.w + 1u + index / 4u)[index % 4u]);
  }
  return color;
}

// Samples the surface uniformly by its area at rest. Any animation is at `speed` * time + `offset` seconds.
fn sample_mesh(mesh: Mesh, speed: f32, offset: f32) -> SourceSample {
  let entry = asset_entry(mesh);
  let motion = motion_of(entry, speed, offset);
  let triangle = choose_by_weight(entry.x, entry.y);
  let corners = array(
    moving_vertex(motion, 3u * triangle), moving_vertex(motion, 3u * triangle + 1u), moving_vertex(motion, 3u * triangle + 2u));
  let a = corners[0].vertex;
  let b = corners[1].vertex;
  let c = corners[2].vertex;
  let square = vec2f(random(), random());
  // Barycentric coordinates: a sample of the unit square, folded into the triangle.
  let u = select(square, 1.0 - square, square.x + square.y > 1.0);
  let weights = vec3f(1.0 - u.x - u.y, u);
  var sample = SourceSample(
    a.position + (b.position - a.position) * u.x + (c.position - a.position) * u.y,
    normalize_or(a.normal + (b.normal - a.normal) * u.x + (c.normal - a.normal) * u.y, a.normal),
    mat3x3f(corners[0].velocity, corners[1].velocity, corners[2].velocity) * weights, shape.color);
  if entry.z != 0u {
    sample.color = color_on_triangle(asset_words(entry.z + triangle), weights, mat3x2f(a.uv, b.uv, c.uv) * weights);
  }
  return sample;
}

// The position and the normal of a sample.
fn random_spot_on(mesh: Mesh) -> mat2x3f {
  let sample = sample_mesh(mesh, 1.0, 0.0);
  return mat2x3f(sample.position, sample.normal);
}
