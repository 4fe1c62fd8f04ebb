// Files of format 1 go on opening. format-1/ holds the effects that shipped with commit a1010ed and the files that they
// name, and its built-in modules. It stands for users' files, so it is never edited or renewed: if one fails, mend the
// reader.
#include "snapshot.hpp"

namespace mote::test {
namespace {

using Corpus = Snapshot;

TEST_P(Corpus, OpensWithoutAWarning) {
  const std::string file = source("format-1/" + GetParam() + ".toml").string();
  const Outcome outcome = run(fmt::format("check '{}'", file));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, file + ": ok\n");
  // A key that was passed over with a warning would leave part of the effect out.
  EXPECT_THAT(split(outcome.err, '\n'), ::testing::Each(StartsWith("mote: running on ")));
}

// Listed, so that a file which goes missing fails.
INSTANTIATE_TEST_SUITE_P(Format1, Corpus,
                         ::testing::Values("copied-modules", "dam-break", "dissolve", "embers", "explosion", "fire",
                                           "fireworks", "flag", "flock", "galaxy", "portal", "rain", "smoke", "snow",
                                           "swarm", "trails"),
                         test_name);

}  // namespace
}  // namespace mote::test
