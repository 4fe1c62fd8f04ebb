// Gives the copy something other than zeros to move, which some memory systems do faster.

@group(0) @binding(0) var<storage, read_write> words: array<vec4u>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = id.y * groups.x * 256u + id.x;
  if index < arrayLength(&words) {
    words[index] = index * vec4u(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  }
}
