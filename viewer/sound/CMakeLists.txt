find_package(PkgConfig REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)

add_library(rparticle_sound STATIC speaker.cpp)
target_link_libraries(rparticle_sound PUBLIC rparticle_stage PkgConfig::openal)
