/* Loading with no stall. Part of mote.h. */
#ifndef MOTE_C_COMPILE_H
#define MOTE_C_COMPILE_H

#include "mote/c/files.h"
#include "mote/c/frame.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteCompileDesc {
  MoteSource source;
  /* The pipelines that these will need are made too, so that no frame waits for a compiler. Their formats, `samples`,
   * `reversed_depth` and `mode` matter, and whether `depth` and `empty_target` are null. */
  size_t view_count;
  const MoteViewDesc* views;
} MoteCompileDesc;

/* All that is slow in loading. Any thread may call it on a handle of its own, while another records frames. */
MOTE_API MoteCompiledEffect* mote_compile(MoteEngine* engine, const MoteCompileDesc* desc);

/* As mote_load and mote_reload. They destroy `compiled`, even if they fail. */
MOTE_API MoteEffect mote_load_compiled(MoteEngine* engine, MoteCompiledEffect* compiled);
MOTE_API bool mote_reload_compiled(MoteEngine* engine, MoteEffect effect, MoteCompiledEffect* compiled);
MOTE_API void mote_compiled_destroy(MoteCompiledEffect* compiled);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
