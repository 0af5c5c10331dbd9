add_executable(bench_generators generators.c plain_backtracker.c)
target_link_libraries(bench_generators PRIVATE maze)

add_executable(bench_replays replays.c ../unit/recording.c)
target_link_libraries(bench_replays PRIVATE protocol)
