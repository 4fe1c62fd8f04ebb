#include "support/folder.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "common/error.hpp"
#include "common/png.hpp"

namespace mote::test {

namespace fs = std::filesystem;

Folder::Folder() {
  // The name is not ASCII, so that every test of files also tests that.
  root_ = fs::temp_directory_path() / fmt::format("mote-test-é火-{:08x}", std::random_device()());
  if (!fs::create_directory(root_)) throw std::runtime_error(root_.string() + " exists already");
  fs::create_directory(path(""));
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Folder::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Folder::read(const std::string& name) const {
  const std::ifstream file(path(name), std::ios::binary);
  if (!file) throw std::runtime_error("there is no " + path(name).string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Image Folder::picture(const std::string& name) const { return app::unwrap(app::decode_png(read(name))); }

std::vector<std::string> Folder::files() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(""))) {
    if (fs::is_regular_file(entry.symlink_status()))
      names.push_back(entry.path().lexically_relative(path("")).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace mote::test
