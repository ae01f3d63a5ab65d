add_executable(linked_game linked_game.c)
set_target_properties(linked_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(linked_game PRIVATE rparticle::link)

rparticle_add_tests(link peers_test.cpp tuning_test.cpp wire_test.cpp)
target_link_libraries(link_tests PRIVATE rparticle_link_tools)
target_compile_definitions(link_tests PRIVATE
    RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>" RPARTICLE_LINKED_GAME="$<TARGET_FILE:linked_game>")
add_dependencies(link_tests linked_game rparticle)
