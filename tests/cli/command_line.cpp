#include "command_line.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "common/error.hpp"
#include "common/png.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("there is no " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

/// In the child of a fork.
[[noreturn]] void become_mote(const fs::path& root, const std::string& arguments, const Conditions& conditions) {
  fs::current_path(root / "work");
  dup2(creat((root / "out").c_str(), S_IRUSR | S_IWUSR), STDOUT_FILENO);
  dup2(creat((root / "err").c_str(), S_IRUSR | S_IWUSR), STDERR_FILENO);
  if (std::array<int, 2> ends{}; conditions.closed_output && pipe(ends.data()) == 0) {
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
  }
  for (const auto& [name, value] : conditions.environment) setenv(name.c_str(), value.c_str(), 1);

  std::vector<std::string> words{MOTE_PROGRAM};
  std::istringstream stream(arguments);
  for (std::string word; stream >> std::quoted(word, '\'');) words.push_back(word);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(MOTE_PROGRAM, pointers.data());
  _exit(127);
}

}  // namespace

void CommandLine::SetUp() {
  std::string name = (fs::temp_directory_path() / "mote-test-XXXXXX").string();
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  root_ = name;
  fs::create_directory(root_ / "work");
}

void CommandLine::TearDown() { fs::remove_all(root_); }

Outcome CommandLine::run(const std::string& arguments, const Conditions& conditions) const {
  const pid_t child = fork();
  if (child == 0) become_mote(root_, arguments, conditions);
  int ending = 0;
  if (child < 0 || waitpid(child, &ending, 0) != child) throw std::runtime_error("mote could not be run");

  Outcome outcome{.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -WTERMSIG(ending),
                  .out = contents_of(root_ / "out"),
                  .err = contents_of(root_ / "err")};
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

void CommandLine::expect_refusal(const std::string& arguments, int status, const std::string& words,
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
  EXPECT_THAT(outcome.err, HasSubstr(words));
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(snapshot(), before);
}

void CommandLine::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string CommandLine::read(const std::string& name) const { return contents_of(path(name)); }

Image CommandLine::picture(const std::string& name) const { return app::unwrap(app::decode_png(read(name))); }

std::vector<std::string> CommandLine::files() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(""))) {
    if (fs::is_regular_file(entry.symlink_status()))
      names.push_back(entry.path().lexically_relative(path("")).string());
  }
  std::ranges::sort(names);
  return names;
}

Pixel pixel_at(const Image& image, std::uint32_t x, std::uint32_t y) {
  const std::size_t at = 4 * ((std::size_t{y} * image.size.width) + x);
  return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2), image.rgba.at(at + 3)};
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

}  // namespace mote::test
