#include "export/sink.hpp"

#include <algorithm>
#include <optional>

#include "common/files.hpp"
#include "export/crew.hpp"
#include "export/dilate.hpp"

namespace mote::app {
namespace {

/// One for each core, unless their frames would fill too much memory.
std::size_t encoders_for(Size size) {
  constexpr std::size_t most_pixels = 128 << 20;
  return std::max<std::size_t>(
      std::min<std::size_t>(std::thread::hardware_concurrency(), most_pixels / size.width / size.height), 1);
}

class FilesSink : public Sink {
public:
  FilesSink(std::function<std::string(std::uint64_t)> name_of, Size size)
      : crew_(encoders_for(size), [named = std::move(name_of)](Frame frame) {
          const std::string name = named(frame.number);
          write_file(name, encode(std::move(frame)));
        }) {}

  void take(Frame frame) override { crew_.give(std::move(frame)); }
  void finish() override { crew_.finish(); }

private:
  Crew crew_;
};

class SheetSink : public Sink {
public:
  SheetSink(std::string name, Size cells, Size cell_size, Frame::Kind kind, bool transparent)
      : name_(std::move(name)),
        columns_(cells.width),
        dilates_(transparent && kind == Frame::Kind::screen),
        sheet_{.kind = kind, .size = {cells.width * cell_size.width, cells.height * cell_size.height}} {
    sheet_.bytes.resize(std::size_t{sheet_.size.width} * sheet_.size.height * Frame::bytes_per_pixel(kind));
  }

  void take(Frame frame) override {
    if (!dilates_) {
      place(frame, frame.number);
    } else if (dilate_color(frame)) {
      place(frame, frame.number);
      // Blending between frames, and the smallest mip levels, mix in empty cells too. They get a neighbour's colours.
      for (std::size_t alpha = 3; alpha < frame.bytes.size(); alpha += 4) frame.bytes[alpha] = 0;
      for (std::uint64_t cell = 0; !empty_cell_ && cell < frame.number; ++cell) place(frame, cell);
      empty_cell_ = std::move(frame);
    } else if (empty_cell_) {
      place(*empty_cell_, frame.number);
    }
  }

  void finish() override { write_file(name_, encode(std::move(sheet_))); }

private:
  void place(const Frame& frame, std::uint64_t cell) {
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
