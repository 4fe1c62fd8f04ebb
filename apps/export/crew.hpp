#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "export/frame.hpp"

namespace mote::app {

/// Threads that take frames off the caller's hands. Only a few wait for them, so memory does not grow when they fall
/// behind. With one thread, frames are taken in order.
class Crew {
public:
  Crew(std::size_t threads, std::function<void(Frame)> work);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// Drops the frames that are waiting, and waits for those in hand.
  ~Crew();

  /// Both throw what the work has thrown, and stop waiting if the user interrupts.
  void give(Frame frame);
  void finish();

private:
  void serve();
  std::unique_lock<std::mutex> wait_until(const std::function<bool()>& holds);

  std::function<void(Frame)> work_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Frame> waiting_;
  std::size_t in_hand_ = 0;
  bool is_over_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace mote::app
