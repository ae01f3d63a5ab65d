find_package(FlatBuffers CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

# The asset and instruction definitions: all that the compiler sees of the runtime.
set(schema ${PROJECT_SOURCE_DIR}/schemas/rpfx.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/format)
add_custom_command(
    OUTPUT ${generated}/rpfx_generated.h
    COMMAND flatbuffers::flatc --cpp --cpp-std c++17 --scoped-enums --gen-object-api --cpp-ptr-type std::shared_ptr
            -o ${generated} ${schema}
    DEPENDS ${schema}
    VERBATIM)
add_library(rparticle_format INTERFACE ${generated}/rpfx_generated.h)
target_include_directories(rparticle_format INTERFACE format)
target_include_directories(rparticle_format SYSTEM INTERFACE ${generated})
# Only FlatBuffers' headers are used, so the build machine's package serves a cross build too.
get_target_property(flatbuffers_headers flatbuffers::flatbuffers INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(rparticle_format SYSTEM INTERFACE ${flatbuffers_headers})

add_library(rparticle_runtime STATIC
    core/asset.cpp
    core/asset_api.cpp
    core/asset_check.cpp
    core/cameras.cpp
    core/clock.cpp
    core/context.cpp
    core/deferral.cpp
    core/detail.cpp
    core/drawn_moment.cpp
    core/game_events.cpp
    core/instance_api.cpp
    core/kernels_api.cpp
    core/lights_api.cpp
    core/pool.cpp
    core/pool_api.cpp
    core/pool_instances.cpp
    core/pool_time.cpp
    core/pose.cpp
    core/reading_api.cpp
    core/snapshot_api.cpp
    core/status_api.cpp
    core/steering_api.cpp
    cpu/bounds.cpp
    cpu/compaction.cpp
    cpu/cpu_simulation.cpp
    cpu/crowd.cpp
    cpu/depth_keys.cpp
    cpu/operations.cpp
    cpu/page_pass.cpp
    cpu/pass_plans.cpp
    cpu/place_order.cpp
    cpu/plan.cpp
    cpu/planner.cpp
    cpu/primitives.cpp
    cpu/program_check.cpp
    cpu/program_graph.cpp
    cpu/radix_sort.cpp
    cpu/range_meter.cpp
    cpu/sorting.cpp
    cpu/workers.cpp
    drawing/draw_order.cpp
    drawing/draws_api.cpp
    drawing/host_frame.cpp
    drawing/view.cpp
    inputs/asset_inputs.cpp
    inputs/inputs_api.cpp
    inputs/mesh_feed.cpp
    inputs/mesh_view.cpp
    inputs/pool_inputs.cpp
    inputs/shape_feed.cpp
    inputs/shape_list.cpp
    script/pool_script.cpp
    script/script_api.cpp)
add_library(rparticle::runtime ALIAS rparticle_runtime)
set_target_properties(rparticle_runtime PROPERTIES EXPORT_NAME runtime OUTPUT_NAME rparticle POSITION_INDEPENDENT_CODE ON)
target_include_directories(rparticle_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(rparticle_runtime PRIVATE $<BUILD_INTERFACE:rparticle_format> hwy::hwy)
target_compile_options(rparticle_runtime PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang>:-fno-exceptions;-fno-rtti;-fno-semantic-interposition>")

if(NOT RPARTICLE_VULKAN)
    return()
endif()

target_sources(rparticle_runtime PRIVATE
    vulkan/barriers.cpp
    vulkan/depth_camera.cpp
    vulkan/device.cpp
    vulkan/device_opening.cpp
    vulkan/dispatcher.cpp
    vulkan/draw_pipeline.cpp
    vulkan/drawing_api.cpp
    vulkan/frame_timer.cpp
    vulkan/game_depth.cpp
    vulkan/game_images_api.cpp
    vulkan/game_textures.cpp
    vulkan/gpu_sort.cpp
    vulkan/light_download.cpp
    vulkan/particle_upload.cpp
    vulkan/pipeline_shelf.cpp
    vulkan/pool_report.cpp
    vulkan/pool_storage.cpp
    vulkan/primitives.cpp
    vulkan/schedule.cpp
    vulkan/texture.cpp
    vulkan/view_lists.cpp
    vulkan/views.cpp
    vulkan/vulkan_api.cpp
    vulkan/vulkan_drawing.cpp
    vulkan/vulkan_simulation.cpp)
rparticle_embed_shaders(rparticle_runtime SHADERS
    vulkan/shaders/bounds.comp
    vulkan/shaders/expand.comp
    vulkan/shaders/lights.comp
    vulkan/shaders/list.comp
    vulkan/shaders/merge.comp
    vulkan/shaders/move.comp
    vulkan/shaders/plan.comp
    vulkan/shaders/radix.comp
    vulkan/shaders/rank.comp
    vulkan/shaders/report.comp
    vulkan/shaders/route.comp
    vulkan/shaders/shift.comp
    vulkan/shaders/strips.comp)
# A host that includes rparticle_vulkan.h has Vulkan's headers, and any other needs none.
target_link_libraries(rparticle_runtime PUBLIC $<BUILD_INTERFACE:Vulkan::Headers>)
target_compile_definitions(rparticle_runtime PRIVATE VK_NO_PROTOTYPES)
