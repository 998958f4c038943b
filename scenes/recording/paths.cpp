#include "scenes/recording/paths.hpp"

#include <charconv>
#include <ostream>

namespace topple::scenes {
namespace {

/// Quoted where CSV needs it. A spreadsheet would run a name such as "=1+1", so that gets an apostrophe first.
void append_name(std::string& row, const std::string& name) {
  const bool formula = name.find_first_of("=+-@\t\r") == 0;
  if (!formula && name.find_first_of(",\"\r\n") == std::string::npos) {
    row += name;
    return;
  }
  row += formula ? "\"'" : "\"";
  for (const char letter : name) row.append(letter == '"' ? 2 : 1, letter);
  row += '"';
}

void append_row(std::string& rows, const Simulation& simulation, Slot slot) {
  const BodyView body = simulation.body(slot);
  if (!body.exists || body.type == BodyType::static_body) return;
  rows += std::to_string(simulation.steps()) + ',';
  append_name(rows, simulation.body_definition(slot).name);
  for (const double value :
       {body.position.x, body.position.y, body.angle, body.velocity.x, body.velocity.y, body.angular_velocity}) {
    std::array<char, 32> digits{','};
    rows.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), value).ptr);
  }
  rows += body.awake ? ",1\n" : ",0\n";
}

}  // namespace

void write_paths_header(std::ostream& out) { out << "step,body,x,y,angle,vx,vy,angular_velocity,awake\n"; }

void write_paths_rows(std::ostream& out, const Simulation& simulation, std::span<const Slot> only) {
  std::string rows;
  for (const Slot slot : only) append_row(rows, simulation, slot);
  for (Slot slot = 0; only.empty() && slot < simulation.body_slots(); ++slot) append_row(rows, simulation, slot);
  out << rows;
}

}  // namespace topple::scenes
