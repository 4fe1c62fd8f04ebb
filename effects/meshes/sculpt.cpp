// Prints knot.obj, a trefoil whose band is a twisted, rounded square:
//   c++ -std=c++20 sculpt.cpp -o /tmp/sculpt && /tmp/sculpt > knot.obj

#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <numbers>

namespace {

constexpr int kRings = 110;
constexpr int kSides = 16;
constexpr double kTau = 2 * std::numbers::pi;
constexpr double kNudge = 1e-4;

struct Vector {
  double x, y, z;
};

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator*(Vector a, double k) { return {a.x * k, a.y * k, a.z * k}; }
Vector cross(Vector a, Vector b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
Vector unit(Vector a) { return a * (1 / std::hypot(a.x, a.y, a.z)); }

Vector spine(double u) {
  return Vector{std::sin(u) + 2 * std::sin(2 * u), 2 * std::cos(2 * u) - std::cos(u), -1.1 * std::sin(3 * u)} *
         (1.0 / 3);
}

// The angle u runs along the band, and v round it.
Vector surface(double u, double v) {
  const Vector ahead = unit(spine(u + kNudge) - spine(u - kNudge));
  const Vector side = unit(cross(ahead, {0, 0, 1}));
  const double radius = 0.2 + 0.018 * std::cos(4 * v);
  const double twisted = v + 2 * u;
  return spine(u) + (side * std::cos(twisted) + cross(ahead, side) * std::sin(twisted)) * radius;
}

int corner(int ring, int side) { return ring % kRings * kSides + side % kSides + 1; }

}  // namespace

int main() {
  std::puts("# Printed by sculpt.cpp.");
  for (int ring = 0; ring < kRings; ++ring) {
    for (int side = 0; side < kSides; ++side) {
      const double u = kTau * ring / kRings;
      const double v = kTau * side / kSides;
      const Vector point = surface(u, v);
      const Vector normal = unit(cross(surface(u, v + kNudge) - point, surface(u + kNudge, v) - point));
      std::printf("v %.3f %.3f %.3f\nvn %.2f %.2f %.2f\n", point.x, point.y, point.z, normal.x, normal.y, normal.z);
    }
  }
  for (int ring = 0; ring < kRings; ++ring) {
    for (int side = 0; side < kSides; ++side) {
      std::printf("f");
      for (const int index :
           {corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)})
        std::printf(" %d//%d", index, index);
      std::printf("\n");
    }
  }
}
