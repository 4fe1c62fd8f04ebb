// What lies behind the C API's handles.
#pragma once

#include <optional>
#include <set>

#include "base/failure.hpp"
#include "mote/mote.h"
#include "mote/stage.hpp"

struct MoteEngine {
  /// Runs `work` at the API's edge, and keeps its outcome. A failure gives zero.
  template <class Work, class T = std::invoke_result_t<Work, mote::Engine&>>
  T call(Work&& work) {
    wanted_paths.clear();
    mote::Result<T> result = mote::attempt([&] {
      if (!engine) mote::fail("this engine could not be created");
      return std::forward<Work>(work)(*engine);
    });
    report(result.problems());
    return result ? *std::move(result) : T{};
  }

  void report(mote::Diagnostics found);

  std::optional<mote::Engine> engine;
  std::set<mote::EffectId> staged;

  // What the structs that were handed out point to.
  mote::Diagnostics diagnostics;
  std::set<std::pair<std::string, bool>> wanted_paths;
  std::vector<MoteProblem> problems;
  std::vector<MoteWantedFile> wanted;
  MoteOutcome outcome{};
  std::vector<MoteParamInfo> params;
  std::vector<MoteEmitterInfo> emitters;
  MoteEffectInfo info{};
};

struct MoteReading {
  std::variant<mote::Pending<std::vector<mote::EmitterCounts>>, mote::Pending<mote::Particles>,
               mote::Pending<mote::Timings>>
      pending;
  std::optional<MoteAnswer> answer;
  std::string error;
  std::vector<MoteCounts> counts;
  std::vector<MoteColumn> columns;
};

namespace mote::flat {

template <class T>
T take(Result<T> result) {
  if (!result) throw Failure(result.problems());
  return *std::move(result);
}

inline bool done(Result<> result) {
  take(std::move(result));
  return true;
}

template <class T>
T or_default(T given, T otherwise) {
  return given != T{} ? given : otherwise;
}

inline const EffectInfo& info_of(const Engine& engine, MoteEffect effect) {
  const EffectInfo* info = engine.info(EffectId{effect});
  if (info == nullptr) throw Failure(engine.problems(EffectId{effect}));
  return *info;
}

}  // namespace mote::flat
