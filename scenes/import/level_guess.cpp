// Guesses which layers are solid, for no editor says so. The surest signs come first, and each later one counts only
// where it adds ground to what has been found.
#include <algorithm>

#include "scenes/format/text.hpp"
#include "scenes/import/level_scene.hpp"
#include "scenes/import/level_survey.hpp"

namespace topple::scenes::level {
namespace {

/// What a layer's properties and name say by themselves. `marked` leaves the question open.
Solid first_rule(const Layer& layer) {
  if (const std::optional<bool> said = layer.traits.says_solid()) return *said ? Solid::all : Solid::none;
  if (layer.parallax) return Solid::none;
  if (layer.meaning == Meaning::collision) return Solid::most;
  return is_open(layer.meaning) ? Solid::stated : Solid::marked;
}

/// A rectangle over the whole map gives a camera or a rule its extent. Solid, it would leave no room to move.
void open_regions(Map& map) {
  if (map.infinite || map.size.x * map.size.y < fewest_backdrop_tiles * map.tile_size.x * map.tile_size.y) return;
  for (Layer& layer : map.layers) {
    for (Object& object : layer.objects) {
      const Vec corner = layer.offset + object.position, opposite = corner + object.size;
      const bool covers = corner.x <= 0.1 * map.size.x && corner.y <= 0.1 * map.size.y &&
                          opposite.x >= 0.9 * map.size.x && opposite.y >= 0.9 * map.size.y;
      if (covers && object.form == Object::Form::rectangle && !object.stamp) object.type_meaning = Meaning::passable;
    }
  }
}

class Guesser {
public:
  Guesser(Map& map, ImportReport& report)
      : report_(report), raster_(map), surveys_(survey_layers(map, raster_)), ground_(raster_), collision_(raster_) {}

  void run() {
    take_what_is_declared();
    take_named_objects();
    take_objects_that_trace_tiles();
    for (const Meaning meaning : {Meaning::terrain, Meaning::floor, Meaning::main}) take_named_tiles(meaning);
    take_unnamed_tiles();
    if (ground_.count() == 0) take_anything();
  }

private:
  /// The undecided layers for which `applies` holds.
  template <class Applies> std::vector<Survey*> undecided(Applies applies) {
    std::vector<Survey*> found;
    for (Survey& survey : surveys_) {
      if (survey.layer->solid == Solid::marked && !survey.is_marked_throughout() &&
          applies(survey, survey.layer->meaning))
        found.push_back(&survey);
    }
    return found;
  }

  void take(const Survey& survey, Solid rule = Solid::most) {
    survey.layer->solid = rule;
    ground_.add(survey.footprint);
    if (survey.drawn > 0) collision_.add(survey.footprint);
  }

  /// Some games fill every cell, and have tiles that stand for empty space.
  void open_up(const Survey& survey) {
    Layer& layer = *survey.layer;
    layer.air = survey.walkable;
    if (!layer.air.empty() || survey.kinds < 2 || survey.fill < 0.99) return;
    layer.air = {survey.commonest};
    report_.add("Guessed that the commonest tile is empty space, as these layers fill the map", in_quotes(layer.label));
  }

  void take_what_is_declared() {
    for (const Survey& survey : surveys_) {
      Layer& layer = *survey.layer;
      // Where every tile of a tileset is marked as solid, those of the sky are too.
      if (survey.backdrop && layer.meaning == Meaning::scenery && survey.footprint.share_on(survey.marks) >= 0.9 &&
          !layer.traits.says_solid()) {
        layer.solid = Solid::none;
        continue;
      }
      const bool whole = layer.solid >= Solid::most;
      if (survey.backdrop && layer.meaning == Meaning::floor) from_above_ = true;
      if (survey.backdrop && layer.solid == Solid::most) open_up(survey);
      if (layer.traits[Trait::sensor] == 1 || layer.traits[Trait::body_type] > 0) continue;
      if (whole || survey.is_marked_throughout()) ground_.add(survey.marks);
      if (whole && layer.traits[Trait::one_way] != 1) {
        collision_.add(survey.marks);
        declared_ = declared_ || layer.meaning == Meaning::collision || layer.traits[Trait::solid] == 1;
      } else if (survey.drawn > 0) {
        ground_.add(survey.marks);
        collision_.add(survey.marks);
      }
    }
    for (const Survey* survey : undecided([](const Survey&s, Meaning) { return s.backdrop && !s.walkable.empty(); })) {
      open_up(*survey);
      take(*survey);
    }
  }

  /// Plain shapes have no picture, so a layer of them called "Ground" can only be there to collide.
  void take_named_objects() {
    for (const Survey* survey : undecided([](const Survey&s, Meaning m) { return s.drawn > 0 && is_structure(m); })) {
      take(*survey);
      has_named_objects_ = true;
    }
  }

  /// Whatever its name, a layer of nameless shapes collides if they lie on the tiles that are drawn, and either
  /// follow their surface or stand beside another such layer.
  void take_objects_that_trace_tiles() {
    if (declared_) return;
    Footprint picture(raster_), surface(raster_);
    size_t largest = 0;
    for (const Survey& survey : surveys_) {
      if (!survey.layer->of_tiles || is_open(survey.layer->meaning)) continue;
      picture.add(survey.backdrop ? survey.figures : survey.footprint);
      if (!survey.backdrop && survey.count > largest) {
        largest = survey.count;
        surface = survey.footprint.tops();
      }
    }
    const auto is_nameless = [](const Survey& s, Meaning m) { return !is_open(m) && 5 * s.anonymous >= 4 * s.count; };
    for (const Survey* survey : undecided(is_nameless)) {
      if (survey->is_scattered()) continue;
      const bool on_picture = picture.count() == 0 || survey->footprint.share_on(picture) >= 0.4;
      if (on_picture && (has_named_objects_ || surface.share_on(survey->footprint) >= 1.0 / 3))
        take(*survey, Solid::likely);
    }
  }

  /// Whether the layer spans far more of the map than all that is solid so far.
  bool fills_a_gap(const Survey& survey) const {
    return survey.footprint.columns() > (declared_ || from_above_ ? 4 : 2) * ground_.columns();
  }

  bool is_picture_of(const Survey& survey, const Footprint& solid) const {
    return survey.footprint.tops().share_on(solid) >= 1.0 / 3;
  }

  /// A floor that is seen from above is an area with walls along its upper edge.
  bool is_seen_from_above(const Survey& survey) const {
    const Footprint tops = survey.footprint.tops();
    return from_above_ || (survey.footprint.count() >= 3 * tops.count() && tops.share_on(ground_, -1) >= 2.0 / 3);
  }

  /// Many games keep their thin platforms out of the collision layer, to treat them in another way.
  bool stands_apart(const Survey& survey) const {
    return !from_above_ && survey.layer->meaning == Meaning::terrain && survey.footprint.share_on(ground_) < 0.1 &&
           survey.footprint.share_on(survey.footprint.tops()) >= 0.8;
  }

  void take_named_tiles(Meaning meaning) {
    const auto is_candidate = [&](const Survey& s, Meaning m) {
      return m == meaning && !s.backdrop && s.drawn == 0 && (s.layer->of_tiles || m != Meaning::main);
    };
    for (const Survey* survey : undecided(is_candidate)) {
      if (is_picture_of(*survey, meaning == Meaning::main ? ground_ : collision_)) continue;
      if (survey->is_painting() && ground_.count() > 0) continue;
      if (meaning == Meaning::floor && is_seen_from_above(*survey)) continue;
      if (!declared_ || fills_a_gap(*survey) || stands_apart(*survey)) take(*survey);
    }
  }

  static bool stands_on(const Survey& survey, const Footprint& below) {
    return survey.footprint.bottoms().share_on(below, 1) >= 2.0 / 3;
  }

  bool has_solid_tiles() const {
    return std::ranges::any_of(surveys_, [](const Survey& survey) {
      return survey.layer->of_tiles && (survey.layer->solid >= Solid::likely || survey.marks.count() > 0);
    });
  }

  /// Shapes that hang free of the tiles are such things as lifts, and no reason to doubt the tiles.
  bool lies_under_loose_shapes(const Survey& survey) const {
    return !declared_ && !has_solid_tiles() && ground_.share_on(survey.footprint) < 0.2 && !stands_on(survey, ground_);
  }

  /// Free platforms or a further stretch of ground, and not the back wall of a room.
  bool adds_to_terrain(const Survey& survey) const {
    const Footprint tops = survey.footprint.tops();
    if (!survey.is_built() || stands_on(survey, ground_) || tops.share_on(ground_, -1) >= 1.0 / 3) return false;
    Footprint both = ground_;
    both.add(survey.footprint);
    return survey.footprint.count() <= 3 * tops.count() ||
           2 * (both.columns() - ground_.columns()) >= survey.footprint.columns();
  }

  /// Of layers with such names as "Tile Layer 1", the terrain is the largest that does not stand on another.
  void take_unnamed_tiles() {
    constexpr size_t most_compared = 8;
    std::vector<Survey*> candidates =
        undecided([&](const Survey& s, Meaning m) { return m == Meaning::none && s.layer->of_tiles && !s.backdrop; });
    std::ranges::stable_sort(candidates, std::greater(), &Survey::count);
    // Where the largest is a picture of what is solid, the terrain has been found, and the others are trimmings.
    if (candidates.empty() || is_picture_of(*candidates.front(), collision_)) return;
    candidates.resize(std::min(candidates.size(), most_compared));
    std::erase_if(candidates, [&](const Survey* survey) { return is_picture_of(*survey, ground_); });
    const auto rests_on_another = [&](const Survey* survey) {
      return std::ranges::any_of(candidates, [&](const Survey* other) {
        return other != survey && stands_on(*survey, other->footprint) && !stands_on(*other, survey->footprint);
      });
    };
    auto terrain = std::ranges::find_if_not(candidates, rests_on_another);
    if (terrain == candidates.end()) terrain = candidates.begin();
    if (candidates.empty() || !(fills_a_gap(**terrain) || lies_under_loose_shapes(**terrain))) return;
    take(**terrain);
    for (const Survey* survey : candidates) {
      if (adds_to_terrain(*survey)) take(*survey);
    }
  }

  /// A level with nothing to stand on is of no use, so now the weakest signs count.
  void take_anything() {
    for (const Survey& survey : surveys_) {
      // A whole level may be drawn in one layer that is called "Background".
      if (survey.layer->solid != Solid::stated || survey.layer->meaning != Meaning::scenery || survey.shaped == 0)
        continue;
      survey.layer->solid = Solid::marked;
      return;
    }
    const auto tiles = [&](bool backdrop) {
      return undecided([&](const Survey& s, Meaning) { return s.layer->of_tiles && s.backdrop == backdrop; });
    };
    if (const std::vector<Survey*> props = tiles(false); !props.empty())
      return take(**std::ranges::max_element(props, {}, &Survey::count));
    if (const std::vector<Survey*> backdrops = tiles(true); !backdrops.empty()) {
      open_up(*backdrops.back());
      return take(*backdrops.back());
    }
    for (const Survey* survey : undecided([](const Survey&, Meaning) { return true; })) take(*survey, Solid::likely);
  }

  ImportReport& report_;
  const Raster raster_;
  std::vector<Survey> surveys_;
  Footprint ground_;       ///< All that is solid so far.
  Footprint collision_;    ///< The part of it that was drawn to collide, and so may have a picture in another layer.
  bool declared_ = false;  ///< The map has a collision layer.
  bool has_named_objects_ = false;
  bool from_above_ = false;
};

}  // namespace

void guess_solid(Map& map, ImportReport& report) {
  open_regions(map);
  if (std::ranges::all_of(map.layers, [](const Layer& layer) { return layer.solid.has_value(); })) return;
  for (Layer& layer : map.layers) {
    if (!layer.solid) layer.solid = first_rule(layer);
  }
  Guesser(map, report).run();
}

}  // namespace topple::scenes::level
