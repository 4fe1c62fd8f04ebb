#include "export/sink.hpp"

#include <algorithm>
#include <optional>

#include "common/files.hpp"
#include "export/dilate.hpp"
#include "export/worker_pool.hpp"

namespace mote::app {
namespace {

/// One for each core, unless their frames would fill too much memory.
std::size_t encoder_thread_count(Size size) {
  constexpr std::size_t max_pixels_in_flight = 128 << 20;
  return std::max<std::size_t>(
      std::min<std::size_t>(std::thread::hardware_concurrency(), max_pixels_in_flight / size.width / size.height), 1);
}

class FilesSink : public Sink {
public:
  FilesSink(std::function<std::string(std::uint64_t)> name_of, Size size)
      : workers_(encoder_thread_count(size), [named = std::move(name_of)](Frame frame) {
          const std::string name = named(frame.number);
          write_file(name, encode(std::move(frame)));
        }) {}

  void write(Frame frame) override { workers_.push(std::move(frame)); }
  void finish() override { workers_.finish(); }

private:
  WorkerPool workers_;
};

class SheetSink : public Sink {
public:
  SheetSink(std::string name, Size cells, Size cell_size, Frame::Kind kind, bool transparent)
      : name_(std::move(name)),
        columns_(cells.width),
        dilates_(transparent && kind == Frame::Kind::srgb8),
        sheet_{.kind = kind, .size = {cells.width * cell_size.width, cells.height * cell_size.height}} {
    sheet_.bytes.resize(std::size_t{sheet_.size.width} * sheet_.size.height * Frame::bytes_per_pixel(kind));
  }

  void write(Frame frame) override {
    if (!dilates_) {
      blit(frame, frame.number);
    } else if (dilate_color(frame)) {
      blit(frame, frame.number);
      // Blending between frames, and the smallest mip levels, mix in empty cells too. They get a neighbour's colours.
      for (std::size_t alpha = 3; alpha < frame.bytes.size(); alpha += 4) frame.bytes[alpha] = 0;
      for (std::uint64_t cell = 0; !empty_cell_ && cell < frame.number; ++cell) blit(frame, cell);
      empty_cell_ = std::move(frame);
    } else if (empty_cell_) {
      blit(*empty_cell_, frame.number);
    }
  }

  void finish() override { write_file(name_, encode(std::move(sheet_))); }

private:
  void blit(const Frame& frame, std::uint64_t cell) {
    const std::size_t row_bytes = frame.bytes.size() / frame.size.height;
    for (std::size_t y = 0; y < frame.size.height; ++y) {
      const std::size_t row = (cell / columns_ * frame.size.height) + y;
      std::copy_n(&frame.bytes[y * row_bytes], row_bytes,
                  &sheet_.bytes[((row * columns_) + (cell % columns_)) * row_bytes]);
    }
  }

  std::string name_;
  std::size_t columns_;
  bool dilates_;
  std::optional<Frame> empty_cell_;  ///< The latest visible frame, with its alpha cleared.
  Frame sheet_;
};

}  // namespace

std::unique_ptr<Sink> files_sink(std::function<std::string(std::uint64_t)> name_of, Size size) {
  return std::make_unique<FilesSink>(std::move(name_of), size);
}

std::unique_ptr<Sink> sheet_sink(const std::string& name, Size cells, Size cell_size, Frame::Kind kind,
                                 bool transparent) {
  return std::make_unique<SheetSink>(name, cells, cell_size, kind, transparent);
}

}  // namespace mote::app
