/* Sources, checking and the schema. These need no device. Part of mote.h. */
#ifndef MOTE_C_FILES_H
#define MOTE_C_FILES_H

#include "mote/c/models.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteFile {
  const char* path;
  size_t byte_count;
  const uint8_t* bytes; /* Text, or an image's sRGB RGBA with straight alpha, top row first. */
  uint32_t width;       /* Of an image. */
  uint32_t height;
  const char* error; /* In place of the bytes: why it could not be read. */
  /* Or, for a draw's `texture`: a 2D view with TextureBinding usage, read as linear with straight alpha. The next
   * mote_prepare after the load copies it, and mote_refresh_texture does so again. */
  WGPUTextureView texture;
  const MoteModel* model; /* Or a mesh or a point cloud, decoded. */
  /* If not null, the image is this text, in the font at `path`: shaped, with each line centred. Its alpha is the
   * coverage, and it is white but for colour glyphs. */
  const char* text;
  float pixels_per_em;
} MoteFile;

typedef struct MoteSource {
  MoteFile text; /* Its path is shown in problems, and the files that it names are relative to that. */
  size_t file_count;
  const MoteFile* files;
  /* It will be shown as its [view] says, by a stage or a player: warm-ups and seeks then draw its trails, and under
   * tonemap = "raw", hex colours and textures are not decoded. */
  bool staged;
} MoteSource;

/* False if loading would find problems, leaving out those that only a GPU shows. */
MOTE_API bool mote_check(MoteEngine* engine, const MoteSource* source);

/* Whether it is TOML, within the limits on the size and nesting of effect files. */
MOTE_API bool mote_is_toml(const char* text);

/* Reads a value as a person types it, such as "1,0,0" or "#ffa640", into `value`, which has room for 4. Returns how
 * many numbers there are. Hex is decoded from sRGB unless `raw`. */
MOTE_API size_t mote_parse_param(MoteEngine* engine, const char* text, bool raw, float* value);

typedef enum MoteKeyKind {
  MoteKeyKind_Number,
  MoteKeyKind_Count, /* A whole number. */
  MoteKeyKind_Condition,
  MoteKeyKind_Vector,
  MoteKeyKind_Color,
  MoteKeyKind_Counts, /* Two or three whole numbers. */
  MoteKeyKind_Text,
  MoteKeyKind_Choice,
  MoteKeyKind_Files,     /* A file's name, or a list of them. */
  MoteKeyKind_Table,     /* Of the key's `family`. */
  MoteKeyKind_Tables,    /* A list of those, or one alone. */
  MoteKeyKind_Params,    /* Names of the user's choosing, each a constant or a table of the family "param". */
  MoteKeyKind_Attributes /* Names of the user's choosing, each any value. */
} MoteKeyKind;

typedef struct MoteChoice {
  const char* name;
} MoteChoice;

typedef struct MoteKeyInfo {
  const char* name;
  MoteKeyKind kind;
  const char* help;
  const char* fallback; /* In TOML: its default if it has one, and otherwise an example value. */
  bool required;
  bool has_default;
  const char* if_absent; /* Without a default: what leaving it out means, if anything. */
  bool constant;         /* It takes no expressions, and no tables of the family "value". */
  double min;
  double max;
  size_t choice_count;
  const MoteChoice* choices;
  const char* family;
  bool is_animated; /* It takes curves, which follow the time by default, and expressions, but no ranges. */
} MoteKeyInfo;

typedef struct MoteStarterKey {
  const char* name;
  const char* toml;
} MoteStarterKey;

/* The family "value" holds ranges and curves. There, MoteKeyKind_Vector stands for the kind of the key that the table
 * is the value of, and `curve` is a list of such values with their positions. */
typedef struct MoteTableInfo {
  const char* family; /* Where it goes. A file's top level is "effect". */
  const char* type;   /* The value of its `type` key, or empty. */
  bool is_default;    /* It applies when a table has no `type`. If several do, their required keys tell them apart. */
  const char* help;
  size_t key_count;
  const MoteKeyInfo* keys;
  bool takes_attributes; /* The emitter's own attributes are keys too. */
  size_t starter_count;
  const MoteStarterKey* starter; /* What an editor gives a new one, where its defaults would show nothing. */
  const char* returns;           /* Of a module: Particle, Force, Contact, or a solver's struct. */
  bool is_solver;                /* An emitter can have only one. */
  bool is_grid;                  /* It lays births out on a grid, by its key `counts`. */
  bool is_box_of_walls;          /* Between its keys `min` and `max`. */
  bool needs_depth;              /* In a box of walls that has none, its key `planar` must be true. */
  uint32_t joined_axes;          /* How many axes of the emitter's grid it needs to have more than one point. */
} MoteTableInfo;

typedef struct MoteSchema {
  size_t table_count;
  const MoteTableInfo* tables;
} MoteSchema;

/* What an effect file may hold, with those of the source's own modules that can be read. `source` may be null. Valid
 * until the next call of this function on the engine. */
MOTE_API const MoteSchema* mote_schema(MoteEngine* engine, const MoteSource* source);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
