#include "sim/readback.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>

#include "base/failure.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::uint64_t export_batch_bytes = 64 << 20;

/// Combines several asynchronous readbacks into one result, which is delivered when the last completes.
template <class State, class Output>
class JoinedReadback : public std::enable_shared_from_this<JoinedReadback<State, Output>> {
public:
  explicit JoinedReadback(State start, Output (*finish)(State)) : state_(std::move(start)), finish_(finish) {}

  template <class Consume>
  gpu::Transfers::Receiver receiver(Consume consume) {
    ++outstanding_;
    return [self = this->shared_from_this(), consume](Bytes bytes) {
      const Result<> consumed = attempt([&] {
        if (bytes.empty()) fail("{}", gpu::read_back_failed);
        consume(self->state_, bytes);
      });
      if (!consumed) self->pending.fulfil(consumed.problems());
      if (--self->outstanding_ == 0)
        self->pending.fulfil(attempt([&] { return self->finish_(std::move(self->state_)); }));
    };
  }

  Pending<Output> pending;

private:
  State state_;
  Output (*finish_)(State);
  int outstanding_ = 0;
};

std::uint64_t to_u64(wgsl::vec2u words) { return (std::uint64_t{words.y} << 32U) | words.x; }

struct UnsortedParticles {
  Particles particles;
  std::uint32_t next_id = 0;
};

void append_rows(UnsortedParticles& unsorted, Bytes bytes) {
  Particles& particles = unsorted.particles;
  const auto rows = gpu::read_at<std::uint32_t>(bytes, 0);
  std::size_t word = 1;
  for (std::uint32_t row = 0; row < rows; ++row) {
    particles.ids.push_back(gpu::read_at<std::uint32_t>(bytes, word++));
    for (const std::string& column : particles.columns) {
      const auto value = gpu::read_at<float>(bytes, word++);
      const bool is_infinite = value >= wgsl::LARGE_FLOAT && column == "lifetime";
      particles.values.push_back(is_infinite ? std::numeric_limits<float>::infinity() : value);
    }
  }
}

Particles sort_by_birth(UnsortedParticles unsorted) {
  Particles& from = unsorted.particles;
  std::vector<std::uint32_t> order(from.ids.size());
  std::iota(order.begin(), order.end(), 0);
  // Ids wrap, so they are compared relative to the next id.
  std::ranges::sort(order, {}, [&](std::uint32_t row) { return from.ids[row] - unsorted.next_id; });
  const std::size_t width = from.columns.size();
  Particles sorted{.columns = std::move(from.columns)};
  sorted.ids.reserve(from.ids.size());
  sorted.values.reserve(from.values.size());
  for (const std::uint32_t row : order) {
    sorted.ids.push_back(from.ids[row]);
    std::ranges::copy(std::span(from.values).subspan(row * width, width), std::back_inserter(sorted.values));
  }
  return sorted;
}

void download_emission(gpu::Context& context, WGPUCommandEncoder encoder, const Pool& pool, std::uint32_t instance,
                       gpu::Transfers::Receiver receiver) {
  context.transfers.download(encoder, pool.emissions().get(), instance * sizeof(wgsl::Emission), sizeof(wgsl::Emission),
                             std::move(receiver));
}

}  // namespace

Pending<std::vector<EmitterCounts>> read_counts(gpu::Context& context, WGPUCommandEncoder encoder,
                                                std::span<const PoolRow> emitters) {
  using Counts = std::vector<EmitterCounts>;
  const auto joined =
      std::make_shared<JoinedReadback<Counts, Counts>>(Counts(emitters.size()), [](Counts all) { return all; });
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const Pool& pool = emitters[i].group->pool();
    const std::uint32_t instance = emitters[i].row;
    download_emission(context, encoder, pool, instance, joined->receiver([i](Counts& counts, Bytes bytes) {
      const auto emission = gpu::read_at<wgsl::Emission>(bytes, 0);
      counts[i].spawned = to_u64(emission.plan.spawned);
      counts[i].overflowed = to_u64(emission.plan.overflowed);
      counts[i].invalid = emission.invalid;
      counts[i].was_crowded = (emission.warning_flags & wgsl::NEIGHBOURS_SAMPLED) != 0;
      counts[i].was_softened = (emission.warning_flags & wgsl::STIFFNESS_LIMITED) != 0;
      counts[i].had_too_many_events = (emission.warning_flags & wgsl::EVENTS_LIMITED) != 0;
    }));
    const std::uint64_t size = pool.instance_segments() * sizeof(wgsl::Segment);
    context.transfers.download(encoder, pool.segments().get(), instance * size, size,
                               joined->receiver([i](Counts& counts, Bytes bytes) {
                                 for (std::size_t s = 0; s < bytes.size() / sizeof(wgsl::Segment); ++s) {
                                   const auto segment = gpu::read_at<wgsl::Segment>(bytes, s);
                                   counts[i].alive += segment.filled - segment.dead;
                                   counts[i].just_died += segment.dead;
                                 }
                               }));
  }
  return joined->pending;
}

Pending<Particles> read_particles(gpu::Context& context, WGPUCommandEncoder encoder, const Simulation& emitter,
                                  PoolRow source) {
  const Pool& pool = source.group->pool();
  const std::uint32_t instance = source.row;
  const std::uint64_t segment_bytes =
      (emitter.columns.size() + 1) * sizeof(float) * pool.segment_blocks() * wgsl::BLOCK_SLOTS;
  // Three copies: the readback, the gathered rows, and the sorted ones.
  context.device.check_memory_limit("reading these particles back", 3 * segment_bytes * pool.instance_segments());
  const auto batch = static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(export_batch_bytes / segment_bytes, 1, pool.instance_segments()));
  const gpu::Buffer rows(context.device, "exported particles", sizeof(std::uint32_t) + (batch * segment_bytes),
                         gpu::storage_usage);

  const auto joined = std::make_shared<JoinedReadback<UnsortedParticles, Particles>>(
      UnsortedParticles{.particles = {.columns = emitter.columns}}, sort_by_birth);
  download_emission(context, encoder, pool, instance, joined->receiver([](UnsortedParticles& unsorted, Bytes bytes) {
    unsorted.next_id = gpu::read_at<wgsl::Emission>(bytes, 0).plan.spawned.x;
  }));
  for (const Pool::Chunk& chunk : pool.chunks()) {
    const std::uint32_t end = std::min((instance + 1) * pool.instance_segments(), chunk.first_segment + chunk.segments);
    for (std::uint32_t first = std::max(instance * pool.instance_segments(), chunk.first_segment); first < end;
         first += batch) {
      const std::uint32_t segments = std::min(batch, end - first);
      const gpu::Buffer range(
          context.device, "an export range",
          gpu::bytes_of(wgsl::ExportRange{.first_segment = first - chunk.first_segment, .instance = instance}));
      wgpuCommandEncoderClearBuffer(encoder, rows.get(), 0, sizeof(std::uint32_t));
      gpu::ComputePass(context, encoder, gpu::fixed_pass("export"))
          .run(*emitter.export_kernel,
               source.group->bindings(chunk).with({{bind::export_range, range}, {bind::exported, rows}}),
               {pool.segment_blocks(), segments});
      context.transfers.download(encoder, rows.get(), 0, sizeof(std::uint32_t) + (segments * segment_bytes),
                                 joined->receiver(append_rows));
    }
  }
  return joined->pending;
}

}  // namespace mote
