/* The whole API of mote, in C. The browser package is built on it, and so can a binding for any language be.
 *
 * - A call that fails returns false, 0 or null, and mote_outcome says why.
 * - Zero in a description means the default. Pointers must not be null unless a declaration allows it.
 * - Strings are UTF-8, and end with a zero; a file's bytes have none. Matrices are 16 floats, column-major. Colours are
 * linear.
 * - Nothing that is passed in is kept after the call, but for references to WebGPU objects.
 * - Nothing submits, waits or calls back. Submit every encoder that was recorded into, in order, and then call
 *   mote_submitted.
 * - Use an engine, and all that was made from it, from one thread at a time. Only mote_compile can run beside
 *   other calls, on a handle from mote_engine_share. */
#ifndef MOTE_H
#define MOTE_H

#include "mote/c/compile.h"
#include "mote/c/effects.h"
#include "mote/c/engine.h"
#include "mote/c/files.h"
#include "mote/c/frame.h"
#include "mote/c/inputs.h"
#include "mote/c/instances.h"
#include "mote/c/models.h"
#include "mote/c/player.h"
#include "mote/c/readback.h"
#include "mote/c/stage.h"
#include "mote/c/world.h"

#endif
