cmake_minimum_required(VERSION 3.25)
project(vulkan_sample LANGUAGES CXX)

find_package(rparticle REQUIRED COMPONENTS link vulkan)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED COMPONENTS glslangValidator)

add_executable(vulkan_sample main.cpp scene.cpp window.cpp)
target_compile_features(vulkan_sample PRIVATE cxx_std_20)
target_compile_definitions(vulkan_sample PRIVATE GLM_FORCE_DEPTH_ZERO_TO_ONE)
target_include_directories(vulkan_sample SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(vulkan_sample PRIVATE rparticle::link rparticle::runtime glfw glm::glm Threads::Threads Vulkan::Vulkan)

foreach(stage vert frag)
    add_custom_command(
        OUTPUT box_${stage}.h
        COMMAND Vulkan::glslangValidator --quiet -V --vn box_${stage} -o box_${stage}.h ${PROJECT_SOURCE_DIR}/box.${stage}
        DEPENDS box.${stage}
        VERBATIM)
    target_sources(vulkan_sample PRIVATE box_${stage}.h)
endforeach()

rparticle_add_effects(effects SOURCES effects)
