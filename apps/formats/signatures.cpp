#include "formats/signatures.hpp"

#include <array>

namespace mote::app {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view description;
  std::size_t offset = 0;
};

constexpr auto signatures = std::to_array<Signature>({
    {"LASF", "a LAS or LAZ point cloud"},
    {"ASTM-E57", "an E57 point cloud"},
    {"# .PCD", "a PCD point cloud"},
    {"PXR-USDC", "a USD scene"},
    {"#usda", "a USD scene"},
    {"BLENDER", "a Blender file"},
    {"DRACO", "a Draco file"},
    {"Ogawa", "an Alembic file"},
    {"# vtk DataFile", "a VTK file"},
    {"#VRML", "a VRML file"},
    {"ISO-10303-21", "a STEP file"},
    {"\x89HDF", "an HDF5 file"},
    {"PAR1", "a Parquet file"},
    {"glTF", "a glTF model"},
    {"Kaydara FBX", "an FBX model"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"WEBPVP8", "a WebP image", 8},
    {"GIF8", "a GIF image"},
    {"II*\0"sv, "a TIFF image"},
    {"MM\0*"sv, "a TIFF image"},
    {"\0\0\0\0\x36\0\0\0"sv, "a BMP image", 6},
    {"\0\0\0\0\x8A\0\0\0"sv, "a BMP image", 6},
    {"8BPS", "a Photoshop image"},
    {"DDS |", "a DDS texture"},
    {"\xABKTX", "a KTX texture"},
    {"v/1\x01", "an OpenEXR image"},
    {"#?RADIANCE", "a Radiance HDR image"},
    {"ftypavif", "an AVIF image", 4},
    {"ftyphei", "a HEIC image", 4},
    {"wOF2", "a WOFF2 font"},
    {"%PDF", "a PDF document"},
    {"PK\x03\x04", "a ZIP archive (as .npz, .usdz, .3mf and .xlsx are)"},
    {"\x1F\x8B", "compressed with gzip"},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard (as .blend is)"},
    {"version https://git-lfs", "a Git LFS pointer to a file that was not fetched"},
});

constexpr auto extensions = std::to_array<Signature>({
    {".3ds", "a 3DS model"},
    {".dae", "a COLLADA model"},
    {".dxf", "a DXF drawing"},
    {".off", "an OFF model"},
    {".pcd", "a PCD point cloud"},
    {".ptx", "a PTX point cloud"},
    {".splat", "a .splat file"},
    {".svg", "an SVG image"},
    {".x3d", "an X3D model"},
});

}  // namespace

std::string_view describe_content(std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes))
      return signature.description;
  }
  return {};
}

std::string_view describe_extension(std::string_view extension) {
  for (const Signature& known : extensions) {
    if (extension == known.bytes) return known.description;
  }
  return {};
}

}  // namespace mote::app
