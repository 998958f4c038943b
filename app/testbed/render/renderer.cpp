#include "render/renderer.hpp"

#include <glad/gl.h>

#include <stdexcept>
#include <string>

#include "platform/assets.hpp"

namespace testbed {
namespace {

void attach(GLuint program, GLenum stage, const std::string& name) {
  const std::span<const unsigned char> source = asset(name);
  const auto* text = reinterpret_cast<const char*>(source.data());
  const auto length = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error("the graphics driver refused the shader " + name + ": " + log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

template <class Instance> void attribute(GLuint index, GLint count, GLenum type, size_t offset) {
  const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way
  glEnableVertexAttribArray(index);
  glVertexAttribDivisor(index, 1);
  if (type == GL_UNSIGNED_SHORT) {
    glVertexAttribIPointer(index, count, type, sizeof(Instance), start);
  } else {
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, sizeof(Instance), start);
  }
}

void uniform(GLuint program, const char* name, double value) {
  glUniform1f(glGetUniformLocation(program, name), static_cast<float>(value));
}

void uniform(GLuint program, const char* name, Point value) {
  glUniform2f(glGetUniformLocation(program, name), static_cast<float>(value.x), static_cast<float>(value.y));
}

}  // namespace

Renderer::Pass Renderer::make_pass(const char* name) {
  Pass pass{.program = glCreateProgram()};
  attach(pass.program, GL_VERTEX_SHADER, std::string(name) + ".vert");
  attach(pass.program, GL_FRAGMENT_SHADER, std::string(name) + ".frag");
  glLinkProgram(pass.program);
  GLint linked = 0;
  glGetProgramiv(pass.program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error(std::string("the graphics driver could not link the shader ") + name);
  glGenVertexArrays(1, &pass.layout);
  glGenBuffers(1, &pass.buffer);
  glBindVertexArray(pass.layout);
  glBindBuffer(GL_ARRAY_BUFFER, pass.buffer);
  return pass;
}

Renderer::Renderer() : grid_(make_pass("grid")), shapes_(make_pass("shape")) {
  attribute<ShapeInstance>(0, 4, GL_FLOAT, offsetof(ShapeInstance, pose));
  for (GLuint i = 0; i < 4; ++i) {
    attribute<ShapeInstance>(1 + i, 4, GL_FLOAT, offsetof(ShapeInstance, points) + sizeof(float) * 4 * i);
  }
  attribute<ShapeInstance>(5, 1, GL_FLOAT, offsetof(ShapeInstance, radius));
  attribute<ShapeInstance>(6, 2, GL_UNSIGNED_SHORT, offsetof(ShapeInstance, form));
  attribute<ShapeInstance>(7, 4, GL_UNSIGNED_BYTE, offsetof(ShapeInstance, paint.fill));
  attribute<ShapeInstance>(8, 4, GL_UNSIGNED_BYTE, offsetof(ShapeInstance, paint.outline));

  strokes_ = make_pass("stroke");
  attribute<StrokeInstance>(0, 4, GL_FLOAT, offsetof(StrokeInstance, ends));
  attribute<StrokeInstance>(1, 1, GL_FLOAT, offsetof(StrokeInstance, radius));
  attribute<StrokeInstance>(2, 4, GL_UNSIGNED_BYTE, offsetof(StrokeInstance, color));
}

void Renderer::begin_frame(glm::ivec2 pixels, double density) {
  pixels_ = pixels;
  density_ = density;
  draw_calls_ = 0;
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

Renderer::PixelArea Renderer::pixel_area(const Bounds& area) const {
  const glm::ivec2 low = glm::clamp(glm::ivec2(glm::round(area.low * density_)), glm::ivec2(0), pixels_);
  const glm::ivec2 high = glm::clamp(glm::ivec2(glm::round(area.high * density_)), low, pixels_);
  return {{low.x, pixels_.y - high.y}, high - low};
}

void Renderer::draw(const Canvas& canvas, bool grid) {
  const PixelArea area = pixel_area(canvas.camera().area);
  glViewport(area.corner.x, area.corner.y, area.size.x, area.size.y);
  for (const Pass* pass : {&grid_, &shapes_, &strokes_}) {
    glUseProgram(pass->program);
    uniform(pass->program, "half_view", Point(area.size) / 2.0);
    uniform(pass->program, "line_width", canvas.pixels_per_point() * (pass == &shapes_ ? 1.25 : 1));
  }
  glDisable(GL_BLEND);
  draw_grid(canvas, grid);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_instances(shapes_, std::as_bytes(std::span(canvas.shapes())), canvas.shapes().size());
  draw_instances(strokes_, std::as_bytes(std::span(canvas.strokes())), canvas.strokes().size());
}

void Renderer::draw_grid(const Canvas& canvas, bool lines) {
  // Minor lines fade in as they spread, and are as strong as major ones when they take their place.
  const double level = std::log10(canvas.metres(7));
  const double metres = std::pow(10, std::ceil(level));
  const double spread = std::ceil(level) - level;
  constexpr double strength = 0.05;
  constexpr Color ground = palette::backdrop;

  glUseProgram(grid_.program);
  glUniform3f(glGetUniformLocation(grid_.program, "background"), ground.r / 255.F, ground.g / 255.F, ground.b / 255.F);
  uniform(grid_.program, "phase", glm::mod(canvas.camera().center, 10 * metres) * canvas.pixels_per_metre());
  uniform(grid_.program, "spacing", metres * canvas.pixels_per_metre());
  uniform(grid_.program, "strength", lines ? Point(spread, 1) * strength : Point(0));
  glBindVertexArray(grid_.layout);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  ++draw_calls_;
}

void Renderer::draw_instances(const Pass& pass, std::span<const std::byte> bytes, size_t count) {
  if (count == 0) return;
  glUseProgram(pass.program);
  glBindVertexArray(pass.layout);
  glBindBuffer(GL_ARRAY_BUFFER, pass.buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  ++draw_calls_;
}

std::vector<uint8_t> Renderer::read_pixels(const Bounds& area, glm::ivec2& size) const {
  const PixelArea source = pixel_area(area);
  size = source.size;
  const ptrdiff_t row = ptrdiff_t{3} * size.x;
  std::vector<uint8_t> pixels(row * size.y);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(source.corner.x, source.corner.y, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  for (int y = 0; y < size.y / 2; ++y) {
    std::swap_ranges(pixels.begin() + y * row, pixels.begin() + (y + 1) * row, pixels.end() - (y + 1) * row);
  }
  return pixels;
}

}  // namespace testbed
