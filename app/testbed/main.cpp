#include "application.hpp"

int main(int argc, char** argv) {
  using namespace testbed;
  try {
    const auto parsed = parse_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& options = std::get<Options>(parsed);
    Application application(options);
    options.screenshot.empty() ? application.run() : application.take_screenshot();
    return 0;
  } catch (const std::exception& error) {
    log_message(Notice::Level::error, error.what());
    return 2;
  }
}
