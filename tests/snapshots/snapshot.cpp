#include "snapshot.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace mote::test {

std::filesystem::path Snapshot::source(const std::string& name) { return std::filesystem::path(MOTE_SNAPSHOTS) / name; }

std::string Snapshot::reference(const std::string& name, std::string_view actual) const {
  const std::filesystem::path file = source(name);
  if (std::getenv("MOTE_UPDATE_SNAPSHOTS") != nullptr) {
    if (!is_on_lavapipe()) throw std::runtime_error("references must be made on lavapipe");
    write(file.string(), actual);
  }
  if (!std::filesystem::exists(file)) throw std::runtime_error(name + " is missing; run scripts/update-snapshots");
  return read(file.string());
}

bool Snapshot::is_on_lavapipe() const {
  return std::ranges::any_of(split(mote("info"), '\n'), [](const std::string& line) {
    return line.starts_with("lavapipe") && line.ends_with("<- will be used");
  });
}

std::vector<std::string> effects_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string test_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace mote::test
