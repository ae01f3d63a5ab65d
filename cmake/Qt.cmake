find_package(Qt6 6.4 REQUIRED COMPONENTS Svg Widgets)

# rparticle_add_qt_library(NAME SOURCES... LINKS...): a static library, whose headers are named from the folder above.
function(rparticle_add_qt_library name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LINKS")
    add_library(${name} STATIC ${given_SOURCES})
    set_target_properties(${name} PROPERTIES AUTOMOC ON AUTORCC ON)
    target_compile_definitions(${name} PUBLIC QT_NO_KEYWORDS)
    target_include_directories(${name} PUBLIC ..)
    target_link_libraries(${name} PUBLIC Qt6::Widgets ${given_LINKS})
endfunction()
