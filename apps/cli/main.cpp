#include <filesystem>

#include "cli/commands.hpp"
#include "command/program.hpp"
#include "common/interrupt.hpp"
#include "common/log.hpp"
#include "platform/display.hpp"
#include "platform/paths.hpp"
#include "platform/spawn.hpp"

namespace mote::app {
namespace {

/// Becomes the viewer, which is a program of its own so that this one runs where no window library is installed.
void view(const Request& request, char** argv) {
  const bool has_display = platform::has_display();
  const std::filesystem::path viewer = platform::executable_path().replace_filename("mote-view");
  const std::error_code why = has_display ? platform::exec(viewer, argv) : std::error_code();
  if (request.is_bare) {
    app::print_stdout("{}", request.help);
  } else if (has_display) {
    fail("cannot start {}: {}", viewer.string(), why.message());
  } else {
    fail("cannot open a window: there is no display. `mote render` needs none.");
  }
}

}  // namespace
}  // namespace mote::app

int main(int argc, char** argv) {
  namespace app = mote::app;
  return app::run_program(argc, argv, [argv](const app::Request& request) {
    if (request.command == "check") return app::check(request) ? 0 : 1;
    if (request.command == "view") app::view(request, argv);
    // The others write no files, so a signal may simply end them.
    if (request.command == "new" || request.command == "render" || request.command == "simulate")
      app::install_interrupt_handler();
    if (request.command == "new") app::new_effect(request);
    if (request.command == "render") app::render(request);
    if (request.command == "simulate") app::simulate(request);
    if (request.command == "bench") app::bench(request);
    if (request.command == "info") app::info(request);
    if (request.command == "schema") app::print_stdout("{}", app::json_schema());
    return 0;
  });
}
