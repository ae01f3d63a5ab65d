rparticle_add_tests(live audience.cpp editing_test.cpp file_watch_test.cpp playing_test.cpp reuse_test.cpp sound_test.cpp recorded_take_test.cpp)
target_link_libraries(live_tests PRIVATE rparticle_live)
