#include "asset/skeleton.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote {
namespace {

using Channel = Model::Channel;

std::size_t value_width(const Channel& channel) { return channel.path == Channel::Path::rotation ? 4 : 3; }
bool is_spline(const Channel& channel) { return channel.interpolation == Channel::Interpolation::cubic_spline; }

glm::quat quaternion_of(const glm::vec4& xyzw) {
  return glm::normalize(glm::quat::wxyz(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

glm::vec4 sample_channel(const Channel& channel, float seconds) {
  // `part` is -1 for the in-tangent, and 1 for the out-tangent.
  const auto value = [&](std::size_t key, int part = 0) {
    glm::vec4 result(0);
    const std::size_t element = is_spline(channel) ? (3 * key) + 1 + part : key;
    std::copy_n(&channel.values[element * value_width(channel)], value_width(channel), &result.x);
    return result;
  };
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(channel.times, seconds) - channel.times.begin());
  if (next == 0) return value(0);
  if (next == channel.times.size() || channel.interpolation == Channel::Interpolation::step) return value(next - 1);
  const float span = channel.times[next] - channel.times[next - 1];
  const float t = (seconds - channel.times[next - 1]) / span;
  const glm::vec4 from = value(next - 1);
  const glm::vec4 to = value(next);
  if (is_spline(channel)) {
    const glm::vec4 tangents = (value(next - 1, 1) * (1 - t)) - (value(next, -1) * t);
    return glm::mix(from, to, t * t * (3 - (2 * t))) + (tangents * (span * t * (1 - t)));
  }
  if (channel.path != Channel::Path::rotation) return glm::mix(from, to, t);
  const glm::quat rotation = glm::slerp(quaternion_of(from), quaternion_of(to), t);
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

void check_channel(const Model& model, const Channel& channel) {
  if (channel.node >= model.nodes.size() || channel.path > Channel::Path::scale)
    fail("an animation moves a node that the model lacks");
  if (channel.times.empty() || !all_finite(channel.times) || !std::ranges::is_sorted(channel.times))
    fail("an animation's times are missing, or not in ascending order");
  if (channel.values.size() != channel.times.size() * value_width(channel) * (is_spline(channel) ? 3 : 1))
    fail("an animation has {} numbers for {} keyframes", channel.values.size(), channel.times.size());
}

}  // namespace

std::vector<glm::mat4> pose_of(const Model& model, const Model::Animation* animation, float seconds) {
  std::vector<Model::Node> nodes = model.nodes;
  for (const Channel& channel : animation != nullptr ? animation->channels : std::span<const Channel>()) {
    Model::Node& node = nodes[channel.node];
    const glm::vec4 value = sample_channel(channel, seconds);
    const std::array targets{node.translation.data(), node.rotation.data(), node.scale.data()};
    std::copy_n(&value.x, value_width(channel), targets.at(static_cast<std::size_t>(channel.path)));
  }

  std::vector<glm::mat4> world;
  for (const Model::Node& node : nodes) {
    if (node.parent >= std::ssize(world)) fail("a node comes before its parent");
    glm::mat4 local = glm::mat4_cast(quaternion_of(std::bit_cast<glm::vec4>(node.rotation)));
    for (int axis = 0; axis < 3; ++axis) local[axis] *= node.scale.at(axis);
    local[3] = {to_glm(node.translation), 1};
    world.push_back(node.parent < 0 ? local : world[node.parent] * local);
  }

  std::vector<glm::mat4> pose;
  for (const Model::Joint& joint : model.joints) {
    if (joint.node >= world.size()) fail("a joint follows a node that the model lacks");
    pose.push_back(world[joint.node] * to_glm(joint.inverse_bind));
    if (!all_finite(std::bit_cast<Mat4>(pose.back()))) fail("a joint's transform is not finite");
  }
  return pose;
}

BakedAnimation bake_animation(const Model& model, const Model::Animation& animation) {
  // Keyframes at 24, 30 and 60 a second all fall on these.
  constexpr double frames_per_second = 120;
  constexpr double max_evaluations = 1U << 21U;
  BakedAnimation baked{.joints = static_cast<std::uint32_t>(model.joints.size())};
  for (const Channel& channel : animation.channels) {
    check_channel(model, channel);
    baked.seconds = std::max(baked.seconds, channel.times.back());
  }
  const auto frame_size =
      static_cast<double>(std::max({model.joints.size(), model.nodes.size(), animation.channels.size() / 3}));
  const double spans = std::min(std::round(baked.seconds * frames_per_second), max_evaluations / (frame_size + 1));
  baked.frames = static_cast<std::uint32_t>(std::max(spans, 1.0)) + 1;
  for (std::uint32_t frame = 0; frame < baked.frames; ++frame) {
    const double seconds = double{baked.seconds} * frame / (baked.frames - 1);
    for (const glm::mat4& matrix : pose_of(model, &animation, static_cast<float>(seconds)))
      baked.matrices.emplace_back(glm::transpose(matrix));
  }
  return baked;
}

}  // namespace mote
