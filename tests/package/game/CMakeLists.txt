# The least that a game does: it finds the package, compiles its effects and plays one, all without C++.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(rparticle 0.1 REQUIRED COMPONENTS compiler)

add_executable(game game.c)
target_link_libraries(game PRIVATE rparticle::runtime)
rparticle_add_effects(effects SOURCES effects)
