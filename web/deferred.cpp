// What stands in for a function of the secondary module until that has been fetched. See src/wasm/deferred.ts.
#include "base/failure.hpp"

/// An exception of JavaScript's would pass the library's handlers, and leave its stack pointer where it was.
extern "C" void fail_as_deferred() { mote::fail("the code for this has not been fetched yet"); }
