rparticle_add_tests(editing document_test.cpp edits_test.cpp)
target_link_libraries(editing_tests PRIVATE rparticle_editor_model)

rparticle_add_tests(editor artist.cpp files_test.cpp graph_test.cpp walks_test.cpp body_walks_test.cpp scene_walks_test.cpp
    link_test.cpp)
set_property(TEST editor APPEND PROPERTY FIXTURES_REQUIRED sample_vulkan)
target_link_libraries(editor_tests PRIVATE rparticle_test_desktop rparticle_editor_app)
target_compile_definitions(editor_tests PRIVATE
    RPARTICLE_EDITOR_PROGRAM="$<TARGET_FILE:rparticle-editor>" RPARTICLE_VULKAN_SAMPLE="${PROJECT_BINARY_DIR}/samples/vulkan")
add_dependencies(editor_tests rparticle-editor)
