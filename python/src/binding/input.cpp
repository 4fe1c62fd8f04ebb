#include "binding/input.hpp"

#include "common/error.hpp"

namespace mote::python {
namespace {

Attribute::Type type_of(nb::dlpack::dtype dtype) {
  if (dtype == nb::dtype<std::uint8_t>()) return Attribute::Type::uint8;
  if (dtype == nb::dtype<std::uint16_t>()) return Attribute::Type::uint16;
  return dtype == nb::dtype<std::uint32_t>() ? Attribute::Type::uint32 : Attribute::Type::float32;
}

Attribute attribute_of(const Input& input, const std::string& field) {
  const auto found = input.find(field);
  if (found == input.end()) return {};
  const auto& array = found->second;
  return {.bytes = {static_cast<const std::byte*>(array.data()), array.nbytes()},
          .type = type_of(array.dtype()),
          .components = static_cast<std::uint32_t>(array.shape(1))};
}

}  // namespace

void set_input(Engine& engine, InstanceId instance, const std::string& name, const Input& input) {
  const auto get = [&](const std::string& field) { return attribute_of(input, field); };
  const auto count = [&](const std::string& field) { return static_cast<std::uint32_t>(input.at(field).shape(0)); };
  if (input.contains("indices")) {
    app::unwrap(engine.set_mesh(instance, name,
                                {.vertex_count = count("positions"),
                                 .positions = get("positions"),
                                 .colors = get("colors"),
                                 .normals = get("normals"),
                                 .joint_indices = get("joint_indices"),
                                 .joint_weights = get("joint_weights"),
                                 .index_count = count("indices"),
                                 .indices = get("indices")}));
  } else if (input.contains("positions")) {
    app::unwrap(engine.set_points(instance, name,
                                  {.count = count("positions"),
                                   .positions = get("positions"),
                                   .colors = get("colors"),
                                   .normals = get("normals"),
                                   .velocities = get("velocities")}));
  }
  if (input.contains("matrices"))
    app::unwrap(engine.set_pose(instance, name, {.joint_count = count("matrices"), .matrices = get("matrices")}));
}

}  // namespace mote::python
