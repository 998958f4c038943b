// A recording as JSON text, with a line for each command and pose so that it diffs well.
#include <algorithm>
#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>

#include "scenes/format/json_document.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/files.hpp"
#include "scenes/recording/recording.hpp"

namespace topple::scenes {
namespace {

constexpr const char* version_key = "topple_recording";
constexpr int recording_version = 1;
constexpr size_t hashes_per_line = 5;

uint32_t read_step(const JsonValue& value, uint32_t lowest, uint32_t highest) {
  return static_cast<uint32_t>(value.whole(lowest, highest));
}

void refuse_other_keys(const JsonValue& object, const std::vector<std::string_view>& known) {
  for (const JsonValue member : object.members()) {
    if (std::ranges::any_of(known, [&](std::string_view key) { return same_word(key, member.key()); })) continue;
    member.fail("unknown key " + in_quotes(member.key()) + suggestion(member.key(), known));
  }
}

void check_version(const JsonValue& root) {
  const std::optional<JsonValue> version = root.find(version_key);
  if (!version) {
    root.fail(root.find("topple") ? "this is a scene, not a recording; 'topple run --record' makes one"
                                  : "this is not a recording: it has no 'topple_recording' key");
  }
  if (const int64_t found = version->whole(1, INT32_MAX); found > recording_version) {
    version->fail("the recording has version " + std::to_string(found) + ", which is newer than this program's " +
                  std::to_string(recording_version));
  }
}

Number read_number_type(const JsonValue& value) {
  for (size_t i = 0; i < number_names.size(); ++i) {
    if (same_word(value.text(), number_names.at(i))) return static_cast<Number>(i);
  }
  value.fail("expected 'float', 'fixed' or 'checked', not " + in_quotes(value.text()));
}

void read_commands(const JsonValue& list, Recording& recording) {
  recording.commands = commands_from_json(list);
  for (size_t i = 0; i < recording.commands.size(); ++i) {
    const uint32_t step = recording.commands[i].step;
    if (step > recording.steps) list.items()[i].fail("this command comes after the last step");
    if (i > 0 && step < recording.commands[i - 1].step) list.items()[i].fail("the commands are not in order");
  }
}

void read_hashes(const JsonValue& list, Recording& recording) {
  const size_t expected = size_t{recording.steps} - recording.start + 1;
  if (list.items().size != expected) {
    list.fail("expected " + std::to_string(expected) + " hashes, one for each step, but found " +
              std::to_string(list.items().size));
  }
  for (const JsonValue item : list.items()) {
    const std::string_view text = item.text();
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, recording.hashes.emplace_back(), 16).ptr != end) {
      item.fail("expected 16 hex digits, not " + in_quotes(text));
    }
  }
}

void read_samples(const JsonValue& list, Recording& recording) {
  uint32_t earliest = recording.start;
  for (const JsonValue item : list.items()) {
    refuse_other_keys(item, {"step", "poses"});
    PoseSample& sample = recording.samples.emplace_back();
    sample.step = read_step(item.at("step"), earliest, recording.steps);
    earliest = sample.step + 1;
    for (const JsonValue pose : item.at("poses").items()) {
      const JsonValue::Children parts = pose.items();
      if (parts.size != 4) pose.fail("expected [name, x, y, angle]");
      sample.poses.push_back({std::string(parts[0].text()), {parts[1].number(), parts[2].number()}, parts[3].number()});
    }
  }
  if (earliest != recording.steps + 1) list.fail("there is no sample of the last step");
}

/// The items between brackets, `per_line` to a line.
template <class Items, class Write>
std::string list_text(const Items& items, const std::string& indent, size_t per_line, const Write& write) {
  std::string text = "[";
  for (size_t i = 0; i < items.size(); ++i) {
    text += (i == 0 ? "" : ",") + (i % per_line == 0 ? "\n  " + indent : " ") + write(items[i]);
  }
  return text + (items.empty() ? "]" : "\n" + indent + "]");
}

std::string sample_text(const PoseSample& sample) {
  const auto pose_text = [](const PoseSample::Entry& pose) {
    return nlohmann::json::array({pose.body, pose.position.x, pose.position.y, pose.angle})
        .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  return "{\"step\": " + std::to_string(sample.step) + ", \"poses\": " + list_text(sample.poses, "    ", 1, pose_text) +
         "}";
}

std::string nested_scene_text(const Scene& scene) {
  std::string text;
  for (const char letter : to_json(scene)) {
    text += letter;
    if (letter == '\n') text += "  ";
  }
  return text.erase(text.rfind('}') + 1);
}

}  // namespace

Recording recording_from_text(std::string_view text, const std::string& source) {
  const JsonDocument document(text, source);
  const JsonValue root = document.root();
  check_version(root);
  refuse_other_keys(root,
                    {version_key, "physics", "number", "start", "steps", "scene", "commands", "hashes", "samples"});
  Recording recording{scene_from_json(root.at("scene")), read_number_type(root.at("number"))};
  const std::optional<JsonValue> physics = root.find("physics");
  recording.physics = physics ? static_cast<int>(physics->whole(1, INT32_MAX)) : 1;
  recording.steps = read_step(root.at("steps"), 0, most_recorded_steps);
  recording.start = read_step(root.at("start"), 0, recording.steps);
  read_commands(root.at("commands"), recording);
  read_hashes(root.at("hashes"), recording);
  read_samples(root.at("samples"), recording);
  return recording;
}

std::string to_text(const Recording& recording) {
  std::string text = "{\n  \"" + std::string(version_key) + "\": " + std::to_string(recording_version);
  const auto add = [&](const std::string& key, const std::string& value) { text += ",\n  \"" + key + "\": " + value; };
  add("physics", std::to_string(recording.physics));
  add("number", std::string("\"") + number_names.at(static_cast<size_t>(recording.number)) + "\"");
  add("start", std::to_string(recording.start));
  add("steps", std::to_string(recording.steps));
  add("scene", nested_scene_text(recording.scene));
  add("commands", list_text(recording.commands, "  ", 1, [](const TimedCommand& entry) { return to_json(entry); }));
  add("hashes",
      list_text(recording.hashes, "  ", hashes_per_line, [](uint64_t hash) { return '"' + hash_text(hash) + '"'; }));
  add("samples", list_text(recording.samples, "  ", 1, sample_text));
  return text + "\n}\n";
}

Recording load_recording(const std::filesystem::path& path) {
  return recording_from_text(read_file(path, limits::file_bytes), path.string());
}

void save_recording(const std::filesystem::path& path, const Recording& recording) {
  const std::string text = to_text(recording);
  // An old file must not give way to one that cannot be opened.
  try {
    recording_from_text(text, "");
  } catch (const InputError& error) {
    throw InputError(path.string(), "", std::string("cannot save, as it would not open again: ") + error.what());
  }
  save_file(path, text);
}

bool is_recording(const std::filesystem::path& path) {
  if (same_word(path.extension().string(), recording_suffix)) return true;
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return false;
  // The key is the first, or the last once a tool has sorted them.
  const uintmax_t window = std::min<uintmax_t>(size, 4096);
  std::ifstream in(path, std::ios::binary);
  std::string ends(2 * window, ' ');
  in.read(ends.data(), static_cast<std::streamsize>(window));
  in.seekg(static_cast<std::streamoff>(size - window)).read(ends.data() + window, static_cast<std::streamsize>(window));
  return ends.find('"' + std::string(version_key) + "\":") != std::string::npos;
}

}  // namespace topple::scenes
