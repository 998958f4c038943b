cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

# The parts of the engine that this game uses; the rest is left out. Empty the list to have everything, or add:
#   TOPPLE_MECHANISMS=1   motors, limits, springs, and joints other than hinges
#   TOPPLE_EVENTS=1       events, sensors, hooks, and joints that break
#   TOPPLE_CONTINUOUS=1   the `continuous` setting, for fast bodies
# playstation.md in Topple's manual lists the others.
set(TOPPLE_SWITCHES TOPPLE_EXTRAS=0 TOPPLE_BOUNCES=1 TOPPLE_OUTLINES=1 TOPPLE_SLEEP=1 TOPPLE_SURFACES=1 TOPPLE_TUNING=1)

include(${TOPPLE_KIT}/kit.cmake)
topple_add_game(game game.c hero.c level.c draw.c)
topple_embed(game level.txt level_text)
