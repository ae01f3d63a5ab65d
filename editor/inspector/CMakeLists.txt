rparticle_add_qt_library(rparticle_editor_inspector
    SOURCES file_field.cpp inspector.cpp parts.cpp plain_rows.cpp row.cpp value_row.cpp widgets.cpp
    LINKS rparticle_controls rparticle_editor_ramps rparticle_editor_session)
