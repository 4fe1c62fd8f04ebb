// What `mote render` is asked for, once its flags have been found to agree with each other.
#pragma once

#include <string>
#include <vector>

#include "command/request.hpp"
#include "export/frame.hpp"
#include "export/reel.hpp"

namespace mote::app {

/// An output's name, which may have a place for the frame's number: `%d` or `%04d`. Any other `%` is itself.
class Pattern {
public:
  explicit Pattern(const std::string& name);

  [[nodiscard]] bool is_numbered() const { return digits_ > 0; }
  [[nodiscard]] std::string name_of(std::uint64_t frame) const;

  /// The first name of the range, and any other that may be taken. It lists a folder, since a range can be billions
  /// long.
  [[nodiscard]] std::vector<std::string> names_at_risk(FrameRange range) const;

private:
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

struct RenderJob {
  Pattern names;
  Frame::Kind kind = Frame::Kind::screen;
  bool is_video = false;
  bool is_still = false;
  Reel reel;
  FrameRange range;
};

/// Throws a UsageError that names the flag.
RenderJob render_job(const Request& request);

}  // namespace mote::app
