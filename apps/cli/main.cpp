#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace mote::app {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

/// Adds one command's flags, each of which writes to the request.
class Flags {
public:
  Flags(CLI::App& program, const std::string& name, const std::string& summary, Request& request)
      : command_(*program.add_subcommand(name, summary)), request_(request) {
    add("--adapter", "TEXT", "Use the adapter whose name contains this",
        [&r = request](const auto& text) { r.adapter = text; });
  }

  [[nodiscard]] bool was_chosen() const { return command_.parsed(); }

  CLI::Option* add(const std::string& flag, const std::string& form, const std::string& help,
                   const std::function<void(const std::string&)>& take) {
    return command_.add_option_function<std::string>(flag, take, help)->type_name(form);
  }

  void add_switch(const std::string& flag, bool& value, const std::string& help) {
    command_.add_flag(flag, value, help);
  }

  CLI::Option* add_effects() {
    return command_.add_option("EFFECT", request_.effects, "An effect file, or the name of a shipped effect")
        ->type_name("");
  }

  void add_effect() {
    add("EFFECT", "", "An effect file, or the name of a shipped effect", [&r = request_](const auto& text) {
      r.effects = {text};
    })->required();
  }

  CLI::Option* add_output(const std::string& help) {
    return add("-o,--output", "FILE", help, [&r = request_](const auto& text) { r.output = text; });
  }

  CLI::Option* add_time(const std::string& help) {
    return add("--time", "SECONDS", help,
               [&r = request_](const auto& text) { r.time = parse_number("--time", text, 0, max_seconds); });
  }

  void add_draw_mode() {
    add("--draw", "auto|raster|compute", "Which rasteriser draws (auto)",
        [&r = request_](const auto& text) { r.play.mode = parse_draw_mode(text); });
  }

  void add_playback(const std::string& default_size) {
    Request& r = request_;
    add("--size", "WxH", "The picture's size, which effects read as viewport (" + default_size + ")",
        [&r](const auto& text) { r.play.size = parse_size(text); });
    command_.preparse_callback([&r, default_size](std::size_t) { r.play.size = parse_size(default_size); });
    add("--fps", "F", "Frames a second (60)",
        [&r](const auto& text) { r.fps = parse_number("--fps", text, 0.001, 10'000); });
    add("--seed", "N", "In place of the file's seed",
        [&r](const auto& text) { r.play.seed = parse_whole("--seed", text, 0, ~0U); });
    add("--set", "NAME=VALUE", "Set a param: 2, 1,0,0 or '#ffa640'. Repeatable", [&r](const auto& text) {
      r.play.params.push_back(parse_setting(text));
    })->trigger_on_parse();
    add("--pointer", "T:X,Y", "The pointer is on this pixel at this time. Repeatable, to make a path",
        [&r](const auto& text) { r.play.pointer.push_back(parse_pointer(text)); })
        ->trigger_on_parse();
  }

private:
  CLI::App& command_;
  Request& request_;
};

int run(int argc, char** argv) {
  CLI::App program("mote: a GPU particle engine. Try: mote render embers -o embers.png", "mote");
  program.set_version_flag("--version", "mote " MOTE_VERSION);
  program.require_subcommand(0, 1);
  Request request;

  Flags rendering(program, "render", "Draw an effect to a PNG, or to a sequence of them", request);
  rendering.add_effect();
  rendering.add_output("A .png, or a numbered name such as f_%04d.png")->required();
  CLI::Option* still = rendering.add_time("The time of a single picture (2)");
  rendering
      .add("--duration", "SECONDS", "Draw a sequence this long; frame n shows the time n/F",
           [&](const auto& text) { request.duration = parse_number("--duration", text, 1e-4, max_seconds); })
      ->excludes(still);
  rendering
      .add("--frames", "A:B", "Write only the frames from A to B-1",
           [&](const auto& text) { request.frames = parse_frames(text); })
      ->excludes(still);
  rendering.add_draw_mode();
  rendering.add_playback("1280x720");

  Flags simulating(program, "simulate", "Run an effect without drawing, and print its counts as JSON", request);
  simulating.add_effect();
  simulating.add_time("Run through the last step that ends by this time (2)");
  simulating.add_output("Write the particles to a .csv or .ply");
  simulating.add("--emitter", "NAME", "Whose particles to write (the first emitter's)",
                 [&](const auto& text) { request.emitter = text; });
  simulating.add_playback("1280x720");

  Flags checking(program, "check", "Read and compile effects, and print every problem", request);
  checking.add_effects()->required();
  checking.add_switch("--wgsl", request.wgsl, "Print the generated shaders");

  Flags timing(program, "bench", "Time the standard scenes, or your own effects, on the GPU", request);
  CLI::Option* own_effects = timing.add_effects();
  timing.add_time("How long your effects run before they are timed (2)")->needs(own_effects);
  timing
      .add("--count", "N", "Particles in each standard scene (10000000; 100000 without a GPU)",
           [&](const auto& text) { request.count = parse_whole("--count", text, 1000, 1'000'000'000); })
      ->excludes(own_effects);
  timing.add_switch("--json", request.json, "Print JSON");
  timing.add_draw_mode();
  timing.add_playback("1920x1080");

  const Flags describing(program, "info", "List the adapters and their limits", request);

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return program.exit(help);
  } catch (const CLI::ParseError& error) {
    if (program.get_subcommands().empty() && !program.remaining().empty()) {
      std::vector<std::string> names;
      for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
      fail<UsageError>("'{}' is not a command; the commands are {}", program.remaining().front(),
                       fmt::join(names, ", "));
    }
    fail<UsageError>("{}\nRun with --help to see what it takes.", error.what());
  }
  std::ranges::stable_sort(request.play.pointer, {}, &PointerKey::time);

  if (checking.was_chosen()) return check(request) ? 0 : exit_failure;
  if (rendering.was_chosen()) render(request);
  if (simulating.was_chosen()) simulate(request);
  if (timing.was_chosen()) bench(request);
  if (describing.was_chosen()) info(request);
  if (program.get_subcommands().empty()) fmt::print("{}", program.help());
  return 0;
}

/// wgpu-native aborts when the device is lost, as after a user's module that never returns.
void on_abort(int /*signal*/) {
  constexpr std::string_view message = "mote: the WebGPU implementation gave up; its reason is above\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(exit_failure);
}

}  // namespace
}  // namespace mote::app

int main(int argc, char** argv) {
  namespace app = mote::app;
  // A closed pipe or a file past its quota is then an error from the write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGABRT, app::on_abort);
  try {
    const int status = app::run(argc, argv);
    if (std::fflush(stdout) != 0) app::fail("cannot write to standard output");
    return status;
  } catch (const app::UsageError& error) {
    std::fputs(error.what(), stderr);
    return app::exit_usage;
  } catch (const app::Error& error) {
    std::fputs(error.what(), stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mote: %s\n", error.what());
  }
  return app::exit_failure;
}
