add_executable(bench_generators generators.c plain_backtracker.c)
target_link_libraries(bench_generators PRIVATE maze)

add_executable(bench_replays replays.c ../unit/recording.c)
target_link_libraries(bench_replays PRIVATE protocol)

add_executable(bench_colyseus_load colyseus/http.c colyseus/load.c colyseus/matchmaking.c
               colyseus/messages.c colyseus/runner.c colyseus/websocket.c)
target_link_libraries(bench_colyseus_load PRIVATE client_bench PkgConfig::JANSSON
                      PkgConfig::MSGPACK)

add_executable(bench_floor floor.c)
target_link_libraries(bench_floor PRIVATE protocol net)

if(MAZERACE_WEB)
  add_executable(bench_websocket_load websocket_dial.c ${PROJECT_SOURCE_DIR}/client/main.c)
  target_link_libraries(bench_websocket_load PRIVATE client_commands ${WSLAY_LIBRARY})
  target_include_directories(bench_websocket_load SYSTEM PRIVATE ${WSLAY_INCLUDE_DIR})
  target_compile_definitions(bench_websocket_load PRIVATE MAZERACE_VERSION="${PROJECT_VERSION}")
endif()
