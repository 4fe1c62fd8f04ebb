#include "export/worker_pool.hpp"

#include "common/interrupt.hpp"

namespace mote::app {

WorkerPool::WorkerPool(std::size_t threads, std::function<void(Frame)> work) : work_(std::move(work)) {
  try {
    while (threads_.size() < threads) threads_.emplace_back([this] { run_worker(); });
  } catch (...) {
    stop();
    throw;
  }
}

WorkerPool::~WorkerPool() { stop(); }

// std::jthread would do the joining, but Apple's libc++ lacks it.
void WorkerPool::stop() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::unique_lock<std::mutex> WorkerPool::wait_until(const std::function<bool()>& predicate) {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, 50ms, [&] { return failure_ || predicate(); })) check_interrupt();
  // Ctrl-C reaches ffmpeg too, so report the interrupt and not the failure that it causes.
  check_interrupt();
  if (failure_) std::rethrow_exception(failure_);
  return lock;
}

void WorkerPool::push(Frame frame) {
  const auto lock = wait_until([&] { return queue_.size() < 2; });
  queue_.push_back(std::move(frame));
  changed_.notify_all();
}

void WorkerPool::finish() {
  const auto lock = wait_until([&] { return queue_.empty() && active_ == 0; });
}

void WorkerPool::run_worker() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_stopping_ || (!failure_ && !queue_.empty()); });
    if (is_stopping_) return;
    Frame frame = std::move(queue_.front());
    queue_.pop_front();
    ++active_;
    changed_.notify_all();
    lock.unlock();
    std::exception_ptr thrown;
    try {
      work_(std::move(frame));
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    --active_;
    if (!failure_) failure_ = thrown;
    changed_.notify_all();
  }
}

}  // namespace mote::app
