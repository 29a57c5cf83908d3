# Turns the viewer's page and the system's Leaflet into view_files.c, so that the command needs
# neither a network nor files beside it.
find_path(LEAFLET_DIR leaflet.min.js PATHS /usr/share/javascript/leaflet REQUIRED
  DOC "The folder of leaflet.min.js and leaflet.css")

function(meander_embed output)
  set(type_html text/html)
  set(type_css text/css)
  set(type_js text/javascript)
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    string(REGEX REPLACE ".*\\." "" extension ${name})
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
    string(APPEND rows "{\"${name}\", \"${type_${extension}}\", ${array}, sizeof ${array}},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT
    "#include \"view.h\"\n@arrays@const view_file view_files[] = {\n@rows@{0}};\n")
endfunction()

set(web ${CMAKE_CURRENT_LIST_DIR})
meander_embed(${PROJECT_BINARY_DIR}/view_files.c ${web}/view.html ${web}/view.css ${web}/view.js
  ${LEAFLET_DIR}/leaflet.min.js ${LEAFLET_DIR}/leaflet.css)
target_sources(meander PRIVATE ${PROJECT_BINARY_DIR}/view_files.c)
target_include_directories(meander PRIVATE ${PROJECT_SOURCE_DIR}/cli)
