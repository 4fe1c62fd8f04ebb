// Prints runner.glb, a skinned figure whose animation "run" loops. Its vertex alpha is the order in which it crumbles.
//   c++ -std=c++20 -O2 runner.cpp -o /tmp/runner && /tmp/runner > runner.glb
// An argument gives the size of its grid's cells in metres: 0.0068 makes about 100,000 triangles.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <format>
#include <map>
#include <numbers>
#include <span>
#include <string>
#include <vector>

namespace {

struct Vector {
  float x, y, z;
};

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator*(Vector a, float k) { return {a.x * k, a.y * k, a.z * k}; }
float dot(Vector a, Vector b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
float length(Vector a) { return std::sqrt(dot(a, a)); }

/// A tapered capsule from its joint. The figure faces +z, with its limbs apart.
struct Bone {
  int parent;
  Vector joint, tip;
  float joint_radius, tip_radius;
  float width = 1;  ///< Stretches it along x.
};

const std::vector<Bone> bones = [] {
  std::vector<Bone> all{{-1, {0, 0.97F, -0.005F}, {0, 1.12F, 0}, 0.105F, 0.085F, 1.35F},
                        {0, {0, 1.14F, 0}, {0, 1.36F, 0.005F}, 0.085F, 0.11F, 1.45F},
                        {1, {0, 1.47F, -0.01F}, {0, 1.6F, 0.005F}, 0.045F, 0.042F},
                        {2, {0, 1.635F, 0.03F}, {0, 1.7F, 0.01F}, 0.062F, 0.092F, 0.86F}};
  for (const float s : {1.0F, -1.0F}) {
    const auto first = static_cast<int>(all.size());
    all.insert(all.end(), {{1, {0.19F * s, 1.42F, 0}, {0.37F * s, 1.2F, 0}, 0.056F, 0.038F},
                           {first, {0.37F * s, 1.2F, 0}, {0.53F * s, 1.005F, 0}, 0.043F, 0.025F},
                           {first + 1, {0.545F * s, 0.985F, 0}, {0.58F * s, 0.945F, 0}, 0.03F, 0.038F},
                           {0, {0.09F * s, 0.92F, 0}, {0.16F * s, 0.52F, 0.01F}, 0.085F, 0.052F},
                           {first + 3, {0.165F * s, 0.48F, -0.005F}, {0.22F * s, 0.09F, -0.01F}, 0.06F, 0.031F},
                           {first + 4, {0.22F * s, 0.055F, -0.02F}, {0.23F * s, 0.03F, 0.15F}, 0.043F, 0.028F}});
  }
  return all;
}();

float distance_to(const Bone& bone, Vector p) {
  p.x /= bone.width;
  const Vector axis = bone.tip - bone.joint;
  const float t = std::clamp(dot(p - bone.joint, axis) / dot(axis, axis), 0.0F, 1.0F);
  return length(p - bone.joint - axis * t) - std::lerp(bone.joint_radius, bone.tip_radius, t);
}

/// The signed distance field (SDF) of the bones' smooth union.
float body(Vector p) {
  constexpr float blend = 0.012F;
  float sum = 0;
  for (const Bone& bone : bones) sum += std::exp(-std::min(distance_to(bone, p), 0.5F) / blend);
  return -blend * std::log(sum);
}

Vector normal_at(Vector p) {
  const auto slope = [&](Vector step) { return body(p + step) - body(p - step); };
  const Vector gradient{slope({1e-3F, 0, 0}), slope({0, 1e-3F, 0}), slope({0, 0, 1e-3F})};
  return gradient * (1 / length(gradient));
}

using Bytes = std::array<std::uint8_t, 4>;

struct Surface {
  std::vector<Vector> positions, normals;
  std::vector<Bytes> colors, joints, weights;
  std::vector<std::uint16_t> indices;

  void add_vertex(Vector p) {
    for (int i = 0; i < 4; ++i) p = p - normal_at(p) * body(p);
    positions.push_back(p);
    normals.push_back(normal_at(p));
    std::vector<std::pair<float, std::uint8_t>> nearest;
    for (const Bone& bone : bones) nearest.emplace_back(distance_to(bone, p), nearest.size());
    std::ranges::sort(nearest);
    const auto second = static_cast<std::uint8_t>(255 / (1 + std::exp((nearest[1].first - nearest[0].first) / 0.012F)));
    joints.push_back({nearest[0].second, second > 0 ? nearest[1].second : std::uint8_t{0}, 0, 0});
    weights.push_back({static_cast<std::uint8_t>(255 - second), second, 0, 0});
    const float ripple =
        std::sin((23 * p.x) + (2 * std::sin(17 * p.y))) * std::sin((19 * p.y) + (2 * std::sin(29 * p.z)));
    const float order = 0.9F - (0.44F * p.y) + (0.5F * p.z) - (0.12F * std::abs(p.x)) + (0.05F * ripple);
    const float stratum = 0.5F + (0.5F * std::sin((34 * p.y) + (9 * p.z) + (1.5F * ripple)));
    const auto byte = [](float share) { return static_cast<std::uint8_t>(255 * std::clamp(share, 0.02F, 1.0F)); };
    colors.push_back(
        {byte(0.1F + (0.14F * stratum)), byte(0.15F + (0.15F * stratum)), byte(0.2F + (0.16F * stratum)), byte(order)});
  }
};

/// Surface nets (Gibson, 1998): a vertex in each cell that the surface crosses, and a quad for each edge that it does.
Surface surface_of(float cell) {
  using Node = std::array<int, 3>;
  const auto place = [&](Node n, float offset) {
    return Vector{static_cast<float>(n[0]) + offset, static_cast<float>(n[1]) + offset,
                  static_cast<float>(n[2]) + offset} *
               cell +
           Vector{-0.7F, -0.05F, -0.2F};
  };
  Surface surface;
  std::map<Node, std::uint16_t> vertices;
  const auto add_quad = [&](Node node, int axis, bool is_inside) {
    for (const int corner : is_inside ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 3, 1, 0, 2, 3}) {
      Node n = node;
      n.at((axis + 1) % 3) -= corner % 2;
      n.at((axis + 2) % 3) -= corner / 2;
      const auto [entry, is_new] = vertices.try_emplace(n, vertices.size());
      if (is_new) surface.add_vertex(place(n, 0.5F));
      surface.indices.push_back(entry->second);
    }
  };
  const Node counts{static_cast<int>(1.4F / cell), static_cast<int>(1.9F / cell), static_cast<int>(0.45F / cell)};
  for (int i = 0; i < 3 * counts[0] * counts[1] * counts[2]; ++i) {
    const Node node{i / 3 % counts[0], i / 3 / counts[0] % counts[1], i / 3 / counts[0] / counts[1]};
    Node next = node;
    ++next.at(i % 3);
    const bool is_inside = body(place(node, 0)) < 0;
    if (is_inside != (body(place(next, 0)) < 0)) add_quad(node, i % 3, is_inside);
  }
  return surface;
}

using Quaternion = std::array<float, 4>;

/// About z, and then about x.
Quaternion rotation(float about_x, float about_z = 0) {
  const float sx = std::sin(about_x / 2);
  const float cx = std::cos(about_x / 2);
  const float sz = std::sin(about_z / 2);
  const float cz = std::cos(about_z / 2);
  return {sx * cz, -sx * sz, cx * sz, cx * cz};
}

Quaternion pose_of(std::size_t bone, float phase) {
  if (bone < 4)
    return rotation(std::array{0.16F, 0.1F, -0.05F, -0.12F}.at(bone), bone == 1 ? 0.04F * std::sin(phase) : 0);
  const float side = bone < 10 ? 1 : -1;
  const float t = phase + (bone < 10 ? 0 : std::numbers::pi_v<float>);
  // The arm's bones run diagonally, and so does the elbow's hinge.
  const float bend = (-1.55F + (0.3F * std::sin(t))) / 2;
  return std::array{rotation(0.15F + (0.8F * std::sin(t)), -0.52F * side),
                    Quaternion{0.77F * std::sin(bend), 0.638F * side * std::sin(bend), 0, std::cos(bend)},
                    rotation(0),
                    rotation(-0.48F - (0.72F * std::sin(t)), -0.16F * side),
                    rotation(1.05F + (0.75F * std::cos(t + 0.5F)) - (0.2F * std::cos(2 * t + 2.4F))),
                    rotation(0.15F - (0.35F * std::sin(t + 0.4F)))}
      .at((bone - 4) % 6);
}

/// A GLB's buffer, with a view and an accessor for each array.
struct Accessors {
  template <class T>
  int add(const std::vector<T>& elements, const std::string& keys) {
    const std::span bytes = std::as_bytes(std::span(elements));
    const char* comma = count > 0 ? "," : "";
    views += std::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}}})", comma, binary.size(), bytes.size());
    list += std::format(R"({}{{"bufferView":{},"count":{},{}}})", comma, count, elements.size(), keys);
    binary.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    binary.resize((binary.size() + 3) / 4 * 4);
    return count++;
  }

  std::string binary, views, list;
  int count = 0;
};

std::string floats(const char* type) { return std::format(R"("componentType":5126,"type":"{}")", type); }
std::string json_of(Vector v) { return std::format("[{},{},{}]", v.x, v.y, v.z); }

std::string mesh_json(Accessors& accessors, const Surface& surface) {
  Vector low = surface.positions[0];
  Vector high = low;
  for (const Vector p : surface.positions) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  const std::string bytes = R"("componentType":5121,"type":"VEC4")";
  const int first = accessors.add(surface.positions,
                                  std::format(R"({},"min":{},"max":{})", floats("VEC3"), json_of(low), json_of(high)));
  accessors.add(surface.normals, floats("VEC3"));
  accessors.add(surface.colors, bytes + R"(,"normalized":true)");
  accessors.add(surface.joints, bytes);
  accessors.add(surface.weights, bytes + R"(,"normalized":true)");
  accessors.add(surface.indices, R"("componentType":5123,"type":"SCALAR")");
  return std::format(R"("materials":[{{"alphaMode":"BLEND"}}],"meshes":[{{"primitives":[{{"material":0,"attributes":)"
                     R"({{"POSITION":{},"NORMAL":{},"COLOR_0":{},"JOINTS_0":{},"WEIGHTS_0":{}}},"indices":{}}}]}}])",
                     first, first + 1, first + 2, first + 3, first + 4, first + 5);
}

/// The bones are the first nodes, and the mesh is the last.
std::string skin_json(Accessors& accessors) {
  std::string nodes;
  std::string joints;
  std::vector<std::array<float, 16>> inverse_binds;
  for (int i = 0; i < std::ssize(bones); ++i) {
    const Vector joint = bones[i].joint;
    std::string children;
    for (int child = 0; child < std::ssize(bones); ++child) {
      if (bones[child].parent == i) children += std::format("{}{}", children.empty() ? R"(,"children":[)" : ",", child);
    }
    nodes += std::format(R"({{"translation":{}{}{}}},)", json_of(i > 0 ? joint - bones[bones[i].parent].joint : joint),
                         children, children.empty() ? "" : "]");
    joints += std::format("{}{}", i > 0 ? "," : "", i);
    inverse_binds.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -joint.x, -joint.y, -joint.z, 1});
  }
  return std::format(R"("scene":0,"scenes":[{{"nodes":[0,{}]}}],"nodes":[{}{{"mesh":0,"skin":0}}],)"
                     R"("skins":[{{"joints":[{}],"inverseBindMatrices":{}}}])",
                     bones.size(), nodes, joints, accessors.add(inverse_binds, floats("MAT4")));
}

std::string animation_json(Accessors& accessors) {
  constexpr int spans = 24;
  constexpr float seconds = 0.75F;
  const auto keyframes = [](auto value_at) {
    std::vector<decltype(value_at(0.0F))> values;
    for (int i = 0; i <= spans; ++i) values.push_back(value_at(static_cast<float>(i) / spans));
    return values;
  };
  constexpr float tau = 2 * std::numbers::pi_v<float>;
  const int times = accessors.add(keyframes([](float t) { return t * seconds; }),
                                  std::format(R"({},"min":[0],"max":[{}])", floats("SCALAR"), seconds));
  const auto bob = [](float t) {
    return bones[0].joint + Vector{0, -0.03F - (0.04F * std::cos((2 * tau * t) + 0.6F)), 0};
  };
  std::string samplers =
      std::format(R"({{"input":{},"output":{}}})", times, accessors.add(keyframes(bob), floats("VEC3")));
  std::string channels = R"({"sampler":0,"target":{"node":0,"path":"translation"}})";
  for (std::size_t i = 0; i < bones.size(); ++i) {
    samplers += std::format(R"(,{{"input":{},"output":{}}})", times,
                            accessors.add(keyframes([&](float t) { return pose_of(i, tau * t); }), floats("VEC4")));
    channels += std::format(R"(,{{"sampler":{},"target":{{"node":{},"path":"rotation"}}}})", i + 1, i);
  }
  return std::format(R"("animations":[{{"name":"run","samplers":[{}],"channels":[{}]}}])", samplers, channels);
}

void print(std::size_t word) {
  for (std::size_t byte = 0; byte < 4; ++byte) std::putchar(static_cast<int>((word >> (8 * byte)) & 255U));
}

}  // namespace

int main(int argc, char** argv) {
  Accessors accessors;
  std::string json = R"({"asset":{"version":"2.0"},)" +
                     mesh_json(accessors, surface_of(argc > 1 ? std::strtof(argv[1], nullptr) : 0.022F));
  json += "," + skin_json(accessors);
  json += "," + animation_json(accessors);
  json += std::format(R"(,"accessors":[{}],"bufferViews":[{}],"buffers":[{{"byteLength":{}}}]}})", accessors.list,
                      accessors.views, accessors.binary.size());
  json.resize((json.size() + 3) / 4 * 4, ' ');
  std::fputs("glTF", stdout);
  print(2);
  print(28 + json.size() + accessors.binary.size());
  print(json.size());
  std::fputs(("JSON" + json).c_str(), stdout);
  print(accessors.binary.size());
  std::fwrite("BIN", 1, 4, stdout);
  std::fwrite(accessors.binary.data(), 1, accessors.binary.size(), stdout);
}
