// The standard streams.
#pragma once

namespace mote::platform {

/// Call it first in `main`. From then on the streams carry UTF-8 and ANSI escapes unchanged, and a write to a closed
/// stream, to a closed pipe or past a quota returns an error and does not end the process.
void prepare_stdio();

bool stderr_is_terminal();

}  // namespace mote::platform
