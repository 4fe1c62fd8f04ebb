// The C API: meshes and point clouds, from files and as the host's inputs.
#include <bit>
#include <cstring>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

namespace {

/// `count` is of numbers, several of which make each T.
template <class T, class Number>
std::vector<T> elements_of(const Number* numbers, std::size_t count) {
  constexpr std::size_t number_size = sizeof(Number);
  constexpr std::size_t width = sizeof(T) / number_size;
  if (count % width != 0) fail("it has an array of {} numbers, where each element takes {}", count, width);
  std::vector<T> elements(count / width);
  if (count > 0) std::memcpy(elements.data(), numbers, count * number_size);
  return elements;
}

Model::Animation animation_of(const MoteModelAnimation& given) {
  Model::Animation animation{.name = given.name != nullptr ? given.name : ""};
  for (const MoteModelChannel& c : std::span(given.channels, given.channel_count)) {
    if (c.path > MoteChannelPath_Scale || c.interpolation > MoteInterpolation_CubicSpline)
      fail("an animation has a channel of an unknown kind");
    animation.channels.push_back(
        {c.node, static_cast<Model::Channel::Path>(c.path), static_cast<Model::Channel::Interpolation>(c.interpolation),
         elements_of<float>(c.times, c.time_count), elements_of<float>(c.values, c.value_count)});
  }
  return animation;
}

Attribute attribute_of(const MoteAttribute& given) {
  return {std::as_bytes(std::span(given.bytes, given.byte_count)),
          given.buffer,
          given.offset,
          given.stride,
          static_cast<Attribute::Type>(std::min<unsigned>(given.type, UINT8_MAX)),
          given.components};
}

}  // namespace

Model mote::c_api::model_of(const MoteModel& given) {
  Model model{.origin = std::to_array(given.origin),
              .positions = elements_of<Vec3>(given.positions, given.position_count),
              .normals = elements_of<Vec3>(given.normals, given.normal_count),
              .colors = elements_of<Rgba8>(given.colors, given.color_count),
              .uvs = elements_of<Vec2>(given.uvs, given.uv_count),
              .joint_indices = elements_of<std::array<std::uint16_t, 4>>(given.joint_indices, given.joint_index_count),
              .joint_weights = elements_of<Vec4>(given.joint_weights, given.joint_weight_count),
              .indices = elements_of<std::uint32_t>(given.indices, given.index_count)};
  for (const MoteModelPart& part : std::span(given.parts, given.part_count))
    model.parts.push_back({part.index_count, part.texture, std::to_array(part.color)});
  for (const MoteImage& image : std::span(given.textures, given.texture_count))
    model.textures.push_back({{image.width, image.height}, elements_of<std::uint8_t>(image.bytes, image.byte_count)});
  for (const MoteModelNode& node : std::span(given.nodes, given.node_count)) {
    model.nodes.push_back(
        {node.parent, std::to_array(node.translation), std::to_array(node.rotation), std::to_array(node.scale)});
  }
  for (const MoteModelJoint& joint : std::span(given.joints, given.joint_count))
    model.joints.push_back({joint.node, std::to_array(joint.inverse_bind)});
  for (const MoteModelAnimation& animation : std::span(given.animations, given.animation_count))
    model.animations.push_back(animation_of(animation));
  return model;
}

bool mote_set_points(MoteEngine* engine, MoteInstance instance, const char* input, const MotePointsDesc* desc) {
  return engine->call([&](Engine& e) {
    return done(e.set_points(InstanceId{instance}, input,
                             {desc->count, attribute_of(desc->positions), attribute_of(desc->colors),
                              attribute_of(desc->normals), attribute_of(desc->velocities)}));
  });
}

bool mote_set_mesh(MoteEngine* engine, MoteInstance instance, const char* input, const MoteMeshDesc* desc) {
  return engine->call([&](Engine& e) {
    return done(e.set_mesh(InstanceId{instance}, input,
                           {desc->vertex_count, attribute_of(desc->positions), attribute_of(desc->colors),
                            attribute_of(desc->normals), attribute_of(desc->joint_indices),
                            attribute_of(desc->joint_weights), desc->index_count, attribute_of(desc->indices)}));
  });
}

bool mote_set_pose(MoteEngine* engine, MoteInstance instance, const char* input, const MotePoseDesc* desc) {
  return engine->call([&](Engine& e) {
    return done(e.set_pose(InstanceId{instance}, input, {desc->joint_count, attribute_of(desc->matrices)}));
  });
}
