rparticle_add_tests(viewport geometry_test.cpp viewport_test.cpp)
target_link_libraries(viewport_tests PRIVATE rparticle_editor_handles rparticle_test_desktop)

rparticle_add_tests(viewer viewer_test.cpp)
target_link_libraries(viewer_tests PRIVATE rparticle_test_desktop rparticle_viewer_window)
target_compile_definitions(viewer_tests PRIVATE RPARTICLE_VIEWER="$<TARGET_FILE:rparticle-viewer>")
add_dependencies(viewer_tests rparticle-viewer)

rparticle_add_tests(scene scene_test.cpp)
target_link_libraries(scene_tests PRIVATE rparticle_test_desktop rparticle_viewer_window)
target_compile_definitions(scene_tests PRIVATE RPARTICLE_VIEWER="$<TARGET_FILE:rparticle-viewer>")
add_dependencies(scene_tests rparticle-viewer)
