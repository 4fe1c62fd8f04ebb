// The C API: what needs no device.
#include <algorithm>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

namespace {

std::string_view text_of(const MoteFile& file) { return {reinterpret_cast<const char*>(file.bytes), file.byte_count}; }

Image image_of(const MoteFile& file) {
  return {{file.width, file.height}, {file.bytes, file.bytes + file.byte_count}, file.texture};
}

MoteKeyInfo key_info_of(SchemaStorage& storage, const KeyInfo& key) {
  std::vector<MoteChoice>& choices = storage.choices.emplace_back();
  for (const std::string& choice : key.choices) choices.push_back({choice.c_str()});
  return {key.name.c_str(),
          static_cast<MoteKeyKind>(key.kind),
          key.help.c_str(),
          key.fallback.c_str(),
          key.required,
          key.has_default,
          key.if_absent.c_str(),
          key.constant,
          key.min,
          key.max,
          choices.size(),
          choices.data(),
          key.family.c_str(),
          key.is_animated};
}

const MoteSchema* publish(SchemaStorage& storage, Schema schema) {
  storage = {.source = std::move(schema)};
  std::ranges::copy(value_tables(), std::back_inserter(storage.source));
  for (const TableInfo& table : storage.source) {
    std::vector<MoteKeyInfo>& keys = storage.keys.emplace_back();
    for (const KeyInfo& key : table.keys) keys.push_back(key_info_of(storage, key));
    std::vector<MoteStarterKey>& starter = storage.starters.emplace_back();
    for (const auto& [name, toml] : table.starter) starter.push_back({name.c_str(), toml.c_str()});
    storage.tables.push_back({table.family.c_str(), table.type.c_str(), table.is_default, table.help.c_str(),
                              keys.size(), keys.data(), table.takes_attributes, starter.size(), starter.data(),
                              table.returns.c_str(), table.is_solver, table.is_grid, table.is_box_of_walls,
                              table.needs_depth, table.joined_axes});
  }
  storage.schema = {storage.tables.size(), storage.tables.data()};
  return &storage.schema;
}

}  // namespace

EffectSource mote::c_api::source_of(MoteEngine& engine, const MoteSource& source) {
  using Kind = WantedFile::Kind;
  // Runs `convert` on the file, if the source has it.
  const auto read = [&engine, &source](WantedFile wanted, auto convert) -> decltype(convert(MoteFile{})) {
    for (const MoteFile& file : std::span(source.files, source.file_count)) {
      const bool is_text = wanted.kind == Kind::text;
      if (file.path != wanted.path || (file.text != nullptr) != is_text || (is_text && file.text != wanted.text))
        continue;
      if (file.error != nullptr) return Diagnostics{{.message = file.error}};
      return convert(file);
    }
    engine.wanted_files.insert(std::move(wanted));
    return Diagnostics{{.message = "it is not among the source's files"}};
  };
  return {.text = text_of(source.text),
          .name = source.text.path != nullptr ? source.text.path : EffectSource().name,
          .read_text =
              [read](const std::string& path) {
                return read({path}, [](const MoteFile& file) { return Result(std::string(text_of(file))); });
              },
          .read_image =
              [read](const std::string& path) {
                return read({path, Kind::image}, [](const MoteFile& file) { return Result(image_of(file)); });
              },
          .staged = source.staged,
          .read_model =
              [read](const std::string& path, ModelUse use) {
                return read({path, use == ModelUse::mesh ? Kind::mesh : Kind::points}, [use](const MoteFile& file) {
                  if (file.model == nullptr) return decode_obj(text_of(file), use);
                  return attempt([&] { return model_of(*file.model); });
                });
              },
          .render_text =
              [read](const std::string& text, const std::string& font) {
                return read({font, Kind::text, text},
                            [](const MoteFile& file) { return Result(TextImage{image_of(file), file.pixels_per_em}); });
              }};
}

bool mote_check(MoteEngine* engine, const MoteSource* source) {
  return engine->call_without_device([&] {
    Diagnostics problems = check_effect(source_of(*engine, *source));
    if (!problems.empty()) throw Failure(std::move(problems));
    return true;
  });
}

bool mote_is_toml(const char* text) { return is_toml(text); }

size_t mote_parse_param(MoteEngine* engine, const char* text, bool raw, float* value) {
  return engine->call_without_device([&] {
    const std::vector<float> numbers = value_of(parse_param(text, raw));
    std::ranges::copy(numbers, value);
    return numbers.size();
  });
}

const MoteSchema* mote_schema(MoteEngine* engine, const MoteSource* source) {
  return engine->call_without_device([&] {
    return publish(engine->schema, source != nullptr ? schema_for(source_of(*engine, *source)) : built_in_schema());
  });
}

const MoteSchema* mote_effect_schema(MoteEngine* engine, MoteEffect effect) {
  return engine->call([&](const Engine& e) {
    info_of(e, effect);
    return publish(engine->schema, e.schema(EffectId{effect}));
  });
}
