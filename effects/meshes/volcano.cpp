// Prints volcano.obj, a gullied cone whose crater rim is at y = 0:
//   c++ -std=c++20 volcano.cpp -o /tmp/volcano && /tmp/volcano > volcano.obj

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>

namespace {

constexpr int kRings = 12;
constexpr int kSides = 56;
constexpr double kTau = 2 * std::numbers::pi;
constexpr double kRim = 0.6;

double height(double radius, double angle) {
  const double cone = 4.6 * (std::exp(-0.27 * std::max(radius - kRim, 0.0)) - 1);
  const double crater = -0.7 * std::max(kRim - radius, 0.0);
  const double gullies = std::abs(std::sin(5.5 * angle + std::sin(3 * angle) + 0.5 * std::sin(1.7 * radius)));
  const double ridges = std::sin(3 * angle + 0.6 * radius) + 0.6 * std::sin(7 * angle - radius);
  return cone + crater + std::min(0.04 + 0.07 * radius, 0.26) * (0.5 - gullies + 0.4 * ridges);
}

int corner(int ring, int side) { return ring * kSides + side % kSides + 1; }

}  // namespace

int main() {
  std::puts("# Printed by volcano.cpp.");
  for (int ring = 0; ring < kRings; ++ring) {
    const double radius = ring == 0 ? 0.01 : kRim * std::pow(1.3, ring - 1);
    for (int side = 0; side < kSides; ++side) {
      const double angle = kTau * side / kSides;
      std::printf("v %.2f %.2f %.2f\n", radius * std::cos(angle), height(radius, angle), radius * std::sin(angle));
    }
  }
  for (int ring = 0; ring + 1 < kRings; ++ring) {
    for (int side = 0; side < kSides; ++side)
      std::printf("f %d %d %d %d\n", corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1),
                  corner(ring + 1, side));
  }
}
