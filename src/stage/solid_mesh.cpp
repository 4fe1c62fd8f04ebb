#include "stage/solid_mesh.hpp"

#include "base/failure.hpp"
#include "mote/image.hpp"

namespace mote {
namespace {

gpu::Buffer storage_with(gpu::Device& device, std::span<const std::byte> bytes) {
  gpu::Buffer buffer(device, "a solid mesh", bytes.size(), gpu::storage_usage);
  wgpuQueueWriteBuffer(device.queue(), buffer.get(), 0, bytes.data(), bytes.size());
  return buffer;
}

gpu::Texture texture_with(gpu::Device& device, const Image& image) {
  if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.size.width * image.size.height)
    fail("a solid's texture has {} bytes for {}x{} pixels", image.rgba.size(), image.size.width, image.size.height);
  gpu::Texture texture(device,
                       {"a solid's texture", image.size, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_CopyDst});
  texture.write(device, std::as_bytes(std::span(image.rgba)));
  return texture;
}

}  // namespace

SolidMesh::SolidMesh(gpu::Device& device, const Mesh& mesh)
    : vertices(storage_with(device, std::as_bytes(std::span(mesh.vertices)))) {
  if (!mesh.is_colored()) return;
  const Image white{{1, 1}, {255, 255, 255, 255}};
  std::vector<Rgba8> vertex_colors = mesh.colors;
  vertex_colors.resize(mesh.vertices.size(), {255, 255, 255, 255});
  colors = storage_with(device, std::as_bytes(std::span(vertex_colors)));
  textures[nullptr] = texture_with(device, white);
  for (const Mesh::Part& part : mesh.parts) {
    if (!textures.contains(part.texture.get())) textures[part.texture.get()] = texture_with(device, *part.texture);
  }
}

}  // namespace mote
