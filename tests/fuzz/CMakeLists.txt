file(GLOB helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "/fuzz_[^/]*$")
add_library(fuzz_helpers STATIC ${helpers})
target_link_libraries(fuzz_helpers PUBLIC server_store server_api client_tui event_file
                      PRIVATE PkgConfig::MSGPACK PkgConfig::SQLITE)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  if(MAZERACE_FUZZ)
    add_executable(${name} ${source})
  else()
    # Without libFuzzer they are only compiled, so that lint and the warnings cover them.
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE fuzz_helpers)
  add_dependencies(fuzzers ${name})
endforeach()
