#include "export/crew.hpp"

#include "common/interrupt.hpp"

namespace mote::app {

Crew::Crew(std::size_t threads, std::function<void(Frame)> work) : work_(std::move(work)) {
  while (threads_.size() < threads) threads_.emplace_back([this] { serve(); });
}

Crew::~Crew() {
  const std::scoped_lock lock(mutex_);
  is_over_ = true;
  changed_.notify_all();
}

std::unique_lock<std::mutex> Crew::wait_until(const std::function<bool()>& holds) {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, 50ms, [&] { return failure_ || holds(); })) check_interrupt();
  // Ctrl-C reaches ffmpeg too, and its failure is then not the news.
  check_interrupt();
  if (failure_) std::rethrow_exception(failure_);
  return lock;
}

void Crew::give(Frame frame) {
  const auto lock = wait_until([&] { return waiting_.size() < 2; });
  waiting_.push_back(std::move(frame));
  changed_.notify_all();
}

void Crew::finish() {
  const auto lock = wait_until([&] { return waiting_.empty() && in_hand_ == 0; });
}

void Crew::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_over_ || (!failure_ && !waiting_.empty()); });
    if (is_over_) return;
    Frame frame = std::move(waiting_.front());
    waiting_.pop_front();
    ++in_hand_;
    changed_.notify_all();
    lock.unlock();
    std::exception_ptr thrown;
    try {
      work_(std::move(frame));
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    --in_hand_;
    if (!failure_) failure_ = thrown;
    changed_.notify_all();
  }
}

}  // namespace mote::app
