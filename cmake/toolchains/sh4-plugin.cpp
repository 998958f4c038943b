// A GCC plugin that switches off the sh_treg_combine passes, which no command-line flag can name.
// They take a load from memory for a copy of the T bit, so `if (*p) g();` loses its test.
#include "gcc-plugin.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

static void gate(void* run, void* /*user_data*/) {
  if (current_pass->name != nullptr && strstr(current_pass->name, "sh_treg_combine") != nullptr) {
    *static_cast<bool*>(run) = false;
  }
}

int plugin_init(plugin_name_args* self, plugin_gcc_version* /*version*/) {
  register_callback(self->base_name, PLUGIN_OVERRIDE_GATE, gate, nullptr);
  return 0;
}
