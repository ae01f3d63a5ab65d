rparticle_add_qt_library(rparticle_live
    SOURCES
        build_thread.cpp
        exchange.cpp
        file_watch.cpp
        file_watch.h
        painter.cpp
        play_thread.cpp
        preview.cpp
        preview.h
        program.cpp
        scout.cpp
        stopwatch.cpp
        take.cpp
        theatre.cpp
    LINKS rparticle_compiler rparticle_sound rparticle_stage)
