#include "command_line.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iomanip>
#include <sstream>

namespace mote::test {

std::vector<std::string> command(const std::string& program, const std::string& arguments) {
  std::vector<std::string> argv{program};
  std::istringstream stream(arguments);
  for (std::string word; stream >> std::quoted(word, '\'');) argv.push_back(word);
  return argv;
}

pid_t CommandLine::start(const std::vector<std::string>& argv, const std::string& log,
                         const Conditions& conditions) const {
  for (const char* stream : {".out", ".err"}) write(aside(log + stream), "");
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start " + argv[0]);
  if (child > 0) return child;

  std::filesystem::current_path(path(""));
  dup2(open(aside(log + ".out").c_str(), O_WRONLY), STDOUT_FILENO);
  dup2(open(aside(log + ".err").c_str(), O_WRONLY), STDERR_FILENO);
  if (std::array<int, 2> ends{}; conditions.closed_output && pipe(ends.data()) == 0) {
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
  }
  if (conditions.messages == Conditions::Stderr::closed) close(STDERR_FILENO);
  if (std::array<int, 2> ends{}; conditions.messages == Conditions::Stderr::unread && pipe(ends.data()) == 0) {
    close(ends[0]);
    dup2(ends[1], STDERR_FILENO);
  }
  for (const char* display : {"DISPLAY", "WAYLAND_DISPLAY"}) unsetenv(display);
  for (const auto& [name, value] : conditions.environment) setenv(name.c_str(), value.c_str(), 1);
  std::vector<std::string> owned = argv;
  std::vector<char*> pointers(owned.size() + 1);
  std::ranges::transform(owned, pointers.begin(), [](std::string& word) { return word.data(); });
  execvp(pointers[0], pointers.data());
  _exit(127);
}

Outcome CommandLine::run(const std::string& arguments, const Conditions& conditions) const {
  int wait_status = 0;
  waitpid(start(command(MOTE_PROGRAM, arguments), "run", conditions), &wait_status, 0);
  Outcome outcome{.status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : -WTERMSIG(wait_status),
                  .out = read(aside("run.out")),
                  .err = read(aside("run.err"))};
  const bool aborted = outcome.err.find("the WebGPU implementation gave up") != std::string::npos;
  EXPECT_TRUE(outcome.status >= 0 && outcome.status <= bad_usage && !aborted)
      << "mote " << arguments << "\nended with " << outcome.status << ":\n"
      << outcome.err;
  return outcome;
}

std::string CommandLine::mote(const std::string& arguments) const {
  const Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.status, 0) << "mote " << arguments << '\n' << outcome.err;
  return outcome.out;
}

void CommandLine::expect_refusal(const std::string& arguments, int status, const std::string& message,
                                 const Conditions& conditions) const {
  const auto snapshot = [&] {
    std::map<std::string, std::size_t> hashes;
    for (const std::string& name : files()) hashes[name] = std::hash<std::string>()(read(name));
    return hashes;
  };
  const auto before = snapshot();
  const Outcome outcome = run(arguments, conditions);
  SCOPED_TRACE("mote " + arguments);
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(message));
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(snapshot(), before);
}

Pixel pixel_at(const Image& image, std::uint32_t x, std::uint32_t y) {
  const std::size_t at = 4 * ((std::size_t{y} * image.size.width) + x);
  return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2), image.rgba.at(at + 3)};
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace mote::test
