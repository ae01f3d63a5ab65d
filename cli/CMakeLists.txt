find_package(CLI11 CONFIG REQUIRED)
find_package(GIF REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)

add_executable(rparticle
    arguments.cpp
    batch/batch.cpp
    batch/budget.cpp
    batch/file_prints.cpp
    batch/interruption.cpp
    batch/job.cpp
    batch/outputs.cpp
    batch/overdraw.cpp
    batch/record.cpp
    batch/report.cpp
    batch/shader_outputs.cpp
    board.cpp
    compile.cpp
    contact.cpp
    depfile.cpp
    diff.cpp
    effect_files.cpp
    gif_writer.cpp
    import.cpp
    inspect.cpp
    library.cpp
    main.cpp
    palette.cpp
    particle_tables.cpp
    playing.cpp
    png_writers.cpp
    progress.cpp
    push.cpp
    render.cpp
    render_plan.cpp
    render_scenery.cpp
    shoot.cpp
    simulate.cpp
    textures.cpp
    validate.cpp
    webp_writer.cpp)
add_executable(rparticle::compiler ALIAS rparticle)
target_include_directories(rparticle PRIVATE .)
target_compile_definitions(rparticle PRIVATE RPARTICLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rparticle
    PRIVATE rparticle_compiler rparticle_importers rparticle_link_tools rparticle_stage CLI11::CLI11 GIF::GIF PkgConfig::stb PkgConfig::webp
            PkgConfig::xxhash)
if(rparticle_common_headers)
    target_precompile_headers(rparticle REUSE_FROM rparticle_compiler)
endif()
