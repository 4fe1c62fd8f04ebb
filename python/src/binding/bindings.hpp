// The parts of the extension. python/mote/_mote.pyi declares what they define.
#pragma once

#include <nanobind/nanobind.h>

// Each file must see the same type casters.
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace mote::python {

void bind_effects(nanobind::module_& module);
void bind_output(nanobind::module_& module);
void bind_scatter(nanobind::module_& module);

}  // namespace mote::python
