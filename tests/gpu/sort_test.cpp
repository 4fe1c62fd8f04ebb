// The radix sort, against a stable sort on the CPU.
#include <algorithm>
#include <random>

#include "gpu/radix_sort.hpp"
#include "support/host.hpp"
#include "wgsl/sort.hpp"

namespace mote::test {
namespace {

using Pairs = std::vector<std::array<std::uint32_t, 2>>;

struct Sort : GpuTest {
  Sort() { shaders.compile(gpu::Threads::all_cores); }

  /// Even counts use indirect dispatches, and odd ones direct dispatches with room to spare.
  Pairs sorted_on_gpu(const Pairs& pairs) {
    const auto count = static_cast<std::uint32_t>(pairs.size());
    const auto bytes = std::as_bytes(std::span(pairs));
    const wgsl::SortJob shape{{divide_up(count, wgsl::SORT_TILE), 1, 1}, count};
    const gpu::Buffer job(context.device, "a job", sizeof(shape), gpu::indirect_usage);
    const gpu::Buffer buffer(context.device, "pairs", bytes.size() + 1, gpu::storage_usage);
    gpu::RadixSort::reserve(context.device, scratch, count + 1);
    Pairs result;
    gpu.submit([&](WGPUCommandEncoder encoder) {
      context.transfers.upload(encoder, job.get(), gpu::bytes_of(shape));
      if (count > 0) context.transfers.upload(encoder, buffer.get(), bytes);
      {
        gpu::ComputePass pass(context, encoder, gpu::drawing_pass("sort"));
        sorter.sort(pass, scratch, job, buffer,
                    {.max_pairs = count % 2 == 0 ? std::nullopt : std::optional(2 * count)});
      }
      context.transfers.download(encoder, buffer.get(), 0, buffer.size(), [&](std::span<const std::byte> read) {
        for (std::size_t i = 0; i < count; ++i) result.push_back(gpu::read_at<Pairs::value_type>(read, i));
      });
    });
    context.submitted();
    gpu.finish();
    return result;
  }

  /// `mask` picks the bits in which keys differ.
  void expect_stable(std::uint32_t count, std::uint32_t mask, std::uint32_t rest = 0) {
    Pairs pairs;
    for (std::uint32_t i = 0; i < count; ++i)
      pairs.push_back({(static_cast<std::uint32_t>(random()) & mask) | rest, i});
    const Pairs seen = sorted_on_gpu(pairs);
    std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return pair[0]; });
    EXPECT_TRUE(seen == pairs) << count << " keys under the mask " << mask;
  }

  gpu::Context context{gpu.device(), EngineDesc().memory_limit, 0};
  gpu::ShaderSet shaders{context.shaders};
  gpu::RadixSort sorter{{shaders, "sort"}};
  gpu::Scratch scratch;
  std::mt19937 random{7};  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
};

TEST_F(Sort, ItEqualsAStableSortAtAwkwardSizes) {
  for (const std::uint32_t count : {0U, 1U, 255U, 257U, 4096U, 4097U, 1'001'000U, 1'100'000U})
    expect_stable(count, 0x8103c0ff);
}

TEST_F(Sort, ItEqualsAStableSortForAnyKeyDistribution) {
  expect_stable(10'000, ~0U);
  expect_stable(10'000, 0);
  expect_stable(10'000, 0, ~0U);
  for (int round = 0; round < 20; ++round) {
    const auto mask = static_cast<std::uint32_t>(random() & random());
    expect_stable(static_cast<std::uint32_t>(random() % 30'000), mask, round % 2 == 0 ? 0 : ~mask);
  }
}

}  // namespace
}  // namespace mote::test
