rparticle_add_qt_library(rparticle_timeline
    SOURCES
        parameter_panel.cpp parameter_panel.h
        script_bar.cpp
        time_sheet.cpp time_sheet.h
        time_sheet_painting.cpp
        timeline.cpp timeline.h
    LINKS rparticle_controls rparticle_live)
