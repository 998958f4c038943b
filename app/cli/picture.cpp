// Each pixel's colour comes from its signed distance to a part, which smooths the edges.
#include "app/cli/picture.hpp"

#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

#include "scenes/model/files.hpp"

namespace topple::cli {
namespace {

using scenes::Vec;
using Colour = std::array<double, 3>;

constexpr int canvas_width = 1280;
constexpr int canvas_height = 720;
constexpr Colour paper{24, 26, 32}, grey{110, 116, 128}, blue{86, 180, 233}, orange{230, 159, 0};
constexpr scenes::Region nowhere{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

scenes::PartView placed(scenes::PartView part, const scenes::BodyView& body) {
  const double c = std::cos(body.angle);
  const double s = std::sin(body.angle);
  for (Vec& p : part.points) p = body.position + Vec{c * p.x - s * p.y, s * p.x + c * p.y};
  return part;
}

void widen(scenes::Region& box, const scenes::PartView& part) {
  for (int i = 0; i < part.count; ++i) {
    const Vec p = part.points.at(i);
    box.lower = {std::min(box.lower.x, p.x - part.radius), std::min(box.lower.y, p.y - part.radius)};
    box.upper = {std::max(box.upper.x, p.x + part.radius), std::max(box.upper.y, p.y + part.radius)};
  }
}

double signed_distance(const scenes::PartView& part, Vec point) {
  double nearest = HUGE_VAL;
  bool inside = part.count > 2;
  for (int i = 0; i < part.count; ++i) {
    const Vec edge = part.points.at((i + 1) % part.count) - part.points.at(i);
    const Vec to = point - part.points.at(i);
    const double along = (to.x * edge.x + to.y * edge.y) / std::max(edge.x * edge.x + edge.y * edge.y, 1e-30);
    const Vec gap = to - edge * std::clamp(along, 0.0, 1.0);
    nearest = std::min(nearest, gap.x * gap.x + gap.y * gap.y);
    inside = inside && edge.x * to.y - edge.y * to.x >= 0;
  }
  return std::sqrt(nearest) * (inside ? -1 : 1) - part.radius;
}

class Canvas {
public:
  explicit Canvas(const scenes::Region& shown) : middle_((shown.lower + shown.upper) * 0.5) {
    const Vec size = shown.upper - shown.lower;
    scale_ = 0.8 * std::min(canvas_width / std::max(size.x, 2.0), canvas_height / std::max(size.y, 2.0));
    for (int i = 0; i < canvas_width * canvas_height; ++i) blend(i % canvas_width, i / canvas_width, paper, 1);
  }

  void draw(const scenes::PartView& part, const Colour& colour, double fill) {
    scenes::Region box = nowhere;
    widen(box, part);
    const auto span = [&](double low, double high, int size) {
      const auto pixel = [&](double offset) {
        return static_cast<int>(std::fmin(std::fmax(size / 2.0 + offset, 0), size));
      };
      return std::pair(pixel(low * scale_ - 2), pixel(high * scale_ + 3));
    };
    const auto [left, right] = span(box.lower.x - middle_.x, box.upper.x - middle_.x, canvas_width);
    const auto [top, bottom] = span(middle_.y - box.upper.y, middle_.y - box.lower.y, canvas_height);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const Vec point = middle_ + Vec{x + 0.5 - canvas_width / 2.0, canvas_height / 2.0 - y - 0.5} * (1 / scale_);
        const double pixels = signed_distance(part, point) * scale_;
        blend(x, y, colour, std::fmax(std::fmin(1.25 - std::abs(pixels), 1), pixels < 0 ? fill : 0));
      }
    }
  }

  void write(int line, std::string text, const Colour& colour) {
    struct Corner {
      float x, y, z;
      uint32_t colour;
    };
    constexpr int zoom = 2;
    text.resize(std::min<size_t>(text.size(), 90));
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    std::vector<std::array<Corner, 4>> quads(2048);
    quads.resize(stb_easy_font_print(8, static_cast<float>(6 + 12 * line), text.data(), nullptr, quads.data(),
                                     static_cast<int>(quads.size() * sizeof(quads[0]))));
    for (const auto& quad : quads) {
      for (int y = static_cast<int>(quad[0].y) * zoom; y < static_cast<int>(quad[2].y) * zoom; ++y) {
        for (int x = static_cast<int>(quad[0].x) * zoom; x < std::min(static_cast<int>(quad[2].x) * zoom, canvas_width);
             ++x) {
          blend(x, y, colour, 1);
        }
      }
    }
  }

  void save(const std::string& path) const {
    std::string png;
    const auto append = [](void* to, void* data, int size) {
      static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, canvas_width, canvas_height, 3, pixels_.data(), 3 * canvas_width);
    scenes::save_file(path, png);
  }

private:
  void blend(int x, int y, const Colour& colour, double share) {
    uint8_t* pixel = &pixels_[3 * (static_cast<size_t>(y) * canvas_width + x)];
    for (size_t i = 0; i < 3; ++i) pixel[i] = static_cast<uint8_t>(pixel[i] + (colour.at(i) - pixel[i]) * share);
  }

  Vec middle_;
  double scale_ = 1;  ///< Pixels per metre.
  std::vector<uint8_t> pixels_ = std::vector<uint8_t>(size_t{3} * canvas_width * canvas_height);
};

template <class Visit> void each_placed_part(const PictureLayer& layer, bool fixed, const Visit& visit) {
  for (const scenes::PartView& part : layer.parts) {
    const scenes::BodyView& body = layer.bodies.at(part.body);
    if (body.exists && (body.type == BodyType::static_body) == fixed) visit(placed(part, body));
  }
}

}  // namespace

void save_comparison(const std::string& path, const PictureLayer& filled, const PictureLayer& outlined) {
  scenes::Region shown = nowhere;
  const auto show = [&](const scenes::PartView& part) { widen(shown, part); };
  each_placed_part(filled, false, show);
  each_placed_part(outlined, false, show);
  Canvas canvas(shown == nowhere ? scenes::Region{} : shown);
  each_placed_part(filled, true, [&](const auto& part) { canvas.draw(part, grey, 0.3); });
  each_placed_part(filled, false, [&](const auto& part) { canvas.draw(part, blue, 0.35); });
  each_placed_part(outlined, false, [&](const auto& part) { canvas.draw(part, orange, 0); });
  canvas.write(0, "filled: " + filled.label, blue);
  canvas.write(1, "outlined: " + outlined.label, orange);
  canvas.save(path);
}

}  // namespace topple::cli
