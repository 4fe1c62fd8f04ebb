#include <chrono>

#include "base/failure.hpp"
#include "binding/bindings.hpp"
#include "binding/device.hpp"
#include "common/interrupt.hpp"

namespace mote::python {
namespace {

/// Bytes, since a message may quote a file that is not UTF-8.
nb::bytes as_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }

void set_python_error(const Diagnostics& problems) {
  nb::list fields;
  for (const Diagnostic& problem : problems)
    fields.append(nb::make_tuple(as_bytes(problem.message), as_bytes(problem.file), problem.line, problem.column));
  const nb::object error =
      nb::module_::import_("mote._errors").attr("from_native")(as_bytes(to_string(problems)), fields);
  PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate_exception(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const app::Error& error) {
    set_python_error(error.problems);
  } catch (const Failure& failure) {
    set_python_error(failure.problems);
  }
}

/// Only now and then, since taking the GIL from a busy thread costs milliseconds.
void check_signals() {
  using namespace std::chrono_literals;
  thread_local std::chrono::steady_clock::time_point next_check;
  if (std::chrono::steady_clock::now() < next_check) return;
  const nb::gil_scoped_acquire acquired;
  next_check = std::chrono::steady_clock::now() + 100ms;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void bind_device(nb::module_& module) {
  nb::class_<Device>(module, "Device")
      .def(
          "__init__",
          [](Device* self, const std::string& adapter, bool has_default_limits) {
            using Limits = app::Gpu::Limits;
            new (self) Device(adapter, has_default_limits ? Limits::webgpu_default : Limits::of_adapter);
          },
          nb::call_guard<nb::gil_scoped_release>())
      .def_prop_ro("name", [](Device& self) { return self.gpu().adapter().name; });
}

}  // namespace
}  // namespace mote::python

NB_MODULE(_mote, module) {
  using namespace mote::python;
  // Objects that live until the interpreter exits, as the device does, are no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_exception);
  mote::app::set_interrupt_check(check_signals);
  module.attr("version") = MOTE_VERSION;
  bind_device(module);
  bind_effects(module);
  bind_output(module);
  bind_scatter(module);
}
