# Plays Buggy by its scripts, without a display: cmake -DGAME=program -P play_test.cmake
set(ENV{SDL_VIDEODRIVER} dummy)
set(here ${CMAKE_CURRENT_LIST_DIR})

function(play result status level script)
  execute_process(COMMAND ${GAME} ${level} --script ${script} OUTPUT_VARIABLE said ERROR_VARIABLE said RESULT_VARIABLE got)
  if(NOT got EQUAL status)
    message(FATAL_ERROR "${script} on ${level} ended with status ${got}: ${said}")
  endif()
  set(${result} "${said}" PARENT_SCOPE)
endfunction()

play(straight 0 ${here}/level.txt ${here}/walkthrough.txt)
if(NOT straight MATCHES "Finished with [2-4] of 4 gems and 12 bricks broken")
  message(FATAL_ERROR "The walkthrough did not win: ${straight}")
endif()

# The second run also reads the level as an editor on Windows might save it.
file(READ ${here}/level.txt level)
string(ASCII 239 187 191 byte_order_mark)
string(REPLACE "\n" "\r\n" level "${level}")
string(TOLOWER "${level}" level)
file(WRITE ${GAME}-level.txt "${byte_order_mark}${level}")
play(rewound 0 ${GAME}-level.txt ${here}/detour.txt)
if(NOT rewound STREQUAL straight)
  message(FATAL_ERROR "Rewinding changed the game: ${rewound} is not ${straight}")
endif()

file(WRITE ${GAME}-level.txt "S..F\n##x#\n")
play(refusal 2 ${GAME}-level.txt ${here}/walkthrough.txt)
if(NOT refusal MATCHES "line 2, column 3")
  message(FATAL_ERROR "A bad letter was not pointed out: ${refusal}")
endif()
