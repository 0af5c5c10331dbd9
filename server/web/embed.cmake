# Writes OUTPUT, the C file with the table of assets.h, from NAMES, which are files under FOLDER.
set(arrays "")
set(rows "")
set(number 0)
foreach(name IN LISTS NAMES)
  file(READ "${FOLDER}/${name}" hex HEX)
  if(name MATCHES "\\.(js|css)$")
    # The comments that begin a line are a third of what a browser would download.
    file(READ "${FOLDER}/${name}" text)
    string(REGEX REPLACE "(^|\n) */\\*([^*]|\\*+[^*/])*\\*+/" "\\1" text "${text}")
    string(HEX "${text}" hex)
  endif()
  string(SHA256 digest "${hex}")
  string(SUBSTRING ${digest} 0 20 tag)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  math(EXPR number "${number} + 1")
  # The spare byte is for an empty file, as C has no empty arrays.
  string(APPEND arrays "static const uint8_t FILE_${number}[] = {${bytes}0};\n")
  string(APPEND rows
         "    {\"/${name}\", \"\\\"${tag}\\\"\", FILE_${number}, sizeof FILE_${number} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"server/web/assets.h\"\n\n${arrays}\nconst Asset ASSETS[] = {\n${rows}    {0},\n};\n"
     "const size_t ASSET_COUNT = ${number};\n")
