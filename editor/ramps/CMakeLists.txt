rparticle_add_qt_library(rparticle_editor_ramps
    SOURCES
        editable_ramp.cpp
        ramp_canvas.cpp ramp_canvas.h
        ramp_editor.cpp ramp_editor.h
        ramp_painting.cpp
        ramp_presets.cpp
    LINKS rparticle_controls rparticle_editor_model)
