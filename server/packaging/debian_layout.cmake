# CPack runs this on the staged files, for what Debian wants and a plain prefix does not.
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(share ${root}/usr/share)

file(COPY ${share}/mazerace/server.ini DESTINATION ${root}/etc/mazerace)
# Debian's zsh looks in site-functions only under /usr/local.
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

file(GLOB pages ${share}/man/man6/*.6)
foreach(page ${pages})
  execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# The builder's umask must not decide who can read the package's files.
execute_process(COMMAND chmod -R u=rwX,go=rX ${root} COMMAND_ERROR_IS_FATAL ANY)
