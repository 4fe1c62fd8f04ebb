#include "stage/rasteriser_chooser.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

// Beyond this many layers, blending in half floats visibly loses light.
constexpr float max_hardware_overdraw = 128;
// Milliseconds of drawing below which there is too little to gain.
constexpr double min_cost_to_probe = 1;

constexpr std::size_t cost_frames = 5;
constexpr std::size_t max_awaited_frames = 16;

// As fractions of the chosen rasteriser's cost.
constexpr double switch_below = 0.9;
constexpr double reject_above = 2;

constexpr double min_trial_interval = 1;
constexpr double max_trial_interval = 16;

double drawing_cost(const Timings& timings) {
  double cost = timings.milliseconds;
  for (const Timings::Pass& pass : timings.passes) {
    if (pass.category == Timings::Category::simulation) cost -= pass.milliseconds;
  }
  return cost;
}

DrawMode other_than(DrawMode mode) { return mode == DrawMode::compute ? DrawMode::raster : DrawMode::compute; }

}  // namespace

DrawMode RasteriserChooser::mode() const { return is_probe_due() ? other_than(chosen_) : chosen_; }

/// The least of the latest, as a probe's is.
std::optional<double> RasteriserChooser::usual_cost() const {
  return costs_.size() < cost_frames ? std::nullopt : std::optional(std::ranges::min(costs_));
}

bool RasteriserChooser::is_probe_due() const {
  if (seconds_to_trial_ > 0 || std::ranges::count(awaited_, other_than(chosen_), &Frame::mode) > 0) return false;
  // Only compute can tell that the overdraw has grown.
  if (chosen_ == DrawMode::raster) return true;
  const std::optional<double> cost = usual_cost();
  if (!cost || *cost < min_cost_to_probe || needs_full_floats_) return false;
  // Such a probe is a visible hitch, so it is repeated only for another load.
  return !rejected_at_ || std::max(*cost / *rejected_at_, *rejected_at_ / *cost) > reject_above;
}

void RasteriserChooser::watch(Pending<Timings> timings, double seconds, const Quality& quality) {
  awaited_.push_back({std::move(timings), mode(), quality});
  seconds_to_trial_ -= seconds;
  if (std::exchange(quality_, quality) != quality) {
    costs_.clear();
    probe_costs_.clear();
  }
  while (!awaited_.empty() && (awaited_.front().timings.get() != nullptr || awaited_.size() > max_awaited_frames)) {
    const Frame frame = std::move(awaited_.front());
    awaited_.erase(awaited_.begin());
    const Result<Timings>* answer = frame.timings.get();
    // A total with no passes is by the clock, and may be of another frame.
    if (answer != nullptr && *answer && !(*answer)->passes.empty() && frame.quality == quality_) {
      record(frame.mode, drawing_cost(**answer));
    } else if (frame.mode != chosen_) {
      seconds_to_trial_ = min_trial_interval;
    }
  }
}

void RasteriserChooser::record(DrawMode mode, double cost) {
  if (mode == chosen_) {
    costs_.push_back(cost);
    if (costs_.size() > cost_frames) costs_.erase(costs_.begin());
    return;
  }
  // The hardware's first frame may include making its pipelines, so it gets a second.
  probe_costs_.push_back(cost);
  if (mode == DrawMode::raster && probe_costs_.size() < 2) return;
  const double least = std::ranges::min(std::exchange(probe_costs_, {}));
  const std::optional<double> usual = usual_cost();
  if (usual && least < switch_below * *usual && !needs_full_floats_) {
    choose(mode);
  } else if (mode == DrawMode::raster) {
    rejected_at_ = usual && least > reject_above * *usual ? usual : std::nullopt;
    seconds_to_trial_ = std::min(std::ldexp(min_trial_interval, static_cast<int>(++trials_)), max_trial_interval);
  } else {
    // A probe takes at most a twentieth of the time.
    seconds_to_trial_ = std::max(min_trial_interval, 20 * least / 1000);
  }
}

void RasteriserChooser::choose(DrawMode mode) {
  chosen_ = mode;
  costs_.clear();
  probe_costs_.clear();
  rejected_at_.reset();
  trials_ = 0;
  seconds_to_trial_ = min_trial_interval;
}

void RasteriserChooser::set_overdraw(float overdraw) {
  needs_full_floats_ = overdraw > max_hardware_overdraw;
  if (needs_full_floats_ && chosen_ == DrawMode::raster) choose(DrawMode::compute);
}

}  // namespace mote
