// Resources are bound by name, and checked against the shader.
#include "base/failure.hpp"
#include "gpu/context.hpp"
#include "support/host.hpp"

namespace mote::test {
namespace {

struct NamedBindings : GpuTest {
  Result<WGPUBindGroup> bind(const gpu::Bindings& bindings) {
    return attempt([&] { return kernel.bind(bindings); });
  }

  gpu::Context context{gpu.device(), EngineDesc().memory_limit, 0};
  gpu::Kernel kernel{context.device, "copy", R"(
@group(0) @binding(0) var<storage> source: u32;
@group(0) @binding(1) var<storage, read_write> destination: u32;
@compute @workgroup_size(1) fn main() { destination = source; })"};
  gpu::Buffer a{context.device, "a", 4, gpu::storage_usage};
  gpu::Buffer b{context.device, "b", 4, gpu::storage_usage};
  gpu::Bindings both{{{"source"}, a}, {{"destination"}, b}};
};

TEST_F(NamedBindings, OrderAndUnusedNamesDoNotMatterAndLaterOnesOverride) {
  WGPUBindGroup group = unwrap(bind(both));
  EXPECT_EQ(unwrap(bind({{{"unused"}, a}, {{"destination"}, b}, {{"source"}, a}})), group);
  const gpu::Bindings swapped = both.with({{{"source"}, b}, {{"destination"}, a}});
  EXPECT_NE(unwrap(bind(swapped)), group);
  EXPECT_EQ(unwrap(bind(swapped.with(both))), group);
}

TEST_F(NamedBindings, OneThatIsMissingNullOrOfAnotherKindIsNamed) {
  EXPECT_TRUE(refused(bind({{{"source"}, a}}), "copy declares 'destination', but nothing is bound"));
  EXPECT_TRUE(refused(bind(both.with({{{"source"}, gpu::Buffer()}})), "'source', but nothing is bound"));
  EXPECT_TRUE(refused(bind(both.with({{{"source"}, context.device.bilinear_sampler()}})), "'source' as another kind"));
}

}  // namespace
}  // namespace mote::test
