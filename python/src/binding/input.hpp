#pragma once

#include <map>
#include <string>

#include "binding/arrays.hpp"
#include "mote/engine.hpp"

namespace mote::python {

/// Arrays by the names of the fields of PointsDesc, MeshDesc and PoseDesc, with one element in each row. It is a mesh
/// if it has `indices`.
using Input = std::map<std::string, nb::ndarray<nb::ro, nb::ndim<2>, nb::c_contig, nb::device::cpu>>;

void set_input(Engine& engine, InstanceId instance, const std::string& name, const Input& input);

}  // namespace mote::python
