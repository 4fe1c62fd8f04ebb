// The commands, and what each is asked. main.cpp fills these in from the command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/player.hpp"

namespace mote::app {

struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

struct Request {
  std::vector<std::string> effects;
  std::string adapter;
  PlayOptions play;
  std::optional<std::string> output;

  double time = 2;
  double fps = 60;
  std::optional<double> duration;
  std::optional<FrameRange> frames;

  std::optional<std::string> emitter;  ///< simulate
  bool wgsl = false;                   ///< check
  bool json = false;                   ///< bench
  std::optional<std::uint32_t> count;  ///< bench
};

void render(const Request& request);
void simulate(const Request& request);
void bench(const Request& request);
void info(const Request& request);

/// False if any effect has a problem.
bool check(const Request& request);

}  // namespace mote::app
