#include "scenes/import/level_survey.hpp"

#include <algorithm>

#include "scenes/format/geometry.hpp"

namespace topple::scenes::level {
namespace {

double area_of(const Object& part) {
  if (!part.points) return part.form == Object::Form::rectangle ? part.size.x * part.size.y : 0;
  const std::vector<Vec>& points = *part.points;
  double twice = 0;
  // A block has few corners, and a template's points must not be walked for every tile that uses them.
  for (size_t i = 0; i < points.size() && points.size() <= 16; ++i)
    twice += geometry::cross(points[i], points[(i + 1) % points.size()]);
  return std::abs(twice) / 2;
}

bool is_block(const Tile& tile) {
  constexpr size_t most_parts = 8;
  double area = 0;
  for (size_t i = 0; i < std::min(tile.shapes.size(), most_parts); ++i) area += area_of(tile.shapes[i]);
  return area >= 0.8 * tile.size.x * tile.size.y;
}

bool is_stated(const Traits& traits) {
  return traits[Trait::solid] == 1 || traits[Trait::body_type] == 0 || traits[Trait::walkable] == 0;
}

bool bears_weight(const Traits& traits) {
  return traits[Trait::sensor] != 1 && traits[Trait::body_type].value_or(0) == 0;
}

void count_shapes(const Tile& tile, size_t times, Survey& survey) {
  if (tile.shapes.empty() || is_open(tile.meaning)) return;
  survey.shaped += times;
  if (is_block(tile)) survey.blocks += times;
}

void survey_tiles(const Map& map, const Raster& raster, Survey& survey) {
  const Layer& layer = *survey.layer;
  std::map<uint32_t, size_t> uses;
  // Tiles come in runs of one id, which is looked up once for each.
  uint32_t last_id = 0;
  size_t* last_uses = nullptr;
  bool is_mark = false;
  map.each_tile(layer, [&](uint32_t id, const Stamp& stamp, Cell cell) {
    if (id != last_id) {
      last_id = id;
      last_uses = &uses[id & id_bits];
      is_mark = layer.is_solid(id, *stamp.tile) && bears_weight(stamp.tile->traits);
    }
    ++*last_uses;
    survey.footprint.add(layer, cell);
    if (is_mark) survey.marks.add(layer, cell);
  });
  size_t most_uses = 0;
  for (const auto& [id, times] : uses) {
    const Tile& tile = *stamp_of(map.palette, id)->tile;
    survey.count += times;
    if (is_stated(tile.traits) || tile.meaning == Meaning::collision) survey.stated += times;
    if (tile.meaning == Meaning::terrain) survey.walls += times;
    count_shapes(tile, times, survey);
    if (tile.traits[Trait::walkable] == 1) survey.walkable.insert(id);
    if (times > most_uses) survey.commonest = id;
    most_uses = std::max(most_uses, times);
  }
  survey.kinds = uses.size();
  survey.fill = static_cast<double>(survey.count) * layer.cell.x * layer.cell.y / std::max(raster.area, 1.0);
}

void survey_objects(Survey& survey) {
  const Layer& layer = *survey.layer;
  std::vector<const Object*> all, solid;
  for (const Object& object : layer.objects) {
    if (!object.has_form() || (is_open(object.type_meaning) && !layer.is_solid(object))) continue;
    all.push_back(&object);
    if (layer.is_solid(object) && bears_weight(object.traits)) solid.push_back(&object);
    if (is_stated(object.traits)) ++survey.stated;
    if (object.stamp) {
      count_shapes(*object.stamp->tile, 1, survey);
    } else {
      ++survey.drawn;
      if (object.name.empty() && object.type.empty()) ++survey.anonymous;
    }
  }
  survey.count = all.size();
  survey.footprint.add(layer, all);
  survey.marks.add(layer, solid);
}

void find_backdrops(const Map& map, const Raster& raster, std::vector<Survey>& surveys) {
  constexpr size_t fewest_rows = 8;
  Footprint tiles(raster);
  size_t tile_layers = 0;
  for (const Survey& survey : surveys) {
    if (!survey.layer->of_tiles) continue;
    tiles.add(survey.footprint);
    ++tile_layers;
  }
  // An author may have used only a corner of the map.
  const Footprint used = tiles.bounds();
  const bool is_room = tile_layers > 1 && used.count() >= fewest_rows * used.columns();
  for (Survey& survey : surveys) {
    const Layer& layer = *survey.layer;
    if (!layer.of_tiles || survey.count < fewest_backdrop_tiles) continue;
    // Caves may be cut into a layer of walls that is nearly full.
    const double full = layer.meaning == Meaning::terrain || layer.meaning == Meaning::collision ? 0.99 : 0.9;
    survey.backdrop = survey.fill >= full || (is_room && used.share_on(survey.footprint) >= 0.99);
    if (!survey.backdrop) continue;
    map.each_tile(layer, [&](uint32_t id, const Stamp&, Cell cell) {
      if ((id & id_bits) != survey.commonest) survey.figures.add(layer, cell);
    });
  }
}

}  // namespace

bool Survey::is_marked_throughout() const {
  if (backdrop) return stated + walls + shaped > 0;
  return 20 * stated >= count || 5 * blocks >= count || 5 * shaped >= 4 * count;
}

bool Survey::is_built() const { return footprint.share_on(footprint.runs()) >= 0.7 && 2 * kinds <= count; }

bool Survey::is_painting() const { return count >= 200 && 2 * kinds > count; }

bool Survey::is_scattered() const {
  return count >= 3 && footprint.count() <= 4 * count && footprint.share_on(footprint.runs()) < 0.4;
}

std::vector<Survey> survey_layers(Map& map, const Raster& raster) {
  std::vector<Survey> surveys;
  for (Layer& layer : map.layers) {
    Survey survey{&layer, Footprint(raster), Footprint(raster), Footprint(raster)};
    if (layer.of_tiles) {
      survey_tiles(map, raster, survey);
    } else {
      survey_objects(survey);
    }
    if (survey.count > 0) surveys.push_back(std::move(survey));
  }
  find_backdrops(map, raster, surveys);
  return surveys;
}

}  // namespace topple::scenes::level
