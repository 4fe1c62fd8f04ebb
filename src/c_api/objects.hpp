// What lies behind the C API's handles.
#pragma once

#include <deque>
#include <optional>
#include <set>

#include "base/failure.hpp"
#include "mote/mote.h"
#include "mote/player.hpp"

namespace mote::c_api {

struct WantedFile {
  enum class Kind : std::uint8_t { bytes, image, mesh, points, text };

  std::string path;
  Kind kind = Kind::bytes;
  std::string text;

  auto operator<=>(const WantedFile&) const = default;
};

struct SchemaStorage {
  Schema source;
  std::deque<std::vector<MoteChoice>> choices;
  std::deque<std::vector<MoteKeyInfo>> keys;
  std::deque<std::vector<MoteStarterKey>> starters;
  std::vector<MoteTableInfo> tables;
  MoteSchema schema{};
};

}  // namespace mote::c_api

struct MoteEngine {
  /// Runs `work` at the API's edge, and keeps its outcome. A failure gives zero.
  template <class Work, class T = std::invoke_result_t<Work>>
  T call_without_device(Work&& work) {
    wanted_files.clear();
    mote::Result<T> result = mote::attempt(std::forward<Work>(work));
    report(result.problems());
    return result ? *std::move(result) : T{};
  }

  template <class Work>
  auto call(Work&& work) {
    return call_without_device([&] {
      if (!engine) mote::fail("this engine has no device");
      return std::forward<Work>(work)(*engine);
    });
  }

  void report(mote::Diagnostics found);

  std::optional<mote::Engine> engine;

  // What the structs that were handed out point to.
  mote::Diagnostics diagnostics;
  std::set<mote::c_api::WantedFile> wanted_files;
  std::vector<MoteProblem> problems;
  std::vector<MoteWantedFile> wanted;
  std::string outcome_text;
  MoteOutcome outcome{};
  std::vector<MoteParamInfo> params;
  std::vector<MoteEmitterInfo> emitters;
  std::vector<MoteInputInfo> inputs;
  MoteEffectInfo info{};
  std::vector<mote::Solid> published_solids;
  std::vector<MoteSolid> solids;
  std::vector<MoteLight> lights;
  MoteScene scene{};
  MoteCamera camera{};
  MoteBounds bounds{};
  std::vector<MoteEvent> event_list;
  MoteEvents events{};
  mote::c_api::SchemaStorage schema;
};

struct MoteCompiledEffect {
  mote::CompiledEffect effect;
};

struct MoteReading {
  std::variant<mote::Pending<std::vector<mote::EmitterCounts>>, mote::Pending<mote::Particles>,
               mote::Pending<mote::Timings>, mote::Pending<mote::DrawStats>>
      pending;
  std::optional<MoteAnswer> answer;
  std::string error;
  std::vector<MoteCounts> counts;
  std::vector<MoteColumn> columns;
  std::vector<MotePassTiming> passes;
};

namespace mote::c_api {

inline bool done(Result<> result) {
  value_of(std::move(result));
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

/// Files that it lacks are listed in the engine's outcome.
EffectSource source_of(MoteEngine& engine, const MoteSource& source);

Model model_of(const MoteModel& given);

ViewDesc view_of(const MoteViewDesc& desc);
std::vector<Light> lights_of(const MoteLight* lights, std::size_t count);
Fog fog_of(const MoteFog& fog);
Camera camera_of(const MoteCamera& camera);
MoteCamera to_c(const Camera& camera);
StageFrame stage_frame_of(const MoteStageFrame& frame);

/// Those of a reading, or else a total that the host has measured.
Pending<Timings> timings_of(const MoteReading* reading, double milliseconds);

}  // namespace mote::c_api
