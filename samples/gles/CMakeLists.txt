cmake_minimum_required(VERSION 3.25)
project(gles_sample LANGUAGES C)

find_package(rparticle REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET egl glesv2)

add_executable(gles_sample main.c offscreen.c particles.c)
set_target_properties(gles_sample PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(gles_sample PRIVATE rparticle::runtime PkgConfig::gles m)

rparticle_add_effects(effects SOURCES sparkler.rparticle OPTIONS --shaders essl)
