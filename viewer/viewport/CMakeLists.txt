rparticle_add_qt_library(rparticle_viewport
    SOURCES busy_note.cpp lens.cpp overlays.cpp switches.cpp viewport.cpp
    LINKS rparticle_controls rparticle_live rparticle_stage glm::glm)
