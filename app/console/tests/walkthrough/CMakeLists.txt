# The bot that writes the template's walkthrough. It needs the kit's own engine, whose block is as small as a console's.
cmake_minimum_required(VERSION 3.25)
project(walkthrough LANGUAGES C CXX)

include(${TOPPLE_KIT}/kit.cmake)
topple_add_kit_engine()
set(game ${TOPPLE_KIT}/template)
add_executable(bot bot.c ${game}/game.c ${game}/hero.c ${game}/level.c)
target_include_directories(bot PRIVATE ${game})
target_link_libraries(bot PRIVATE topple_kit_engine)
topple_embed(bot ${game}/level.txt level_text)
