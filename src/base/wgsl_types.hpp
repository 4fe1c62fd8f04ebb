// WGSL's types and alignment rules in C++, so that the structs of shaders/shared/ can be compiled as both.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <glm/mat4x4.hpp>

namespace mote::wgsl {

using f32 = float;
using u32 = std::uint32_t;
using vec2f = glm::vec2;
using vec3f = glm::vec3;
using vec4f = glm::vec4;
using vec2u = glm::uvec2;
using vec3u = glm::uvec3;
using vec4u = glm::uvec4;
using mat3x4f = glm::mat3x4;
using mat4x4f = glm::mat4;
using std::array;

template <class T>
using atomic = T;

template <class T>
inline constexpr std::size_t align_of = alignof(T);
template <glm::length_t N, class T>
inline constexpr std::size_t align_of<glm::vec<N, T>> = std::bit_ceil(N * sizeof(T));
template <glm::length_t Columns>
inline constexpr std::size_t align_of<glm::mat<Columns, 4, float>> = 16;
template <class T, std::size_t N>
inline constexpr std::size_t align_of<array<T, N>> = align_of<T>;

}  // namespace mote::wgsl
