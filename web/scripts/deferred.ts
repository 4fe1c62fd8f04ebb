// What a plain effect does without, and src/wasm/deferred.ts fetches when the library first reaches for any of it.
//
// That call fails. So each of these must first be reached either while an effect loads, which is then tried again, or
// after something else here has been. The lens is the exception: see `has_lens_files` in the library.

/** By path. A file stays in mote.js if one that stays imports it. */
export const deferredShaders = [
  // Every effect reads the solvers' declarations.
  /^sim\/solvers\/(?!.*\/solver\.wgsl)/,
  /^sim\/spatial_hash\/(?!empty_query)/,
  /^sim\/morph\/(?!none)/,
  /^inputs\//,
  /^stage\/mesh/,
  /^sim\/(count|write|report)_events\.wgsl/,
  /^render\/(lens|liquid|triangles)\//,
  // The host's view asks for scene_light, and cannot wait.
  /^render\/lighting\/(?!scene_light)/,
  /^render\/geometry\/(blurred_points|meshes|no_splats|own_material|ribbon|sheet|sort_keys|surface|walls)/,
  /^render\/.*(faces|face_material)\.wgsl/,
  /\/(active_list|grid_topology)\.wgsl/,
  /^shared\/lens\.wgsl/,
];

/** By C++ name. Whatever only they call goes with them. The build fails if one matches nothing, as when it is inlined. */
export const deferredFunctions = [
  /^mote::(bake_sdf|mesh_of|primitive_mesh|read_fga|read_obj|noise_image)$/,
  /^mote::(closed_radius|is_inside_out|projected_size)$/,
  /^mote::(skin_of|point_cloud_of|trimmed|Assets::skin|ModuleCallReader::read_asset)$/,
  /^mote::(bind_attribute|InputPacker::pack|InstanceAssets::(adopt|entry)|TexelHeap::reserve|Pairing::build)$/,
  /^mote::Interactions::Interactions$/,
  /^mote::(ClothSolver|SphSolver|NeighbourSearch)::(reserve|solve)$/,
  /^mote::ViewRecording::prepare_liquid$/,
  /^mote::LayerBlur::run$/,
];
