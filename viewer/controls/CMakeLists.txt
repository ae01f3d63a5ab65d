rparticle_add_qt_library(rparticle_controls
    SOURCES
        color_field.cpp color_field.h
        color_picker.cpp color_picker.h
        icons.cpp
        number_field.cpp number_field.h
        number_text.cpp
        theme.cpp
    LINKS Qt6::Svg)
