rparticle_add_qt_library(rparticle_editor_schedule
    SOURCES emitter_times.cpp schedule.cpp schedule.h
    LINKS rparticle_editor_session rparticle_timeline)
