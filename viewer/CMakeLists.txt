find_package(glm CONFIG REQUIRED)

add_library(rparticle_stage STATIC
    stage/backdrop.cpp
    stage/bloom.cpp
    stage/camera.cpp
    stage/command_counts.cpp
    stage/framing.cpp
    stage/gpu.cpp
    stage/host.cpp
    stage/picture.cpp
    stage/player.cpp
    stage/recording.cpp
    stage/resources.cpp
    stage/scene.cpp
    stage/scenery.cpp
    stage/screen_pass.cpp
    stage/stage.cpp
    stage/thread_pool.cpp
    stage/viewfinder.cpp
    stage/views.cpp)
rparticle_embed_shaders(rparticle_stage SHADERS
    stage/shaders/backdrop.frag
    stage/shaders/develop.frag
    stage/shaders/glare.frag
    stage/shaders/screen.vert
    stage/shaders/shrink.frag
    stage/shaders/spread.frag)
target_include_directories(rparticle_stage PUBLIC .)
target_link_libraries(rparticle_stage PUBLIC rparticle_runtime Vulkan::Vulkan Threads::Threads PRIVATE glm::glm)

if(RPARTICLE_EDITOR)
    add_subdirectory(controls)
    add_subdirectory(sound)
    add_subdirectory(live)
    add_subdirectory(timeline)
    add_subdirectory(viewport)
    add_subdirectory(app)
endif()
