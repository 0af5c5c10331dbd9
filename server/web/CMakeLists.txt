add_layer(server_api api PUBLIC protocol_json render)

# The layer server_web, with every file under assets/ built into it.
if(NOT MAZERACE_WEB)
  add_library(server_web STATIC absent.c)
  target_link_libraries(server_web PUBLIC server_io)
  return()
endif()

set(folder ${CMAKE_CURRENT_SOURCE_DIR}/assets)
set(table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.c)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
list(FILTER names EXCLUDE REGEX "(^|/)\\.|~$") # What editors leave behind.
list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE assets)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DNAMES=${names}" -DOUTPUT=${table}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${assets} embed.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
add_library(server_web STATIC ${sources} ${table})
target_link_libraries(server_web PUBLIC server_io
                      PRIVATE server_api PkgConfig::MICROHTTPD PkgConfig::QRENCODE PkgConfig::CRYPTO
                              ${WSLAY_LIBRARY})
target_include_directories(server_web SYSTEM PRIVATE ${WSLAY_INCLUDE_DIR})
