rparticle_add_qt_library(rparticle_editor_graph
    SOURCES graph_commands.cpp graph_dragging.cpp graph_view.cpp node_search.cpp painting.cpp scene.cpp wiring.cpp
    LINKS rparticle_controls rparticle_editor_ramps rparticle_editor_session)
