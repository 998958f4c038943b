#include "app/console/host/emulators.hpp"

#include "app/console/host/image.hpp"
#include "app/console/host/installed.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

constexpr MachineInfo machine_table[] = {
    {Machine::psx, "psx", "PlayStation", "mednafen", ".exe", "cycles", 33'868.8,
     "Arrows move; X is cross, C circle, S square, D triangle and Enter is Start. Escape quits."},
    {Machine::n64, "n64", "Nintendo 64", "mupen64plus", ".z64", "instructions", 0,
     "Arrows move; X is A, C is B, S is Z, D is R and Enter is Start. Escape quits."},
    {Machine::dreamcast, "dreamcast", "Dreamcast", "gxemul", ".bin", nullptr, 0,
     "8, 4, 6 and 2 move; A, B, X and Y are those buttons, and S is Start. Close the window to quit."},
};

constexpr const char* emulator_packages[] = {
    "mednafen", "mupen64plus-ui-console, mupen64plus-video-glide64mk2 and mupen64plus-input-sdl", "gxemul"};

// Keys are SDL's scan codes. The debugging level makes Mednafen print what the guest sends to the kernel.
constexpr const char* mednafen_settings = R"(;VERSION 1.29.0
sound 0
video.driver softfb
psx.xscale 3
psx.yscale 3
psx.bios_sanity 0
psx.dbg_level 2
psx.input.port1.memcard 0
psx.input.port1.gamepad.right keyboard 0x0 79
psx.input.port1.gamepad.left keyboard 0x0 80
psx.input.port1.gamepad.down keyboard 0x0 81
psx.input.port1.gamepad.up keyboard 0x0 82
psx.input.port1.gamepad.cross keyboard 0x0 27
psx.input.port1.gamepad.circle keyboard 0x0 6
psx.input.port1.gamepad.square keyboard 0x0 22
psx.input.port1.gamepad.triangle keyboard 0x0 7
psx.input.port1.gamepad.start keyboard 0x0 40
)";

// Keys are SDL 1.2's symbols. One count per instruction makes the guest's Count register count instructions, and
// the empty capture back end keeps mupen64plus from opening a webcam.
constexpr const char* mupen_settings = R"ini([Core]
Version = 1.01
CountPerOp = 1
RandomizeInterrupt = False
GbCameraVideoCaptureBackend1 = ""
[Input-SDL-Control1]
version = 2
mode = 0
device = -1
name = "Keyboard"
plugged = True
plugin = 1
mouse = False
DPad R = "key(275)"
DPad L = "key(276)"
DPad D = "key(274)"
DPad U = "key(273)"
Start = "key(13)"
A Button = "key(120)"
B Button = "key(99)"
Z Trig = "key(115)"
R Trig = "key(100)"
)ini";

void add_arguments(Launch& launch, std::initializer_list<std::string> arguments) {
  launch.arguments.insert(launch.arguments.end(), arguments);
}

void set_up_mednafen(Launch& launch, const std::string& image, bool window, bool pal) {
  scenes::save_file(launch.folder / "mednafen.cfg", mednafen_settings);
  launch.environment["MEDNAFEN_HOME"] = launch.folder.string();
  const std::string region = pal ? "eu" : "jp";
  add_arguments(launch, {"-psx.region_default", region, "-psx.bios_" + region,
                         (images_folder() / "psx-boot.rom").string(), "-nothrottle", window ? "0" : "1"});
  if (!window) add_arguments(launch, {"-psx.xscale", "1", "-psx.yscale", "1"});
  add_arguments(launch, {image});
}

void set_up_mupen(Launch& launch, const std::string& image, bool window) {
  scenes::save_file(launch.folder / "mupen64plus.cfg", mupen_settings);
  add_arguments(launch, {"--configdir", ".", "--nosaveoptions", "--noosd", "--emumode", "1", "--audio", "dummy",
                         "--rsp", "dummy"});
  if (window) {
    // This is the plugin that shows a picture which the CPU drew. Its hot keys go off by themselves, with a banner.
    // It scales with OpenGL, so without a graphics card a larger window slows the game down.
    scenes::save_file(launch.folder / "Glide64mk2.ini", "[SETTINGS]\nhotkeys = 0\n");
    add_arguments(launch, {"--datadir", ".", "--gfx", "mupen64plus-video-glide64mk2", "--input",
                           "mupen64plus-input-sdl", "--windowed", "--resolution", "640x480"});
  } else {
    add_arguments(launch, {"--gfx", "dummy", "--input", "dummy", "--nospeedlimit"});
  }
  add_arguments(launch, {image});
}

void set_up_gxemul(Launch& launch, const std::string& image, bool window) {
  launch.environment["XTERM"] = (images_folder() / "gxemul-serial.sh").string();
  if (window) add_arguments(launch, {"-X"});
  add_arguments(launch, {"-q", "-x", "-E", "dreamcast", "0x8c010000:" + image});
}

bool has_display() {
#ifdef __APPLE__
  return true;
#else
  const auto is_set = [](const char* value) { return value != nullptr && *value != 0; };
  return is_set(std::getenv("DISPLAY")) || is_set(std::getenv("WAYLAND_DISPLAY"));
#endif
}

}  // namespace

std::span<const MachineInfo> machines() { return machine_table; }
const MachineInfo& info(Machine machine) { return machine_table[static_cast<int>(machine)]; }

std::string why_unavailable(Machine machine) {
  const std::string emulator = info(machine).emulator;
  if (!can_start_programs) return "emulators are not started on this system; save an image and open it in " + emulator;
  if (find_program(emulator).empty()) {
    return "the emulator " + emulator + " is not installed; on Debian, install " +
           emulator_packages[static_cast<int>(machine)];
  }
  return why_no_image(machine);
}

Launch prepare_launch(Machine machine, const std::string& image, const std::filesystem::path& folder, bool window) {
  if (const std::string why = why_unavailable(machine); !why.empty()) throw EmulatorError(why);
  if (window && !has_display())
    throw EmulatorError("there is no display for the emulator's window; --headless needs none");

  const std::string name = std::string("topple") + info(machine).suffix;
  scenes::save_file(folder / name, image);
  Launch launch{.arguments = {find_program(info(machine).emulator).string()}, .folder = folder};
  for (const char* place : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
    launch.environment[place] = folder.string();
  launch.environment["SDL_AUDIODRIVER"] = "dummy";
  if (!window) launch.environment["SDL_VIDEODRIVER"] = "dummy";
  switch (machine) {
    case Machine::psx: set_up_mednafen(launch, name, window, is_pal(machine, image)); break;
    case Machine::n64: set_up_mupen(launch, name, window); break;
    case Machine::dreamcast: set_up_gxemul(launch, name, window); break;
  }
  return launch;
}

}  // namespace topple::console
