# Turns the pages and the system's Leaflet into C, so that neither the command nor the library needs
# a network or files beside it.
find_path(LEAFLET_DIR leaflet.min.js PATHS /usr/share/javascript/leaflet REQUIRED
  DOC "The folder of leaflet.min.js and leaflet.css")

function(meander_read_bytes path result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  set(${result} ${bytes} PARENT_SCOPE)
endfunction()

function(meander_embed output)
  set(type_html text/html)
  set(type_css text/css)
  set(type_js text/javascript)
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    string(REGEX REPLACE ".*\\." "" extension ${name})
    string(MAKE_C_IDENTIFIER ${name} array)
    meander_read_bytes(${path} bytes)
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
    string(APPEND rows "{\"${name}\", \"${type_${extension}}\", ${array}, sizeof ${array}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT
    "#include \"view.h\"\n@arrays@const view_file view_files[] = {\n@rows@{0}};\n")
endfunction()

set(web ${CMAKE_CURRENT_LIST_DIR})
meander_embed(${PROJECT_BINARY_DIR}/view_files.c ${web}/view.html ${web}/view.css ${web}/view.js
  ${LEAFLET_DIR}/leaflet.min.js ${LEAFLET_DIR}/leaflet.css)
target_sources(commands PRIVATE ${PROJECT_BINARY_DIR}/view_files.c)
target_include_directories(commands PRIVATE ${PROJECT_SOURCE_DIR}/cli)

foreach(extension html css js)
  meander_read_bytes(${web}/play.${extension} bytes)
  string(APPEND play_files "const unsigned char md_play_${extension}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/play_files.c @ONLY CONTENT "@play_files@")
target_sources(libmeander PRIVATE ${PROJECT_BINARY_DIR}/play_files.c)
