rparticle_add_qt_library(rparticle_editor_app
    SOURCES contact_sheet.cpp effect_file.cpp export_dialog.cpp file_prompts.cpp import_dialog.cpp panels.cpp program.cpp
            recovery.cpp start_page.cpp window.cpp workbench.cpp
    LINKS rparticle_editor_graph rparticle_editor_handles rparticle_editor_inspector rparticle_editor_link rparticle_editor_schedule
          rparticle_editor_script rparticle_live rparticle_timeline rparticle_viewport)
target_compile_definitions(rparticle_editor_app PUBLIC RPARTICLE_VERSION="${PROJECT_VERSION}")

# The examples are the templates. The editor finds them, and the program that exports, from its own place.
set(templates ${PROJECT_BINARY_DIR}/share/rparticle/templates)
file(GLOB_RECURSE examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*)
add_custom_command(OUTPUT templates.stamp DEPENDS ${examples}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${templates}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/examples ${templates}
    COMMAND ${CMAKE_COMMAND} -E touch templates.stamp)
add_custom_target(rparticle_templates DEPENDS templates.stamp)

find_package(CLI11 CONFIG REQUIRED)
add_executable(rparticle-editor main.cpp)
target_link_libraries(rparticle-editor PRIVATE rparticle_editor_app CLI11::CLI11)
add_dependencies(rparticle-editor rparticle rparticle_templates)
