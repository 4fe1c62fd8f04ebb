// Reads the host's strided arrays.
#import "shared/inputs.wgsl"

@binding(auto) var<uniform> pack_job: PackJob;
@binding(auto) var<storage> host_positions: array<u32>;
@binding(auto) var<storage> host_colors: array<u32>;
@binding(auto) var<storage> host_normals: array<u32>;
@binding(auto) var<storage> host_velocities_or_weights: array<u32>;
@binding(auto) var<storage> host_joints: array<u32>;
@binding(auto) var<storage> host_indices: array<u32>;

fn host_word(source: u32, index: u32) -> u32 {
  switch source {
    case POSITIONS: { return host_positions[index]; }
    case COLORS: { return host_colors[index]; }
    case NORMALS: { return host_normals[index]; }
    case VELOCITIES_OR_WEIGHTS: { return host_velocities_or_weights[index]; }
    case JOINTS: { return host_joints[index]; }
    default: { return host_indices[index]; }
  }
}

fn has_attribute(source: u32) -> bool {
  return pack_job.attributes[source].w != 0u;
}

fn type_of_attribute(source: u32) -> u32 {
  return pack_job.attributes[source].z;
}

fn component_bits(source: u32) -> u32 {
  return vec4u(32u, 8u, 16u, 32u)[type_of_attribute(source)];
}

// Four components of an element, from `first` on. Those that it lacks are 0.
fn attribute_words(source: u32, element: u32, first: u32) -> vec4u {
  let desc = pack_job.attributes[source];
  let bits = component_bits(source);
  var words = vec4u();
  for (var i = 0u; i < 4u; i++) {
    if first + i < desc.w {
      let byte = desc.x + element * desc.y + (first + i) * (bits / 8u);
      words[i] = (host_word(source, byte / 4u) >> (8u * (byte % 4u))) & (0xffffffffu >> (32u - bits));
    }
  }
  return words;
}

// Integers are normalised.
fn attribute_numbers(source: u32, element: u32) -> vec4f {
  let words = attribute_words(source, element, 0u);
  let largest = f32(0xffffffffu >> (32u - component_bits(source)));
  return select(vec4f(words) / largest, bitcast<vec4f>(words), type_of_attribute(source) == FLOAT32);
}
