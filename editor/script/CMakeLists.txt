rparticle_add_qt_library(rparticle_editor_script
    SOURCES diagram.cpp script_panel.cpp
    LINKS rparticle_editor_graph rparticle_timeline)
