cmake_minimum_required(VERSION 3.21)
project(mazerace VERSION 0.1.0 LANGUAGES C)

option(MAZERACE_WERROR "Treat warnings as errors" OFF)
option(MAZERACE_SANITIZE "Build with ASan and UBSan" OFF)
option(MAZERACE_TESTS "Build the tests, which need cmocka" OFF)
option(MAZERACE_BENCHMARKS "Build the benchmarks" OFF)
option(MAZERACE_FUZZ "Build the libFuzzer targets, which need clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE)
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wvla
  # Tables rely on left-out members being zero.
  -Wno-missing-field-initializers)
if(MAZERACE_WERROR)
  add_compile_options(-Werror)
endif()
if(MAZERACE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(MAZERACE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer)
endif()

find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(SSL REQUIRED IMPORTED_TARGET libssl>=3)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.35)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)

# libcsv has no pkg-config file.
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
add_library(csv INTERFACE)
target_link_libraries(csv INTERFACE ${CSV_LIBRARY})
target_include_directories(csv SYSTEM INTERFACE ${CSV_INCLUDE_DIR})

# Makes one library of all the C files under a folder.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/shared ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} ${ARGN})
endfunction()

add_layer(base shared/base PRIVATE PkgConfig::CRYPTO PkgConfig::UTF8PROC PkgConfig::ZLIB
          PkgConfig::INIH Iconv::Iconv)
add_layer(maze shared/maze PUBLIC base)
add_layer(game shared/game PUBLIC maze)
add_layer(event shared/event PUBLIC game PRIVATE csv)
add_layer(render shared/render PUBLIC game)
add_layer(net shared/net PUBLIC base PkgConfig::UV PRIVATE PkgConfig::SSL PkgConfig::CRYPTO)
add_layer(protocol protocol PUBLIC event PkgConfig::JANSSON PRIVATE PkgConfig::MSGPACK)

add_layer(server_core server/core PUBLIC protocol PRIVATE render PkgConfig::CRYPTO)
add_layer(server_store server/store PUBLIC server_core PRIVATE PkgConfig::SQLITE)
add_layer(server_io server/io PUBLIC server_store net)

add_layer(client_core client/core PUBLIC protocol render)
add_layer(client_bot client/bot PUBLIC client_core)
add_layer(client_io client/io PUBLIC client_bot net)
add_layer(client_tui client/tui PUBLIC client_io PRIVATE PkgConfig::CURSES)
add_layer(client_commands client/commands PUBLIC client_tui PRIVATE csv)

file(GLOB server_sources CONFIGURE_DEPENDS server/*.c)
add_executable(mazerace-server ${server_sources})
target_link_libraries(mazerace-server PRIVATE server_io)
add_executable(mazerace client/main.c)
target_link_libraries(mazerace PRIVATE client_commands)
foreach(program mazerace mazerace-server)
  target_compile_definitions(${program} PRIVATE MAZERACE_VERSION="${PROJECT_VERSION}")
endforeach()

add_subdirectory(server/packaging)

if(MAZERACE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MAZERACE_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
if(MAZERACE_FUZZ OR MAZERACE_TESTS)
  add_subdirectory(tests/fuzz)
endif()
