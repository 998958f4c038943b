#pragma once

namespace topple::guest {

/// Sends the host the picture that is on show.
void send_picture();

}  // namespace topple::guest
