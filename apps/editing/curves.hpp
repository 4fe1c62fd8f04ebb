// A curve or a gradient, as an editor draws it and changes its points.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "editing/actions.hpp"
#include "editing/colors.hpp"

namespace mote::editor {

struct CurvePoint {
  double position = 0;
  double value = 0;  ///< Only in a graph.
};

class Curve {
public:
  /// The value at the field's path must be a curve.
  Curve(const Outline& outline, const Field& field);

  /// A graph has a number at each point. Any other curve is edited only along its length.
  [[nodiscard]] bool is_graph() const { return is_graph_; }
  /// It has a constant colour, or a param that is one, at each point.
  [[nodiscard]] bool is_gradient() const { return is_gradient_; }

  [[nodiscard]] const std::vector<CurvePoint>& points() const { return points_; }

  /// The corners of a plot that holds every point, with room to raise the highest.
  [[nodiscard]] std::array<CurvePoint, 2> bounds() const;

  /// A gradient's colour, or a graph's number as a grey.
  [[nodiscard]] Rgba sample(double position) const;

  /// The index that a new point here would have.
  [[nodiscard]] std::size_t index_at(double position) const;

  /// A point stays between its neighbours, and within the key's range.
  [[nodiscard]] Edit move_point(std::size_t index, CurvePoint to) const;
  [[nodiscard]] Edit add_point(CurvePoint at) const;
  /// The only point stays.
  [[nodiscard]] Edit remove_point(std::size_t index) const;

private:
  [[nodiscard]] std::string value_toml(double value) const;

  const Outline& outline_;
  Field field_;
  const std::vector<TomlNode>& nodes_;
  Ease ease_;
  bool is_graph_;
  bool is_gradient_;
  std::vector<CurvePoint> points_;
  std::vector<float> knots_;
  std::array<std::vector<float>, 4> channels_;
};

}  // namespace mote::editor
