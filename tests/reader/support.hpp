#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compile/program.hpp"
#include "effect/reader.hpp"

namespace mote::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The files of samples/, by name.
const std::map<std::string_view, std::string_view>& samples();

/// Text files by path. Any path that ends in .png is an image of one pixel, and the samples' mesh and field are there
/// too.
using Files = std::map<std::string, std::string>;

/// Named "test.toml". It refers to `text`.
EffectSource source_of(std::string_view text, const Files& files = {});

Effect effect_of(std::string_view text, const Files& files = {});

/// The emitter that has these lines under its header.
Emitter emitter_of(std::string_view keys);

/// All that reading and compiling find wrong.
Diagnostics problems_in(const EffectSource& source);
Diagnostics problems_in(std::string_view text, const Files& files = {});

/// Every piece of WGSL that is generated for the effect.
std::string wgsl_of(const Effect& effect);

void expect_good(std::string_view text, const Files& files = {});

/// Expects one problem, with `words` in its message, at the location that a § marks in the text or in one of the files.
void expect_problem(std::string_view marked, std::string_view words, Files files = {});

/// The same, for the lines under an emitter's header.
void expect_emitter_problem(std::string_view marked, std::string_view words);

/// `piece`, `count` times. Each `$` in it becomes the number of the repeat.
std::string repeat(std::string_view piece, std::size_t count);

}  // namespace mote::test
