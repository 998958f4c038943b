// Runs the real program, each test in a folder of its own.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "scenes/model/files.hpp"

namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* drop_scene = R"({"topple": 1, "bodies": [
  {"name": "ground", "type": "static", "position": [0, -1], "shapes": [{"type": "box", "size": [40, 2]}]},
  {"name": "bob", "position": [0, 2], "shapes": [{"type": "circle", "radius": 0.5}]},
  {"name": "gone", "position": [5, 2]}],
  "script": [{"step": 2, "action": "destroy", "body": "gone"}],
  "expectations": [{"type": "max_drift", "body": "bob", "bound": 1.6}]})";

class Cli : public testing::Test {
protected:
  void SetUp() override {
    folder = fs::temp_directory_path() / ("topple-cli-" + std::to_string(getpid()));
    fs::create_directories(folder / "runs");
    write("drop.json", drop_scene);
  }
  void TearDown() override { fs::remove_all(folder); }

  /// The exit status. `before` is shell text that runs first.
  int topple(const std::string& arguments, const std::string& before = "") {
    const std::string line =
        "cd '" + folder.string() + "' && " + before + "'" TOPPLE_BIN_DIR "/topple' " + arguments + " >out 2>err";
    const int status = std::system(line.c_str());  // NOLINT(cert-env33-c): a user's shell is what is being played
    out = read("out");
    err = read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  json result_of(const std::string& arguments) {
    EXPECT_EQ(topple(arguments + " --json"), 0) << err;
    return json::parse(out);
  }
  std::string read(const std::string& name) const { return topple::scenes::read_file(folder / name, 1 << 26); }
  void write(const std::string& name, const std::string& text) const { topple::scenes::save_file(folder / name, text); }

  fs::path folder;
  std::string out, err;
};

TEST_F(Cli, RunPrintsStatesEventsAndPaths) {
  const json result = result_of("run drop.json --steps 120 --events --csv paths.csv");
  EXPECT_EQ(result["steps"], 120);
  EXPECT_GT(result["step_ms"], 0);
  EXPECT_GT(result["memory_bytes"], 0);
  ASSERT_EQ(result["bodies"].size(), 1U);
  EXPECT_NEAR(result["bodies"][0]["position"][1].get<double>(), 0.5, 0.02);
  EXPECT_EQ(result["bodies"][0]["awake"], false);
  EXPECT_EQ(result["events"][0]["type"], "contact_begin");
  EXPECT_THAT(result["events"][0]["bodies"].get<std::vector<std::string>>(),
              testing::UnorderedElementsAre("ground", "bob"));
  const std::string csv = read("paths.csv");
  EXPECT_THAT(csv, StartsWith("step,body,x,y,angle,vx,vy,angular_velocity,awake\n0,bob,0,2,0,0,0,0,1\n"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 1 + 121 + 3);

  const json quiet = result_of("run drop.json --steps 120 --threads 2 --simd off");
  EXPECT_EQ(quiet["hash"], result["hash"]);
  EXPECT_EQ(quiet["events"], json::array());
  EXPECT_EQ(result_of("run --set gravity=0,0 drop.json --steps 010")["bodies"][0]["position"][1], 2);
  EXPECT_EQ(json::parse(out)["steps"], 10);
}

TEST_F(Cli, EachCommandSaysWhenABodyIsAtTheSpeedCap) {
  ASSERT_EQ(topple("run drop.json --steps 60 --record a.topple"), 0);
  for (const std::string command : {"run a.topple", "check a.topple", "diff a.topple -b substeps=2", "tune a.topple"}) {
    topple(command);
    EXPECT_EQ(err, "") << command;
    topple(command + " --set max_speed=1");
    EXPECT_THAT(err, AllOf(HasSubstr("'bob'"), HasSubstr("max_speed"))) << command;
  }
}

TEST_F(Cli, ASceneInPixelsIsJudgedAndReportedInPixels) {
  write("pixels.json", R"({"topple": 1, "world": {"units_per_metre": 64}, "bodies": [
    {"type": "static", "position": [0, -32], "shapes": [{"type": "box", "size": [640, 64]}]},
    {"position": [0, 32], "shapes": [{"type": "box", "size": [64, 64]}]},
    {"position": [0, 96], "shapes": [{"type": "box", "size": [64, 64]}]}]})");
  EXPECT_EQ(topple("tune pixels.json --steps 60"), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("within 6.4 px of its start"), HasSubstr("overlap stays within 1.28 px"),
                         HasSubstr("present settings (=) pass")));
  topple("diff pixels.json --steps 60 -b gravity=0,640");
  EXPECT_THAT(out, AllOf(HasSubstr(" px and "), testing::Not(HasSubstr(" m ")), testing::Not(HasSubstr(" J"))));

  // Another revision of the physics may leave a body 5 cm off, which is 3.2 pixels here.
  ASSERT_EQ(topple("run pixels.json --steps 30 --record a.topple"), 0);
  json other = json::parse(read("a.topple"));
  other["physics"] = 1000;
  for (const auto& [x, status] : {std::pair(3, 0), std::pair(4, 1)}) {
    other["samples"].back()["poses"][0][1] = x;
    write("a.topple", other.dump());
    EXPECT_EQ(topple("check a.topple"), status) << out;
  }
}

TEST_F(Cli, ListedScenesConvertToFilesWithTheSameHash) {
  ASSERT_EQ(topple("list"), 0);
  EXPECT_GE(std::ranges::count(out, '\n'), 24);
  const std::string first = out.substr(0, out.find(' '));
  ASSERT_EQ(topple("convert " + first + " copy.json"), 0) << err;
  EXPECT_EQ(result_of("run copy.json --steps 20")["hash"], result_of("run " + first + " --steps 20")["hash"]);
}

TEST_F(Cli, BadInputGivesStatusTwoAndTheCause) {
  write("far.json", R"({"topple": 1, "bodies": [{"name": "moon", "position": [384401, 0]}]})");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"rn drop.json", "did you mean 'run'"},
      {"run", "SCENE"},
      {"run missing.json", "missing.json"},
      {"run drop.json --steps -1", "--steps"},
      {"run drop.json --threads 0", "--threads"},
      {"run drop.json --number double", "--number"},
      {"run drop.json --set gravty=0,0", "did you mean 'gravity'"},
      {"run pyramid --param rows=many", "--param"},
      {"run far.json --number fixed", "far.json: body 'moon': position is 384401"},
      {"run drop.json --csv nowhere/paths.csv", "nowhere/paths.csv"},
      {"run drop.json --record ./drop.json", "would be lost"},
      {"run drop.json --steps 12000000 --record nowhere/a.topple", "nowhere/a.topple: cannot save"},
      {"run drop.json --record twice --csv runs/../twice", "two outputs"},
      {"diff drop.json -b hertz=30 --csv twice --picture twice", "two outputs"},
      {"tune drop.json --save nowhere/a.json", "nowhere/a.json: cannot save"},
      {"check drop.json", "not a recording"},
      {"check runs", "no recording"},
      {"check runs --tolerance nan", "--tolerance"},
      {"diff drop.json", "variant"}};
  for (const auto& [arguments, cause] : cases) {
    EXPECT_EQ(topple(arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause)) << arguments;
  }
  EXPECT_EQ(read("drop.json"), drop_scene);
}

TEST_F(Cli, ASaveThatRunsOutOfRoomKeepsTheOldFile) {
  write("runs/old.topple", "precious");
  for (const std::string option : {"--record", "--csv"}) {
    EXPECT_EQ(topple("run drop.json " + option + " runs/old.topple", "trap '' XFSZ; ulimit -f 2; "), 2);
    EXPECT_THAT(err, HasSubstr("runs/old.topple: cannot save"));
    EXPECT_EQ(read("runs/old.topple"), "precious");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "runs"), {}), 1);
  }
}

TEST_F(Cli, ASignalLeavesNoTemporaryFile) {
  for (const std::string signal : {"TERM", "HUP"}) {
    // The signal comes once the draft has content, so the run is under way.
    const std::string killer = "(until [ -s runs/.topple-* ]; do sleep 0.01; done; kill -" + signal + " $$) & ";
    EXPECT_NE(topple("run drop.json --steps 2000000000 --csv runs/paths.csv", "true; " + killer + "exec "), 0);
    EXPECT_TRUE(fs::is_empty(folder / "runs")) << signal;
  }
}

TEST_F(Cli, CheckSaysWhenARecordingIsFromAnotherRevision) {
  ASSERT_EQ(topple("run drop.json --steps 30 --record a.topple"), 0);
  json other = json::parse(read("a.topple"));
  other["physics"] = 1000;
  other["hashes"][7] = "0000000000000000";
  write("a.topple", other.dump());
  EXPECT_EQ(topple("check a.topple"), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("revision 1000"), HasSubstr("by its expectations"), HasSubstr("--update")));
  EXPECT_EQ(topple("check a.topple --update"), 0);
  EXPECT_EQ(topple("check a.topple"), 0);
  EXPECT_THAT(out, testing::Not(HasSubstr("revision")));
}

TEST_F(Cli, DiffLinesUpOtherRatesByTime) {
  write("puck.json", R"({"topple": 1, "world": {"gravity": [0, 0], "sleep": false}, "bodies": [{"name": "puck"}],
    "script": [{"step": 30, "action": "set_velocity", "body": "puck", "value": [3, 0]}]})");
  for (const std::string hertz : {"20", "50", "240"}) {
    topple("diff puck.json --steps 120 --json -b hertz=" + hertz);
    EXPECT_LT(json::parse(out)["largest_distance"]["distance"].get<double>(), 0.06) << hertz;
  }
  // Half a second before the kick, and as long after it.
  topple("diff puck.json --steps 240 --json -a hertz=240 -b linear_damping=1000");
  EXPECT_EQ(json::parse(out)["first_difference"]["step"], 121);
}

TEST_F(Cli, CheckPassesFailsReportsAndUpdates) {
  ASSERT_EQ(topple("run drop.json --steps 90 --record 'runs/a&b.json'"), 0) << err;
  EXPECT_EQ(topple("check runs"), 0) << out;
  EXPECT_EQ(topple("check runs --pictures drop.json/pictures"), 2);
  EXPECT_THAT(err, HasSubstr("drop.json/pictures: cannot make this folder"));
  EXPECT_EQ(topple("check runs --set linear_damping=0.5 --junit report.xml --pictures pictures"), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("first differs at step 1\n"), HasSubstr("'bob'")));
  EXPECT_THAT(read("pictures/a&b.png"), StartsWith("\x89PNG"));
  pugi::xml_document report;
  ASSERT_TRUE(report.load_string(read("report.xml").c_str()));
  EXPECT_STREQ(report.select_node("//testcase[failure]/@name").attribute().value(), "runs/a&b.json");
  EXPECT_EQ(topple("check runs --set linear_damping=0.5 --tolerance 0.5"), 0) << out;
  EXPECT_EQ(topple("check runs --number fixed --expectations"), 0) << out;

  const std::string before = read("runs/a&b.json");
  EXPECT_EQ(topple("check runs --set gravity=0,10 --update"), 1);
  EXPECT_EQ(read("runs/a&b.json"), before);
  EXPECT_EQ(topple("check runs --set linear_damping=0.5 --update"), 0);
  EXPECT_NE(read("runs/a&b.json"), before);
  EXPECT_EQ(topple("check runs"), 0);

  write("runs/cut.topple", before.substr(0, 300));
  EXPECT_EQ(topple("check runs"), 2);
  EXPECT_THAT(out, HasSubstr("1 passed, 1 unreadable"));
}

TEST_F(Cli, DiffFindsWhereVariantsAndRecordingsPart) {
  EXPECT_EQ(topple("diff drop.json -a number=fixed -b number=checked --steps 30"), 0) << err;
  EXPECT_EQ(topple("diff drop.json -b gravity=0,-9 --steps 30 --json --csv series.csv"), 1);
  const json first = json::parse(out)["first_difference"];
  EXPECT_EQ(json::array({first["step"], first["body"], first["field"]}), json::array({1, "bob", "y"}));
  EXPECT_EQ(std::ranges::count(read("series.csv"), '\n'), 32);

  ASSERT_EQ(topple("run drop.json --steps 30 --record a.topple"), 0);
  json other = json::parse(read("a.topple"));
  other["hashes"][7] = "0000000000000000";
  write("b.topple", other.dump());
  EXPECT_EQ(topple("diff a.topple a.topple"), 0);
  EXPECT_EQ(topple("diff a.topple b.topple"), 1);
  EXPECT_THAT(out, HasSubstr("first differ at step 7"));
}

TEST_F(Cli, TuneSavesItsPickOrSaysThatThereIsNone) {
  const json result = result_of("tune drop.json --steps 60 --save tuned.json");
  EXPECT_EQ(result["best"]["passed"], true);
  EXPECT_EQ(json::parse(read("tuned.json"))["world"]["substeps"], result["best"]["settings"]["substeps"]);
  EXPECT_EQ(topple("tune drop.json --steps 60 --set gravity=0,10 --max-substeps 2 --max-iterations 1"), 1);
  EXPECT_THAT(out, HasSubstr("none of these"));
}

TEST_F(Cli, ALevelsFilesAreFoundOnDiskAndItsLayersCanBeChosen) {
  write("runs/höhle.tmx", R"(<map height="2" tilewidth="16" tileheight="16">
    <objectgroup name="Ground"><object y="16" width="64" height="16"/></objectgroup>
    <objectgroup name="Water"><object y="8" width="64" height="8"/></objectgroup>
    <objectgroup><object name="box" type="Box" x="16" y="-16" width="16" height="16"/></objectgroup></map>)");
  write("runs/all.world", R"({"maps": [{"fileName": "höhle.tmx"}, {"fileName": "absent.tmx"}]})");
  write("game.tiled-project",
        R"({"propertyTypes": [{"name": "Box", "members": [{"name": "bodyType", "value": "dynamic"}]}]})");
  const auto height = [&](const std::string& arguments) {
    return result_of("run --steps 90 " + arguments)["bodies"].at(0)["position"][1].get<double>();
  };
  EXPECT_NEAR(height("runs/höhle.tmx"), 1.5, 0.02);
  EXPECT_NEAR(height("runs/all.world --level höhle --also-solid water"), 2, 0.02);
  fs::rename(folder / "game.tiled-project", folder / "classes.json");
  EXPECT_LT(height("runs/höhle.tmx --not-solid Ground --tiled-project classes.json"), 0);
}

TEST_F(Cli, TunesVerdictsRepeatWhateverFreshMemoryHolds) {
  const auto verdicts = [&](const std::string& scene, const std::string& junk) {
    EXPECT_EQ(topple("tune " + scene + " --steps 90 --max-substeps 4 --max-iterations 1 --json",
                     "MALLOC_PERTURB_=" + junk + " "),
              0)
        << err;
    const json result = json::parse(out);
    EXPECT_EQ(result["best"]["settings"]["linear_damping"], 0) << scene;
    std::map<json, json> found;
    for (const json& trial : result["trials"])
      found[trial["settings"]] = {trial["passed"], trial["error"], trial["finding"]};
    return found;
  };
  for (const std::string scene : {"tower:count=20", "overhang"})
    EXPECT_EQ(verdicts(scene, "1"), verdicts(scene, "165")) << scene;
}

TEST_F(Cli, ConsoleKeepsItsInputsAndChecksItsOutputsFirst) {
  write("game.z64", "a game");
  write("keys.txt", "30 right");
  write("boot.z64", "a boot block");
  for (const char* arguments : {"psx drop.json --save drop.json", "psx drop.json --screenshot ./drop.json",
                                "n64 --game game.z64 --save game.z64", "n64 --ipl3 boot.z64 --save boot.z64",
                                "n64 --game game.z64 --replay keys.txt --screenshot keys.txt"}) {
    EXPECT_EQ(topple(std::string("console ") + arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr("this is the input")) << arguments;
  }
  EXPECT_EQ(read("drop.json"), drop_scene);
  EXPECT_EQ(topple("console psx drop.json --screenshot nowhere/a.png", "TOPPLE_CONSOLE_IMAGES=runs "), 2);
  EXPECT_THAT(err, HasSubstr("nowhere/a.png"));
}

TEST_F(Cli, ConsoleDoesNotBlameTheSceneForAnOptionThatTheMachineLacks) {
  EXPECT_EQ(topple("console dreamcast drop.json --pal --headless"), 2);
  EXPECT_THAT(err, HasSubstr("error: the Dreamcast's picture is always 60 Hz"));
}

TEST_F(Cli, ConsoleRefusesAnEmptyFileName) {
  for (const char* option : {"--save a.z64 --ipl3", "--save", "--screenshot", "--game", "--game a.z64 --replay"}) {
    EXPECT_EQ(topple(std::string("console n64 ") + option + " ''"), 2) << option;
    EXPECT_THAT(err, HasSubstr("name is empty")) << option;
  }
}

TEST_F(Cli, BlockSizeCountsUserPointers) {
  const auto bytes = [&](const std::string& options) {
    EXPECT_EQ(topple("block-size --bodies 64 " + options), 0);
    return std::stoi(out.substr(out.rfind(' ')));
  };
  EXPECT_GE(bytes("--user-pointers 100"), bytes("") + 100 * 4);
}

TEST_F(Cli, TuneOnThePlayStationPrintsItsTrialsWhenItIsStopped) {
  // A script stands in for the emulator. It stops its parent in the second trial.
  write("runs/psx.blank", std::string(0x1000, 0));
  write("runs/mednafen", R"(#!/bin/sh
if [ -e "$0.ran" ]; then kill -TERM $PPID; fi
: >"$0.ran"
printf '@memory 1 2\n@step 1\n@step 64\n@hash 0 0\n@end\n')");
  fs::permissions(folder / "runs/mednafen", fs::perms::owner_all);
  EXPECT_EQ(topple("tune drop.json --cost psx --steps 2 --json", "TOPPLE_CONSOLE_IMAGES=runs PATH=$PWD/runs:$PATH "),
            130)
      << err;
  EXPECT_THAT(json::parse(out)["trials"], testing::SizeIs(testing::Ge(1)));
}

TEST_F(Cli, BlockSizeNamesTheConsolesThatAreTooSmall) {
  EXPECT_EQ(topple("block-size --bodies 64"), 0);
  EXPECT_EQ(err, "");
  EXPECT_EQ(topple("block-size --bodies 9000"), 0);
  EXPECT_THAT(err, AllOf(HasSubstr("PlayStation"), testing::Not(HasSubstr("Dreamcast"))));
  EXPECT_EQ(topple("block-size --bodies 0"), 2);
}

}  // namespace
