#include "engine/host_events.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>

#include "base/sort.hpp"
#include "wgsl/world.hpp"

namespace mote {
namespace {

constexpr std::size_t max_waiting_updates = 16;

std::uint64_t bytes_for(std::uint64_t events) { return wgsl::HOST_EVENTS_OFFSET + (events * sizeof(wgsl::HostEvent)); }

Event event_of(const wgsl::HostEvent& event, const InstanceHandles::Entry& source, const glm::vec3& offset) {
  return {.effect = source.effect_id,
          .instance = source.id,
          .emitter = event.source / 2,
          .particle = event.particle,
          .type = event.source % 2 == 1 ? Event::Type::collision : Event::Type::death,
          .position = std::bit_cast<Vec3>(event.position + offset),
          .normal = std::bit_cast<Vec3>(event.normal),
          .velocity = std::bit_cast<Vec3>(event.velocity),
          .speed = glm::length(event.velocity)};
}

}  // namespace

HostEvents::HostEvents(gpu::Context& context, std::uint32_t max_events) : context_(context), max_events_(max_events) {}

void HostEvents::begin(WGPUCommandEncoder encoder) {
  buffer_.reserve(context_.device, "the host's events", bytes_for(max_events_));
  wgpuCommandEncoderClearBuffer(encoder, buffer_.get(), 0, wgsl::HOST_EVENTS_OFFSET);
}

void HostEvents::request(WGPUCommandEncoder encoder, double most, const InstanceHandles& handles) {
  receive();
  const gpu::Transfers::Region region{buffer_.get(), 0,
                                      bytes_for(static_cast<std::uint32_t>(std::min<double>(most, max_events_)))};
  in_flight_.push_back(
      {context_.transfers.download(encoder, {&region, 1}), {handles.entries().begin(), handles.entries().end()}});
}

void HostEvents::receive() {
  for (; !in_flight_.empty() && in_flight_.front().bytes.get() != nullptr; in_flight_.erase(in_flight_.begin())) {
    const Readback& readback = in_flight_.front();
    const std::span<const std::byte> bytes = **readback.bytes.get();
    if (bytes.empty()) continue;
    const auto reported = gpu::read_at<std::uint32_t>(bytes, 0);
    const std::span list = bytes.subspan(wgsl::HOST_EVENTS_OFFSET);
    const std::size_t count = std::min({std::size_t{reported}, list.size() / sizeof(wgsl::HostEvent),
                                        (max_waiting_updates * max_events_) - arrived_.events.size()});
    arrived_.dropped += reported - count;
    // The GPU appends them in no particular order, but for a particle's own, which are a step apart.
    std::vector<std::array<std::uint32_t, 4>> order(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto event = gpu::read_at<wgsl::HostEvent>(list, i);
      order[i] = {event.instance_handle, event.source / 2, event.particle, i};
    }
    sort_by(order, std::identity());
    for (const auto& [handle, emitter, particle, i] : order) {
      arrived_.events.push_back(
          event_of(gpu::read_at<wgsl::HostEvent>(list, i), readback.instances.at(handle), readback.offset));
    }
  }
}

EventList HostEvents::take() {
  receive();
  return std::exchange(arrived_, {});
}

void HostEvents::translate(const glm::vec3& offset) {
  for (Readback& readback : in_flight_) readback.offset += offset;
  for (Event& event : arrived_.events) event.position = std::bit_cast<Vec3>(to_glm(event.position) + offset);
}

}  // namespace mote
