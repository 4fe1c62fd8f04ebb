// Birth, death and compaction under random conditions, against a plain list on the CPU.
#include <algorithm>
#include <cmath>
#include <random>

#include "support/host.hpp"

namespace mote::test {
namespace {

// A power of two, so that every time below is exact.
constexpr std::uint32_t steps_per_second = 64;

/// Lifetimes and kills come from integer hashes, which the CPU can repeat.
std::string churning_effect(std::uint32_t capacity) {
  return "steps_per_second = 64\nparams = { births = 1, longest = 1, kills = 0 }" +
         stream("'params.births * 64'", fmt::format("capacity = {}", capacity) + R"toml(
    lifetime = "f32(1u + ((p.id * 2654435761u) >> 16u) % u32(params.longest)) / 64"
    attributes = { tag = "p.id % 9973u", steps = 0 }
    velocity = ["p.id % 101u", 0]
    update = [
      { type = "set", steps = "p.steps + 1", tag = "p.tag + 2" },
      { type = "kill", when = "(((p.id + u32(time * 64) * 7919u) * 2246822519u) >> 25u) < u32(params.kills)" },
    ])toml");
}

struct StepInputs {
  std::uint32_t births = 1;        ///< In each step.
  std::uint32_t max_lifetime = 1;  ///< Lifetime, in steps.
  std::uint32_t kills = 0;         ///< Out of 128, in each step.
};

class Reference {
public:
  explicit Reference(std::uint32_t capacity) : capacity_(capacity) {}

  /// The first frame also takes step 0, in which birth 0 is due.
  void advance(std::uint32_t steps, const StepInputs& step_inputs) {
    if (next_step_ == 0) step(1, step_inputs);
    for (std::uint32_t i = 0; i < steps; ++i) step(step_inputs.births, step_inputs);
  }

  [[nodiscard]] testing::AssertionResult matches(const EmitterCounts& counts, const ParticleSnapshot& snapshot) const {
    if (counts.alive != living_.size() || snapshot.size() != living_.size() || counts.spawned != spawned_ ||
        counts.overflowed != overflowed_ || counts.invalid != 0) {
      return testing::AssertionFailure() << fmt::format(
                 "after step {}: {} alive ({} read), {} spawned, {} overflowed; expected {}, {} and {}", next_step_ - 1,
                 counts.alive, snapshot.size(), counts.spawned, counts.overflowed, living_.size(), spawned_,
                 overflowed_);
    }
    for (std::size_t i = 0; i < snapshot.size(); ++i) {
      if (!is_intact(snapshot[i], living_[i])) {
        return testing::AssertionFailure() << fmt::format("after step {}: row {}, id {}, is not particle {} intact",
                                                          next_step_ - 1, i, snapshot[i].id, living_[i].id);
      }
    }
    return testing::AssertionSuccess();
  }

  [[nodiscard]] std::size_t alive() const { return living_.size(); }

private:
  struct Life {
    std::uint32_t id;
    std::uint32_t lifetime;
    std::uint32_t age;  ///< In whole steps.
  };

  static bool is_intact(const Particle& p, const Life& life) {
    const double steps = life.age + 1;
    return p.id == life.id && p["steps"] == steps && p["tag"] == (p.id % 9973) + (2 * steps) &&
           p.lifetime * steps_per_second == life.lifetime && std::floor(p.age * steps_per_second) == life.age &&
           p.velocity.x == p.id % 101 && std::abs(p.position.x - (p.velocity.x * p.age)) < 1e-3;
  }

  void step(std::uint32_t births, const StepInputs& step_inputs) {
    std::erase_if(living_, [](const Life& life) { return life.age + 1 >= life.lifetime; });
    for (Life& life : living_) ++life.age;
    const std::size_t accepted = std::min<std::size_t>(births, capacity_ - living_.size());
    overflowed_ += births - accepted;
    for (std::size_t i = 0; i < accepted; ++i, ++spawned_) {
      living_.push_back(
          {.id = spawned_, .lifetime = 1 + (((spawned_ * 2654435761U) >> 16U) % step_inputs.max_lifetime), .age = 0});
    }
    std::erase_if(living_, [&](const Life& life) {
      return (((life.id + (next_step_ * 7919U)) * 2246822519U) >> 25U) < step_inputs.kills;
    });
    ++next_step_;
  }

  std::uint32_t capacity_;
  std::vector<Life> living_;
  std::uint32_t next_step_ = 0;
  std::uint32_t spawned_ = 0;
  std::uint64_t overflowed_ = 0;
};

/// The parameter is the seed.
struct Compaction : WithParam<GpuTest, std::uint32_t> {
  /// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
  std::uint32_t between(std::uint32_t low, std::uint32_t high) {
    return low + static_cast<std::uint32_t>(random() % (high - low + 1));
  }

  /// Mostly a few kills or none, and now and then most or all.
  std::uint32_t some_kills() { return between(0, 9) == 0 ? std::min(between(64, 160), 128U) : between(0, 3); }

  void advance_all(std::uint32_t steps, const std::function<StepInputs()>& choose) {
    for (auto& [instance, reference] : references) {
      const StepInputs step_inputs = choose();
      set(instance, "births", {static_cast<float>(step_inputs.births)});
      set(instance, "longest", {static_cast<float>(step_inputs.max_lifetime)});
      set(instance, "kills", {static_cast<float>(step_inputs.kills)});
      reference.advance(steps, step_inputs);
    }
    frame(static_cast<double>(steps) / steps_per_second);
  }

  testing::AssertionResult all_match() {
    for (const auto& [instance, reference] : references) {
      if (auto result = reference.matches(counts(instance), particles(instance)); !result) return result;
    }
    return testing::AssertionSuccess();
  }

  /// Spawns, destroys or restarts an instance.
  void change_instances(EffectId effect, std::uint32_t capacity) {
    const std::uint32_t choice = references.empty() ? 0 : between(0, 3);
    if (choice < 2) {
      references.emplace(spawn(effect), capacity);
      return;
    }
    const auto chosen = std::next(references.begin(), between(0, static_cast<std::uint32_t>(references.size()) - 1));
    if (choice == 2) {
      engine.destroy(chosen->first);
      references.erase(chosen);
    } else {
      unwrap(engine.restart(chosen->first));
      chosen->second = Reference(capacity);
    }
  }

  std::mt19937 random{GetParam()};
  std::map<InstanceId, Reference> references;
};

TEST_P(Compaction, SmallEmittersMatchTheReference) {
  for (const std::uint32_t capacity : {between(1, 40), between(200, 300), between(500, 4000)}) {
    SCOPED_TRACE(fmt::format("capacity {}", capacity));
    const EffectId effect = load(churning_effect(capacity));
    references.emplace(spawn(effect), capacity);
    for (int n = 0; n < 40; ++n) {
      advance_all(between(1, 4), [&] {
        return StepInputs{
            .births = between(1, 2 + (capacity / 6)), .max_lifetime = between(5, 40), .kills = some_kills()};
      });
      ASSERT_TRUE(all_match());
    }
    engine.unload(effect);
    references.clear();
  }
}

TEST_P(Compaction, EmittersOfSeveralSegmentsMatchTheReference) {
  const std::uint32_t capacity = between(66'000, 200'000);
  references.emplace(spawn(load(churning_effect(capacity))), capacity);
  std::size_t most = 0;
  for (int n = 0; n < 12; ++n) {
    // It fills up, loses most of its particles at once, and fills again.
    advance_all(n == 6 ? 1 : 8, [&] {
      return StepInputs{
          .births = capacity / between(18, 24), .max_lifetime = 120, .kills = n == 6 ? 100 : between(0, 1)};
    });
    ASSERT_TRUE(all_match()) << "capacity " << capacity;
    most = std::max(most, references.at(latest).alive());
  }
  EXPECT_GT(most, 65'536);
}

TEST_P(Compaction, InstancesComeAndGoWithoutDisturbingEachOther) {
  const std::uint32_t capacity = between(100, 1500);
  const EffectId effect = load(churning_effect(capacity));
  for (int n = 0; n < 25; ++n) {
    for (std::uint32_t changes = between(1, 3); changes > 0; --changes) change_instances(effect, capacity);
    advance_all(between(1, 3), [&] {
      return StepInputs{.births = between(1, capacity / 4), .max_lifetime = between(5, 40), .kills = some_kills()};
    });
    ASSERT_TRUE(all_match()) << "frame " << n;
  }
}

TEST_P(Compaction, LargeInstancesComeAndGoWithoutDisturbingEachOther) {
  const std::uint32_t capacity = between(66'000, 70'000);
  const EffectId effect = load(churning_effect(capacity));
  for (int n = 0; n < 7; ++n) {
    change_instances(effect, capacity);
    advance_all(
        3, [&] { return StepInputs{.births = between(10'000, 20'000), .max_lifetime = 120, .kills = some_kills()}; });
    ASSERT_TRUE(all_match()) << "frame " << n;
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, Compaction, testing::Range(0U, 3U));

}  // namespace
}  // namespace mote::test
