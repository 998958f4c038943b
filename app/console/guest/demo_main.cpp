// The guest program for the consoles: the demo, or a measured run that can be watched and photographed.
#include "demo/demo.hpp"
#include "picture.hpp"

namespace topple::guest {
namespace {

[[noreturn]] void run_measured(const Job& job, Menu& menu) {
  measure(job, [&](Stage& stage, bool last) {
    const bool photograph = last && job.has(job_picture);
    if (photograph || job.has(job_show)) Demo(stage, menu).draw();
    if (photograph) send_picture();
  });
}

[[noreturn]] void run_demo(const Job& job, Menu& menu) {
  for (Overlay overlay = Overlay::none;;) {
    Stage stage(job, menu.scene);
    Demo demo(stage, menu);
    demo.overlay = menu.attracts ? Overlay::none : overlay;
    while (demo.update(port::read_pad())) demo.draw();
    overlay = demo.overlay;
  }
}

}  // namespace
}  // namespace topple::guest

void guest_main() {
  namespace guest = topple::guest;
  topple::port::start();
  const guest::Job job;
  guest::Menu menu(job);
  if (job.has(guest::job_measure)) guest::run_measured(job, menu);
  guest::run_demo(job, menu);
}
