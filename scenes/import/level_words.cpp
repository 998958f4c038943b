#include "scenes/import/level_words.hpp"

#include "scenes/format/text.hpp"
#include "scenes/import/level_traits.hpp"

namespace topple::scenes::level {
namespace {

/// Patterns are parted by spaces. A '*' stands for any letters, and a pattern without one also matches its plural.
/// The first entry that matches a word decides. Beside English there are the commonest words of a few other languages.
constexpr std::pair<Meaning, std::string_view> vocabulary[] = {
    {Meaning::scenery, "nocol* noncol* notcol* uncol* nosolid* nonsolid* notsolid* unsolid* nonblock* nophys*"},
    {Meaning::collision,
     "*colli* *colis* *colid* kolli* kolis* kolizj* *solid* sólid* physic* hitbox* blocked blocking blocker impass* "
     "unwalk* "
     "nowalk* nonwalk* notwalk*"},
    {Meaning::scenery,
     "back* *background* bg* bkg* deco* déco* deko* shad* parallax* scenery ornament* overlay* behind fond fondo fundo "
     "hintergrund* arrière sombra ombre schatten"},
    {Meaning::terrain,
     "*platform* plataform* plateform* plattform* piattaform* wall *walls obstac* obstác* block* *blocks bloc bloque "
     "bloco brick* pipe slope* ramp ledge bridge barrier border bound boundary boundaries ceiling cliff crates "
     "boxes "
     "static building house fence pillar mur muro pared parede wand wände"},
    {Meaning::floor, "ground* floor* terrain* terreno land dirt stone surface walkable suelo piso chao chão sol boden"},
    {Meaning::passable,
     "coin* gem diamond crystal gold food star key item* pickup* collect* powerup* bonus fruit heart loot treasure "
     "moneda moeda "
     "spawn* respawn* player* hero enem* ennemi* inimigo monster* mob npc character actor "
     "trigger* event* checkpoint* exit goal finish flag start end fin meta ziel mort muerte portal teleport* warp* "
     "zone region area camera* "
     "path* waypoint* patrol* nav* marker text label sign sound* music ladder* climb* rope vine "
     "water* lake liquid* lava* acid* agua eau wasser spike* hazard* trap kill* death* dead* damage* danger* hurt* "
     "air empty void sky* cloud* ciel cielo himmel nube nuage fog light* effect* particle* ui hud"},
    {Meaning::prop,
     "tree bush bushes plant flower foliage vegetation leaves prop detail* furniture door* gate crate box chest rock "
     "roof* "
     "entit* sprite button switch switches mountain* front above over arbre arbol"},
    {Meaning::main, "main* world* level* map stage"},
};

struct Pattern {
  Meaning meaning;
  std::string_view stem;
  bool open_start, open_end;

  bool matches(std::string_view word) const {
    if (open_start) return open_end ? word.find(stem) != word.npos : word.ends_with(stem);
    return word.starts_with(stem) && (open_end || word.size() == stem.size() || word.substr(stem.size()) == "s");
  }
};

std::vector<Pattern> split_vocabulary() {
  std::vector<Pattern> patterns;
  for (auto [meaning, text] : vocabulary) {
    while (!text.empty()) {
      std::string_view stem = text.substr(0, text.find(' '));
      text.remove_prefix(std::min(text.size(), stem.size() + 1));
      const bool open_start = stem.starts_with('*'), open_end = stem.ends_with('*');
      stem.remove_prefix(open_start ? 1 : 0);
      stem.remove_suffix(open_end ? 1 : 0);
      patterns.push_back({meaning, stem, open_start, open_end});
    }
  }
  return patterns;
}

Meaning meaning_of_word(std::string_view word) {
  static const std::vector<Pattern> patterns = split_vocabulary();
  const auto found = std::ranges::find_if(patterns, [&](const Pattern& pattern) {
    return (pattern.open_start || pattern.stem[0] == word[0]) && pattern.matches(word);
  });
  return found == patterns.end() ? Meaning::none : found->meaning;
}

/// "MovingPlatforms_2" gives "moving" and "platforms". "No collision" and "ForeGround" stay one word each.
std::vector<std::string> words_of(std::string_view name) {
  const auto is_capital = [](char c) { return lower_letter(c) != c; };
  const auto is_small = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
  const auto is_prefix = [](const std::string& word) {
    return word.empty() || word == "no" || word == "non" || word == "not" || word == "fore" || word == "mid" ||
           word == "middle" || word == "pick" || word == "power";
  };
  std::vector<std::string> words(1);
  for (size_t i = 0; i < name.size(); ++i) {
    const char c = name[i], before = i > 0 ? name[i - 1] : ' ';
    const bool is_letter = is_small(c) || is_capital(c);
    // The last capital of "BGWalls" begins a word too.
    const bool begins = is_capital(c) && ((before >= 'a' && before <= 'z') ||
                                          (i + 1 < name.size() && name[i + 1] >= 'a' && name[i + 1] <= 'z'));
    if ((!is_letter || begins) && !is_prefix(words.back())) words.emplace_back();
    // In UTF-8, the accented capitals of Western Europe are 0xc3 and then 0x80 to 0x9e.
    const bool accented_capital = before == '\xc3' && static_cast<unsigned char>(c) <= 0x9e;
    if (is_letter) words.back() += accented_capital ? static_cast<char>(c + 0x20) : lower_letter(c);
  }
  return words;
}

}  // namespace

bool names_one_way(std::string_view name) {
  const std::string word = squeezed(name);
  return std::ranges::any_of(std::array{"oneway", "semisolid", "jumpthr", "dropthr"},
                             [&](const char* part) { return has_part(word, part); });
}

Meaning meaning_of(std::string_view name) {
  constexpr size_t longest = 200;
  name = name.substr(0, longest);
  // "Tree collision" collides and "Background walls" do not. Otherwise the last word names the thing, as in
  // "Coin blocks" and "Ground enemies".
  Meaning meaning = Meaning::none;
  for (const std::string& word : words_of(name)) {
    const Meaning next = word.empty() ? Meaning::none : meaning_of_word(word);
    if (next == Meaning::collision) return names_one_way(name) ? Meaning::terrain : next;
    // "Camera bounds" and "Water surface" are no more solid than a camera and water.
    if (meaning == Meaning::passable && (word.starts_with("bound") || word.starts_with("border") || word == "surface"))
      continue;
    if (meaning == Meaning::none || (next > Meaning::main && meaning != Meaning::scenery)) meaning = next;
  }
  return meaning == Meaning::none && names_one_way(name) ? Meaning::terrain : meaning;
}

Meaning meaning_in_group(std::string_view name, Meaning group) {
  const auto is_firm = [](Meaning meaning) { return meaning == Meaning::collision || meaning == Meaning::scenery; };
  const Meaning own = meaning_of(name);
  // A group called "World" says nothing of the layers in it, and one called "Background" says all.
  if (group <= Meaning::main || is_firm(own)) return own;
  return own <= Meaning::main || is_firm(group) ? group : own;
}

}  // namespace topple::scenes::level
