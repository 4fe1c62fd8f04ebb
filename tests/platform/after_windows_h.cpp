// Only compiled: the public headers, after the macros of a host that includes <windows.h> as it comes.
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "mote/effect.hpp"
#include "mote/engine.hpp"
#include "mote/mote.h"
#include "mote/player.hpp"
#include "mote/quality.hpp"
#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "mote/scene.hpp"
#include "mote/schema.hpp"
#include "mote/stage.hpp"
#include "mote/view.hpp"
