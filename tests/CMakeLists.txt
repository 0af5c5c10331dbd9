pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB helpers CONFIGURE_DEPENDS unit/*.c sim/*.c)
list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
add_library(test_helpers STATIC ${helpers})
target_link_libraries(test_helpers PUBLIC server_store client_bot event_file protocol_json
                      PkgConfig::CMOCKA PkgConfig::SQLITE)

file(GLOB sources CONFIGURE_DEPENDS unit/test_*.c sim/test_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_helpers client_bench client_tui m)
  target_compile_definitions(${name} PRIVATE GOLDEN_DIR="${CMAKE_CURRENT_SOURCE_DIR}/golden")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

add_executable(rated_games ratings/games.c)
target_link_libraries(rated_games PRIVATE game)

# The server as it is built where the web's libraries, libcurl and libpq are missing.
add_executable(mazerace-server-without-web ${PROJECT_SOURCE_DIR}/server/web/absent.c
               ${PROJECT_SOURCE_DIR}/server/webhook/absent.c
               ${PROJECT_SOURCE_DIR}/server/store/postgres/absent.c)
target_link_libraries(mazerace-server-without-web PRIVATE server_program)

# The benchmarks are built here too, so that lint and the sanitizers' warnings cover them.
add_subdirectory(bench)
