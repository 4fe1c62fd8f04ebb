#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "mote/quality.hpp"
#include "mote/view.hpp"

namespace mote {

/// Chooses between the compute and hardware rasterisers for live frames, by timing single frames (probes) on the one
/// that is not in use. Which is faster depends on the GPU as much as on the effect.
class RasteriserChooser {
public:
  /// For the next frame.
  [[nodiscard]] DrawMode mode() const;
  [[nodiscard]] bool is_probing() const { return mode() != chosen_; }

  /// Takes the timings of a frame that was drawn with `mode()`, whenever they come. `seconds` is the real time that it
  /// covered.
  void watch(Pending<Timings> timings, double seconds, const Quality& quality);

  /// The latest DrawStats::overdraw of a frame that compute drew.
  void set_overdraw(float overdraw);

private:
  struct Frame {
    Pending<Timings> timings;
    DrawMode mode = DrawMode::compute;
    Quality quality;
  };

  [[nodiscard]] bool is_probe_due() const;
  [[nodiscard]] std::optional<double> usual_cost() const;
  void record(DrawMode mode, double cost);
  void choose(DrawMode mode);

  DrawMode chosen_ = DrawMode::compute;
  bool needs_full_floats_ = true;
  std::vector<Frame> awaited_;
  Quality quality_;

  // In milliseconds of drawing.
  std::vector<double> costs_;          ///< The latest, of the chosen rasteriser.
  std::vector<double> probe_costs_;    ///< Of the present trial.
  std::optional<double> rejected_at_;  ///< The usual cost when the hardware proved far slower.

  double seconds_to_trial_ = 0;
  std::size_t trials_ = 0;  ///< That have failed in a row.
};

}  // namespace mote
