# The ssh gateway is a program of its own, so the server links no libssh.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mazerace-ssh ${sources})
target_link_libraries(mazerace-ssh PRIVATE net protocol PkgConfig::LIBSSH)
# This leaves out the declarations of libssh's oldest names, one of which is buffer_free.
target_compile_definitions(mazerace-ssh PRIVATE LIBSSH_LEGACY_0_4)
set_target_properties(mazerace-ssh PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MAZERACE_SANITIZE OR MAZERACE_TSAN)
  target_compile_definitions(mazerace-ssh PRIVATE MAZERACE_SANITIZED)
endif()
include(GNUInstallDirs)
install(TARGETS mazerace-ssh)
