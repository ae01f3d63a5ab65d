rparticle_add_qt_library(rparticle_editor_link
    SOURCES game_link.cpp link_panel.cpp
    LINKS rparticle_editor_inspector rparticle_editor_session rparticle_live rparticle_viewport)
