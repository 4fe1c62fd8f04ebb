#include "asset/fga.hpp"

#include "asset_support.hpp"
#include "base/math.hpp"

namespace mote::test {
namespace {

constexpr std::string_view two_cells = "2,1,1,\n-1,-2,-3,\n1,2,3,\n1,0,0.5,\n0,-20,0,\n";

void expect_bad_fga(std::string_view text, const std::string& why) {
  EXPECT_THAT(error_from(read_fga, text), ::testing::HasSubstr(why)) << text;
}

TEST(Fga, HoldsABoxOfVectors) {
  const VectorField expected{{2, 1, 1}, {-1, -2, -3}, {1, 2, 3}, {{1, 0, 0.5}, {0, -20, 0}}};
  EXPECT_EQ(read_fga(two_cells), expected);
}

TEST(Fga, IsReadAsToolsSaveIt) {
  for (const std::string_view text :
       {"2 1 1 -1 -2 -3 1 2 3 1 0 .5 0 -20 0", "2.000000, 1.000000, 1.000000,-1,-2,-3,1,2,3,1,0,0.5,0,-20,0",
        "\xEF\xBB\xBF+2,\t1,1,\r\n-1,-2,-3\r\n\r\n1,2,3,\r1,1e-60,5E-1,\r0,-2e+01,0,\r\n"}) {
    EXPECT_EQ(read_fga(text), read_fga(two_cells)) << text;
  }
}

TEST(Fga, MayBeFlatWhereItHasOneCell) {
  EXPECT_EQ(read_fga("2,1,1, 0,5,0, 1,5,1, 0,0,0, 0,0,0").high.y, 5);
  expect_bad_fga("2,1,1, 1,0,0, 1,1,1, 0,0,0, 0,0,0", "the box has no size along x, yet has 2 cells");
}

TEST(Fga, RefusesABadHeader) {
  expect_bad_fga("", "line 1: a field starts with 9 numbers");
  expect_bad_fga("1,1,1,\n0,0,0", "line 2: a field starts with 9 numbers");
  for (const std::string count : {"0", "-1", "257", "1.5", "1e30"})
    expect_bad_fga("1," + count + ",1", "along y is " + count + "; it must be a whole number from 1 to 256");
  expect_bad_fga("1,1,1,\n0,0,2,\n1,1,1,\n0,0,0", "line 3: the maximum z, 1, is below the minimum, 2");
  expect_bad_fga("1,1,1, -3e38,0,0, 3e38,1,1, 0,0,0", "past the limit of 1e9");
  expect_bad_fga("<?xml?>", "line 1: '<?xml?>' is not a number");
}

TEST(Fga, RefusesBadVectors) {
  const std::string header = "1,1,1,0,0,0,1,1,1,\n";
  expect_bad_fga(header + "1,2,", "line 2: 1x1x1 cells need 3 numbers, but the file ends after 2");
  expect_bad_fga(header + "1,2,3,\n4", "line 3: 1x1x1 cells need 3 numbers, but the file has more");
  expect_bad_fga(header + "1,nan,3", "line 2: 'nan' is not a finite number");
  expect_bad_fga(header + "1,1e39,3", "'1e39' is too large");
  expect_bad_fga("256,256,256,0,0,0,1,1,1,0", "need 50331648 numbers, but the file ends after 1");
}

TEST(Fga, DamagedEitherLoadsOrIsRefused) {
  const auto read_and_check = [](std::string_view text) {
    const VectorField field = read_fga(text);
    EXPECT_EQ(field.vectors.size(), field.counts.x * field.counts.y * field.counts.z) << text;
    for (const glm::vec3& vector : field.vectors) EXPECT_TRUE(all_finite(std::bit_cast<Vec3>(vector))) << text;
  };
  for (const std::string& text : mutated_copies(two_cells)) error_from(read_and_check, text);
}

}  // namespace
}  // namespace mote::test
