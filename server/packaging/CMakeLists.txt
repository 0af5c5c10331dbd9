# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS mazerace mazerace-server)
install(FILES server.ini DESTINATION ${data}/mazerace)
install(FILES mazerace-server.service DESTINATION lib/systemd/system)
install(FILES completion.zsh DESTINATION ${data}/zsh/site-functions RENAME _mazerace)
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN __pycache__ EXCLUDE)

foreach(program mazerace mazerace-server)
  install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME ${program})
  # Each program writes its own manual, so one that cannot run here has none.
  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.6)
    add_custom_command(OUTPUT ${page} COMMAND ${program} --manual > ${page} DEPENDS ${program})
    add_custom_target(${program}-manual ALL DEPENDS ${page})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazerace project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer maze races in a terminal")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A server and a terminal client for maze races, two-player co-op, time trials\nand competitions. Players can also join from a browser or with ssh.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The SQL needs a newer SQLite than the symbols show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, ncurses-term, tzdata")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm
    ${CMAKE_CURRENT_SOURCE_DIR}/postrm ${CMAKE_CURRENT_SOURCE_DIR}/conffiles)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_STRIP_FILES ON)
include(CPack)
