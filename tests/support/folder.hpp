#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "mote/effect.hpp"

namespace mote::test {

/// A temporary folder that lasts for one test.
class Folder {
public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }

  /// A path outside the working folder, which `files` does not list.
  [[nodiscard]] std::filesystem::path aside(const std::string& name) const { return root_ / name; }

  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Image picture(const std::string& name) const;

  /// Every file in the folder or below it, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> files() const;

private:
  std::filesystem::path root_;
};

}  // namespace mote::test
