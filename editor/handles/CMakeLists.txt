rparticle_add_qt_library(rparticle_editor_handles
    SOURCES figures.cpp gizmo.cpp handles.cpp outlines.cpp terrain_brush.cpp transforms.cpp
    LINKS rparticle_editor_session rparticle_viewport)
