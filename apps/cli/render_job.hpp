// What `mote render` is asked for, with its flags validated against each other.
#pragma once

#include <string>
#include <vector>

#include "command/request.hpp"
#include "export/frame.hpp"
#include "export/frame_schedule.hpp"

namespace mote::app {

/// An output's name, which may have a placeholder for the frame number: `%d` or `%04d`. Any other `%` is literal.
class NamePattern {
public:
  explicit NamePattern(const std::string& name);

  [[nodiscard]] bool is_numbered() const { return digits_ > 0; }
  [[nodiscard]] std::string name_of(std::uint64_t frame) const;

  /// The first name of the range, and any other that may exist already. It lists a folder, since a range can be
  /// billions long.
  [[nodiscard]] std::vector<std::string> names_to_check(FrameRange range) const;

private:
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

struct RenderJob {
  NamePattern names;
  Frame::Kind kind = Frame::Kind::srgb8;
  bool is_video = false;
  bool is_still = false;
  FrameSchedule schedule;
  FrameRange range;
};

/// Throws a UsageError that names the flag.
RenderJob render_job(const Request& request);

}  // namespace mote::app
