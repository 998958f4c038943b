// Topple, a 2D rigid-body engine. This is the one header that a C++ game includes.
#pragma once

#include "topple/character.hpp"
#include "topple/game_loop.hpp"
#include "topple/thread_pool.hpp"
#include "topple/world.hpp"
