find_package(CLI11 CONFIG REQUIRED)

add_executable(rparticle
    arguments.cpp
    compile.cpp
    depfile.cpp
    effect_files.cpp
    inspect.cpp
    main.cpp
    playing.cpp
    render.cpp
    library.cpp
    simulate.cpp
    textures.cpp
    validate.cpp)
target_compile_definitions(rparticle PRIVATE RPARTICLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rparticle PRIVATE rparticle_compiler rparticle_stage CLI11::CLI11 PkgConfig::stb)
