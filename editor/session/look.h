// How the panels name and colour what is in a document.
#pragma once

#include <QColor>
#include <QString>

#include "session/session.h"

namespace rparticle::editor {

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}
QString qt_path(const std::filesystem::path& path);
std::filesystem::path std_path(const QString& path);

/// Where the templates and the starter textures are, which is found from the program's own place.
std::filesystem::path templates_folder();

/// Users' text, so that a menu shows it as it is.
QString as_menu_text(QString text);

QColor color_of(Section section);

/// Whether a ramp is a gradient, rather than curves.
bool is_gradient(const Session& session, const NodeRef& ramp);

/// A value in a few characters.
QString describe_value(const Json& value);

}  // namespace rparticle::editor
