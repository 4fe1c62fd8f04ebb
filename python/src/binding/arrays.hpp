#pragma once

#include <nanobind/ndarray.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <vector>

#include "mote/image.hpp"

namespace mote::python {

namespace nb = nanobind;

using Pixels = nb::ndarray<const std::uint8_t, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>;

/// An array that takes over the vector, with no copy.
template <class T>
nb::ndarray<nb::numpy, T> to_numpy(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  T* const data = owned->data();
  const nb::capsule owner(owned.release(), [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return {data, shape, owner};
}

inline nb::ndarray<nb::numpy, std::uint8_t> to_numpy(Image image) {
  return to_numpy(std::move(image.rgba), {image.size.height, image.size.width, 4});
}

inline Image to_image(const Pixels& pixels) {
  return {{static_cast<std::uint32_t>(pixels.shape(1)), static_cast<std::uint32_t>(pixels.shape(0))},
          {pixels.data(), pixels.data() + pixels.size()}};
}

}  // namespace mote::python
