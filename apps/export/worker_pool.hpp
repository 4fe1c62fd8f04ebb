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

/// Worker threads behind a bounded queue, so memory does not grow when they fall behind. With one thread, frames are
/// processed in order.
class WorkerPool {
public:
  WorkerPool(std::size_t threads, std::function<void(Frame)> work);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Drops the queued frames, and waits for those being processed.
  ~WorkerPool();

  /// Both rethrow a worker's exception, and stop waiting if the user interrupts.
  void push(Frame frame);
  void finish();

private:
  void run_worker();
  void stop();
  std::unique_lock<std::mutex> wait_until(const std::function<bool()>& predicate);

  std::function<void(Frame)> work_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Frame> queue_;
  std::size_t active_ = 0;
  bool is_stopping_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace mote::app
