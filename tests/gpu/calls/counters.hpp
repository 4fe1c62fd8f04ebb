// Counts the program's real calls into WebGPU.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace mote::test {

struct Calls {
  using Tally = std::map<std::string, std::int64_t>;  ///< By function.

  Tally creations;  ///< Of any object that outlives a pass.
  Tally waits;      ///< And whatever else only a host may do: submitting, and processing events.
  Tally work;       ///< Dispatches and draws.
  std::uint64_t uploaded_bytes = 0;
  std::int64_t references = 0;  ///< To buffers and textures: those taken, less those released.
};

Calls calls_during(const std::function<void()>& action);

}  // namespace mote::test
