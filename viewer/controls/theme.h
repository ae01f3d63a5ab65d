// The look that the editor and the viewer share.
#pragma once

#include <QColor>
#include <QIcon>

namespace rparticle::theme {

inline constexpr QColor canvas{0x17, 0x19, 0x1d};
inline constexpr QColor panel{0x21, 0x24, 0x29};
inline constexpr QColor raised{0x2c, 0x30, 0x37};
inline constexpr QColor border{0x3a, 0x3f, 0x48};
inline constexpr QColor text{0xd9, 0xdc, 0xe1};
inline constexpr QColor faint_text{0x8f, 0x96, 0xa1};
inline constexpr QColor accent{0x5a, 0xa2, 0xf0};
inline constexpr QColor warning{0xe8, 0xb8, 0x4a};
inline constexpr QColor error{0xf0, 0x6a, 0x62};
/// X, Y and Z, or red, green and blue; then alpha.
inline constexpr std::array<QColor, 4> axes = {
    {{0xe5, 0x62, 0x62}, {0x7c, 0xc4, 0x5e}, {0x5c, 0x94, 0xee}, {0xc8, 0xcc, 0xd2}}};

/// The height of a field or a button, and the radius of its corners.
inline constexpr int control_height = 22;
inline constexpr double corner = 3;

/// Once, after the QApplication is made.
void apply();

/// For a window that has no remembered size. One that would not fit with its frame is maximised.
void size_window(QWidget& window, QSize wanted);

/// One of those in icons.cpp, in a colour. It is sharp at any scale. An unknown name gives a null icon.
QIcon icon(const QString& name, QColor color = text);
QStringList icon_names();

/// `share` of the way from one colour to another.
QColor mix(QColor from, QColor to, float share);

/// A tooltip that shows the text as it is, even if it looks like markup.
QString plain_tip(const QString& words);

}  // namespace rparticle::theme
