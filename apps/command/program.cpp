#include "command/program.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "command/arguments.hpp"
#include "common/effect_file.hpp"
#include "common/exit_hook.hpp"
#include "common/files.hpp"
#include "platform/environment.hpp"
#include "platform/signals.hpp"
#include "platform/stdio.hpp"

namespace mote::app {
namespace {

constexpr int exit_usage = 2;
constexpr const char* default_viewer_size = "960x640";
constexpr std::uint32_t default_sheet_side = 2048;
constexpr const char* effect_help = "An effect file, a .zip with one, or the name of a shipped effect";
constexpr const char* default_viewer_effect = "embers";

/// Adds one command's flags, each of which writes to the request.
class Subcommand {
public:
  Subcommand(CLI::App& program, const std::string& name, const std::string& summary, Request& request)
      : command_(*program.add_subcommand(name, summary)), request_(request) {}

  void add_adapter() {
    add("--adapter", "TEXT", "Use the adapter whose name contains this",
        [&r = request_](const auto& text) { r.adapter = text; });
  }

  CLI::Option* add(const std::string& flag, const std::string& form, const std::string& help,
                   const std::function<void(const std::string&)>& on_value) {
    return command_.add_option_function<std::string>(flag, on_value, help)->type_name(form);
  }

  void add_switch(const std::string& flag, bool& value, const std::string& help) {
    command_.add_flag(flag, value, help);
  }

  CLI::Option* add_effects() { return command_.add_option("EFFECT", request_.effects, effect_help)->type_name(""); }

  CLI::Option* add_effect(const std::string& name = "EFFECT", const std::string& help = effect_help) {
    return add(name, "", help, [&r = request_](const auto& text) { r.effects = {text}; });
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

  /// The flags of every command that plays an effect.
  void add_playback(const std::string& default_size) {
    Request& r = request_;
    add_adapter();
    add("--size", "WxH", "The image's size, which effects read as viewport (" + default_size + ")",
        [&r](const auto& text) { r.play.size = parse_size(text); });
    command_.preparse_callback([&r, default_size](std::size_t) { r.play.size = parse_size(default_size); });
    add("--seed", "N", "In place of the file's seed",
        [&r](const auto& text) { r.play.seed = parse_uint("--seed", text, 0, ~0U); });
    add("--set", "NAME=VALUE", "Set a param: 2, 1,0,0 or '#ffa640'. Repeatable", [&r](const auto& text) {
      r.play.params.push_back(parse_setting(text));
    })->trigger_on_parse();
  }

  /// The flags that replace the clock and the mouse where there is no window.
  void add_scripted_input() {
    Request& r = request_;
    add("--fps", "F", "Frames a second (60)", [&r](const auto& text) { r.fps = parse_frame_rate(text); });
    add("--pointer", "T:X,Y", "The pointer is on this pixel at this time. Repeatable, to make a path",
        [&r](const auto& text) { r.play.pointer.push_back(parse_pointer(text)); })
        ->trigger_on_parse();
  }

  [[nodiscard]] bool is_given(const std::string& flag) const { return command_.count(flag) > 0; }

private:
  CLI::App& command_;
  Request& request_;
};

/// Empty if it has printed the help or the version.
std::optional<Request> parse(int argc, char** argv) {
  CLI::App program("mote: a GPU particle engine. Try: mote render embers -o embers.png", "mote");
  program.set_version_flag("--version", "mote " MOTE_VERSION);
  program.require_subcommand(0, 1);
  Request request;

  Subcommand view(program, "view", "Play and edit an effect in a window. This is what plain `mote` does", request);
  view.add_effect();
  const CLI::Option* paused_at = view.add_time("Open paused at this time");
  view.add_switch("--full-quality", request.full_quality, "Start with adaptive quality off");
  view.add_switch("--json", request.json, "Print the time, counts, frame rate and quality twice a second");
  view.add_draw_mode();
  view.add_playback(default_viewer_size);

  Subcommand create(program, "new", "Write a commented effect to start from, and the schema beside it", request);
  create.add_effect("NAME", "Of the new file; .toml is added")->required();
  create.add("--template", "NAME", fmt::format("One of {} (fountain)", fmt::join(template_effects(), ", ")),
             [&](const auto& text) { request.template_name = text; });

  Subcommand render(program, "render", "Draw an effect to an image, a sequence, a video or a flipbook", request);
  render.add_effect()->required();
  render.add_output("A .png, .exr, .mp4, .webm, .mov, .gif or .webp, or a numbered name such as f_%04d.png")
      ->required();
  CLI::Option* still = render.add_time("The time of a single image (2)");
  render
      .add("--duration", "SECONDS", "Draw a sequence this long; frame n shows the time n/F",
           [&](const auto& text) { request.duration = parse_number("--duration", text, 1e-4, max_seconds); })
      ->excludes(still);
  render.add("--start", "SECONDS", "The time of a sequence's frame 0 (0)",
             [&](const auto& text) { request.start = parse_number("--start", text, 0, max_seconds); });
  CLI::Option* range = render
                           .add("--frames", "A:B", "Write only the frames from A to B-1",
                                [&](const auto& text) { request.frames = parse_frames(text); })
                           ->excludes(still);
  render.add_switch("--resume", request.resume, "Keep the frames that this same render has already written");
  render.add_switch("--loop", request.loop,
                    "Make a seamless loop: particles alive at the end finish their lives at the start");
  render
      .add("--sheet", "CxR", "Bake a flipbook of so many columns and rows; --size is that of one frame",
           [&](const auto& text) {
             request.sheet = parse_sheet(text);
             request.play.is_sprite = true;
           })
      ->excludes(still)
      ->excludes(range);
  CLI::Option* blur =
      render.add("--motion-blur", "N", "Draw each frame N times while its shutter is open",
                 [&](const auto& text) { request.motion_blur = parse_uint("--motion-blur", text, 1, 1024); });
  render
      .add("--shutter", "DEGREES", "How much of a frame's time that is; 360 is all of it (180)",
           [&](const auto& text) { request.shutter = parse_number("--shutter", text, 0, 360); })
      ->needs(blur);
  render.add(
      "--scale", "S", "Pixels along each logical pixel of --size; 2 is a HiDPI screen (1)",
      [&](const auto& text) { request.play.scale = static_cast<float>(parse_number("--scale", text, 0.0625, 16)); });
  render.add_switch("--no-scenery", request.no_scenery, "Leave out the solids, and the emitters that are scenery");
  render.add_switch("--transparent", request.play.transparent, "Leave out the background, and write alpha");
  render.add_switch("--stdin", request.reads_stdin, "Read the effect's text from standard input, in place of EFFECT's");
  render.add_switch("--json", request.json, "Print a line of JSON with the progress after each frame");
  render.add_draw_mode();
  render.add_playback("1280x720");
  render.add_scripted_input();

  Subcommand simulate(program, "simulate", "Run an effect without drawing, and print its counts as JSON", request);
  simulate.add_effect()->required();
  simulate.add_time("Run through the last step that ends by this time (2)");
  simulate.add_output("Write the particles to a .csv or .ply");
  simulate.add("--emitter", "NAME", "Whose particles to write (the first emitter's)",
               [&](const auto& text) { request.emitter = text; });
  simulate.add_playback("1280x720");
  simulate.add_scripted_input();

  Subcommand check(program, "check", "Read and compile effects, and print every problem", request);
  check.add_effects()->required();
  check.add_adapter();
  check.add_switch("--wgsl", request.wgsl, "Print the generated shaders");

  Subcommand bench(program, "bench", "Time the standard scenes, or your own effects, on the GPU", request);
  CLI::Option* own_effects = bench.add_effects();
  bench.add_time("How long your effects run before they are timed (2)")->needs(own_effects);
  bench
      .add("--count", "N", "Particles in most standard scenes (10000000; 100000 without a GPU)",
           [&](const auto& text) { request.count = parse_uint("--count", text, 1000, 200'000'000); })
      ->excludes(own_effects);
  bench
      .add("--scene", "NAME", "Only this standard scene. Repeatable",
           [&](const auto& text) { request.scenes.push_back(text); })
      ->trigger_on_parse()
      ->excludes(own_effects);
  bench.add_switch("--json", request.json, "Print JSON");
  bench.add_draw_mode();
  bench.add_playback("1920x1080");
  bench.add_scripted_input();

  Subcommand(program, "info", "List the adapters and their limits", request).add_adapter();
  program.add_subcommand("schema", "Print the JSON Schema of effect files, for completion in editors");

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& help) {
    program.exit(help);
    return std::nullopt;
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

  if (request.sheet && !render.is_given("--size")) {
    const std::uint32_t side = std::max(default_sheet_side / std::max(request.sheet->width, request.sheet->height), 1U);
    request.play.size = {side, side};
  }
  if (extension_of(request.output.value_or("")) == ".gif" && !render.is_given("--fps")) request.fps = max_gif_fps;
  request.opens_paused = paused_at->count() > 0;
  request.is_bare = program.get_subcommands().empty();
  request.command = request.is_bare ? "view" : program.get_subcommands().front()->get_name();
  if (request.is_bare) {
    request.help = program.help();
    request.play.size = parse_size(default_viewer_size);
  }
  if (request.command == "view" && request.effects.empty()) request.effects = {default_viewer_effect};
  return request;
}

/// wgpu-native aborts when the device is lost, as after a user's module that never returns.
void on_abort(int /*signal*/) {
  // The hooks are not async-signal-safe. That is harmless in wgpu's abort, but could deadlock in another.
  platform::kill_self_after(std::chrono::seconds(2));
  ExitHook::run_all();
  Gpu::exit_if_lost();
  exit_now("mote: the WebGPU implementation gave up; its reason is above\n");
}

/// Many users keep RUST_BACKTRACE=1 set for their own programs, and wgpu's backtrace would bury the explanation of a
/// lost device.
void suppress_rust_backtrace() {
  if (platform::get_env("RUST_BACKTRACE") != "full") platform::set_env("RUST_BACKTRACE", "");
}

}  // namespace

int run_program(int argc, char** argv, const std::function<int(const Request&)>& run) {
  platform::prepare_stdio();
  suppress_rust_backtrace();
  std::signal(SIGABRT, on_abort);
  try {
    const std::optional<Request> request = parse(argc, argv);
    const int status = request ? run(*request) : 0;
    if (std::fflush(stdout) != 0) fail("cannot write to standard output");
    return status;
  } catch (const UsageError& error) {
    std::fputs(error.what(), stderr);
    return exit_usage;
  } catch (const Error& error) {
    std::fputs(error.what(), stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mote: %s\n", error.what());
  }
  return exit_failure;
}

}  // namespace mote::app
