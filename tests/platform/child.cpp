// The other end of the tests of processes. Its first argument says what to do.
#include <fmt/ranges.h>

#include <chrono>
#include <csignal>
#include <span>
#include <thread>

#include "common/files.hpp"
#include "common/log.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"
#include "platform/spawn.hpp"
#include "platform/stdio.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

namespace app = mote::app;
namespace platform = mote::platform;

std::string read_stdin() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  std::string bytes;
  std::string buffer(1 << 16, '\0');
  while (std::feof(stdin) == 0 && std::ferror(stdin) == 0)
    bytes.append(buffer, 0, std::fread(buffer.data(), 1, buffer.size(), stdin));
  return bytes;
}

int run(std::span<char*> arguments) {
  const std::string_view action = arguments[1];
  if (action == "save-arguments") app::write_file(arguments[2], fmt::to_string(fmt::join(arguments.subspan(3), "|")));
  if (action == "save-input") app::write_file(arguments[2], read_stdin());
  if (action == "save-variable") app::write_file(arguments[2], platform::get_env(arguments[3]));
  if (action == "save-path") app::write_file(arguments[2], platform::executable_path().string());
  if (action == "print") app::print_stderr("{}\n", arguments[2]);
  if (action == "flood") {
    app::print_stderr("{}", std::string(1 << 22, 'x'));
    read_stdin();
  }
  if (action == "exit") return std::stoi(arguments[2]);
  if (action == "sleep") std::this_thread::sleep_for(std::chrono::minutes(10));
  if (action == "exec") app::fail("{}", platform::exec(arguments[2], &arguments[2]).message());
#ifndef _WIN32
  if (action == "hang-up") std::raise(SIGHUP);
#endif
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  platform::prepare_stdio();
  try {
    return run({argv, static_cast<std::size_t>(argc)});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
