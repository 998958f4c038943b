// A GCC plugin for two things that Debian's SH-4 compiler lets no command-line flag do.
#include "gcc-plugin.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

// The sh_treg_combine passes take a load from memory for a copy of the T bit, so `if (*p) g();` loses its test.
static void gate(void* run, void* /*user_data*/) {
  if (current_pass->name != nullptr && strstr(current_pass->name, "sh_treg_combine") != nullptr) {
    *static_cast<bool*>(run) = false;
  }
}

int plugin_init(plugin_name_args* self, plugin_gcc_version* /*version*/) {
  register_callback(self->base_name, PLUGIN_OVERRIDE_GATE, gate, nullptr);
  // This is -m4-single. With -m4 the FPU rests in double mode, and GCC negates and loads floats without leaving it.
  target_flags |= MASK_FPU_SINGLE;
  return 0;
}
