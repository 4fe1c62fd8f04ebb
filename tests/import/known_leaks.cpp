// LeakSanitizer asks for these. assimp leaks part of its tree when an FBX fails to parse, and fontconfig keeps its
// configuration through offsets, which do not look like pointers.
extern "C" const char* __lsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
  return "leak:Assimp::FBX\nleak:FcPatternObject\n";
}
