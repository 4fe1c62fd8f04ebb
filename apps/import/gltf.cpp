#include "import/gltf.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "formats/refusal.hpp"
#include "formats/text.hpp"
#include "import/gltf_primitive.hpp"

namespace mote::app {
namespace {

/// Primitives under nodes. A few kilobytes can ask for millions.
constexpr std::size_t max_primitive_instances = 200'000;

void check_required_extensions(const Json& root) {
  static const std::set<std::string> known{"EXT_texture_webp", "KHR_lights_punctual", "KHR_mesh_quantization",
                                           "KHR_texture_transform"};
  for (const Json& required : member(root, "extensionsRequired")) {
    const auto& name = required.get_ref<const std::string&>();
    // The material extensions change only how a surface reflects.
    if (!known.contains(name) && !name.starts_with("KHR_materials_"))
      refuse("it needs the extension {}, which mote does not read; export it without", excerpt(name));
  }
}

glm::dmat4 compose(const glm::dvec3& translation, const Vec4& xyzw, const Vec3& scale) {
  glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale.at(axis);
  matrix[3] = {translation, 1};
  return matrix;
}

std::optional<Model::Channel::Path> animated_path(const Json& channel) {
  const Json& target = channel.at("target");
  if (!target.contains("node")) return std::nullopt;
  if (target.at("path") == "translation") return Model::Channel::Path::translation;
  if (target.at("path") == "rotation") return Model::Channel::Path::rotation;
  if (target.at("path") == "scale") return Model::Channel::Path::scale;
  return std::nullopt;
}

class GltfReader {
public:
  GltfReader(std::string_view bytes, ModelUse use, const SideFiles& side_files)
      : document_(bytes, side_files), use_(use), scene_(use), nodes_(member(document_.root(), "nodes").size()) {}

  Model read() && {
    check_required_extensions(document_.root());
    link_nodes();
    const std::vector<std::uint32_t> order = add_nodes();
    // Skins come first, since a scene that has joints is given no origin.
    for (const std::uint32_t index : order) {
      if (const Json& skin = member(json_of(index), "skin"); !skin.is_null()) add_skin(skin);
    }
    for (const std::uint32_t index : order) {
      if (nodes_[index].is_in_scene && json_of(index).contains("mesh")) add_mesh(json_of(index), nodes_[index].number);
    }
    std::vector<Model::Animation> animations;
    for (const Json& animation : member(document_.root(), "animations")) {
      if (use_ == ModelUse::mesh) animations.push_back(read_animation(animation));
    }
    return std::move(scene_).finish(std::move(animations));
  }

private:
  struct NodeInfo {
    std::optional<std::uint32_t> parent;
    std::uint32_t number = 0;  ///< In the model, where parents come first.
    bool is_animated = false;
    bool is_in_scene = false;
  };

  [[nodiscard]] const Json& json_of(std::uint32_t index) const { return document_.item("nodes", index); }

  NodeInfo& node_at(const Json& index) {
    static_cast<void>(document_.item("nodes", index));
    return nodes_[whole_number(index)];
  }

  void link_nodes() {
    const Json& root = document_.root();
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
      nodes_[index].is_in_scene = member(root, "scenes").empty();
      for (const Json& child : member(json_of(index), "children")) {
        if (std::exchange(node_at(child).parent, index)) refuse("nodes[{}] has two parents", whole_number(child));
      }
    }
    for (const Json& animation : member(root, "animations")) {
      for (const Json& channel : member(animation, "channels")) {
        if (animated_path(channel)) node_at(channel.at("target").at("node")).is_animated = true;
      }
    }
    if (member(root, "scenes").empty()) return;
    const Json& scene = document_.item("scenes", whole_number(member(root, "scene"), 0));
    for (const Json& index : member(scene, "nodes")) node_at(index).is_in_scene = true;
  }

  /// Depth first. Returns their indices in that order.
  std::vector<std::uint32_t> add_nodes() {
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> pending;
    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
      if (!nodes_[index].parent) pending.push_back(index);
    }
    while (!pending.empty()) {
      const std::uint32_t index = order.emplace_back(pending.back());
      pending.pop_back();
      NodeInfo& node = nodes_[index];
      const NodeInfo* const parent = node.parent ? &nodes_[*node.parent] : nullptr;
      node.is_in_scene |= parent != nullptr && parent->is_in_scene;
      node.number = add_node(json_of(index), parent != nullptr ? static_cast<std::int32_t>(parent->number) : -1,
                             node.is_animated);
      const Json& children = member(json_of(index), "children");
      for (std::size_t i = children.size(); i-- > 0;) pending.push_back(whole_number(children.at(i)));
    }
    if (order.size() < nodes_.size()) refuse("a node is its own ancestor");
    return order;
  }

  std::uint32_t add_node(const Json& node, std::int32_t parent, bool is_animated) {
    if (node.contains("matrix")) {
      return scene_.add_node(parent, std::bit_cast<glm::dmat4>(node.at("matrix").get<std::array<double, 16>>()),
                             is_animated);
    }
    const auto translation = std::bit_cast<glm::dvec3>(node.value("translation", std::array<double, 3>{}));
    const Model::Node rest{parent, std::bit_cast<Vec3>(glm::vec3(translation)),
                           node.value("rotation", Vec4{0, 0, 0, 1}), node.value("scale", Vec3{1, 1, 1})};
    return scene_.add_node(rest, compose(translation, rest.rotation, rest.scale), is_animated);
  }

  void add_skin(const Json& index) {
    const auto [entry, is_new] = skins_.try_emplace(whole_number(index));
    if (!is_new) return;
    const Json& skin = document_.item("skins", index);
    const Json& accessor = member(skin, "inverseBindMatrices");
    const std::vector<float> matrices = accessor.is_null() ? std::vector<float>() : document_.read<float>(accessor, 16);
    if (!accessor.is_null() && matrices.size() < 16 * skin.at("joints").size())
      refuse("skins[{}] has fewer inverse bind matrices than joints", whole_number(index));
    for (const Json& joint : skin.at("joints")) {
      Mat4 inverse_bind = identity;
      if (!matrices.empty()) std::copy_n(&matrices[16 * entry->second.size()], 16, inverse_bind.begin());
      entry->second.push_back(scene_.add_joint(node_at(joint).number, inverse_bind));
    }
  }

  void add_mesh(const Json& node, std::uint32_t number) {
    const Json& mesh = document_.item("meshes", node.at("mesh"));
    std::span<const std::uint16_t> joints;
    if (const Json& skin = member(node, "skin"); !skin.is_null()) joints = skins_.at(whole_number(skin));
    const Json& morph_weights = member(node.contains("weights") ? node : mesh, "weights");
    for (const Json& primitive : member(mesh, "primitives")) {
      if (++instances_ > max_primitive_instances)
        refuse("a scene is limited to {} primitives; merge its meshes", max_primitive_instances);
      scene_.add_primitive(primitives_.read(primitive, joints, morph_weights), number);
    }
  }

  Model::Animation read_animation(const Json& animation) {
    using enum Model::Channel::Interpolation;
    Model::Animation out{.name = animation.value("name", "")};
    for (const Json& channel : member(animation, "channels")) {
      const std::optional<Model::Channel::Path> path = animated_path(channel);
      if (!path) continue;
      const Json& sampler = animation.at("samplers").at(whole_number(channel.at("sampler")));
      const Json& interpolation = member(sampler, "interpolation");
      const auto curved = interpolation == "CUBICSPLINE" ? cubic_spline : linear;
      out.channels.push_back(
          {.node = node_at(channel.at("target").at("node")).number,
           .path = *path,
           .interpolation = interpolation == "STEP" ? step : curved,
           .times = document_.read<float>(sampler.at("input"), 1),
           .values = document_.read<float>(sampler.at("output"), path == Model::Channel::Path::rotation ? 4 : 3)});
    }
    return out;
  }

  GltfDocument document_;
  ModelUse use_;
  SceneBuilder scene_;
  GltfPrimitiveReader primitives_{document_, scene_};
  std::vector<NodeInfo> nodes_;
  std::map<std::uint32_t, std::vector<std::uint16_t>> skins_;  ///< Each one's joints in the model.
  std::size_t instances_ = 0;
};

}  // namespace

Result<Model> decode_gltf(std::string_view bytes, ModelUse use, const SideFiles& side_files) {
  return catch_refusal([&] {
    try {
      return GltfReader(bytes, use, side_files).read();
    } catch (const Json::exception& error) {
      // Without its identifier, or the text that it quotes, which can be any bytes and any length.
      std::string_view why = error.what();
      why.remove_prefix(why.find(' ') + 1);
      refuse("it is not valid glTF ({:.200})", why.substr(0, why.find("; last read")));
    }
  });
}

}  // namespace mote::app
