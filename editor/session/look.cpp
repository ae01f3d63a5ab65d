#include "session/look.h"

#include <QCoreApplication>
#include <QStringList>
#include <algorithm>
#include <cmath>

#include "model/values.h"

namespace rparticle::editor {

QString qt_path(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

std::filesystem::path std_path(const QString& path) {
    return path.toStdU16String();
}

std::filesystem::path templates_folder() {
    return std_path(QCoreApplication::applicationDirPath()).parent_path() / "share/rparticle/templates";
}

QString as_menu_text(QString text) {
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

QColor color_of(Section section) {
    constexpr std::array<QRgb, all_sections.size()> colors = {0x5cc2c9, 0xe27fae, 0xd9c75a, 0xb08f62,
                                                              0x4fb6dc, 0xe89a4a, 0x9b82e8, 0x5fbf8f,
                                                              0xa9b56a, 0x5aa2f0, 0x9fb0c8, 0xd98ad0};
    return colors.at(static_cast<size_t>(section));
}

bool is_gradient(const Session& session, const NodeRef& ramp) {
    const int width = width_of(session.json(), ramp);
    return width == 4 ||
           (width == 3 && std::ranges::any_of(session.wires(), [&](const Wire& wire) {
                return wire.from == ramp && wire.spec != nullptr && wire.spec->type == PropertyType::Color;
            }));
}

QString describe_value(const Json& value) {
    if (value.is(Json::Kind::Number))
        return std::abs(value.number) < 1000 ? QString::number(value.number, 'g', 4)
                                             : QString::number(std::round(value.number), 'g', 9);
    if (const Json* name = value.find("ramp") != nullptr ? value.find("ramp") : value.find("param"))
        return qt(name->text);
    if (value.items.empty()) return qt(value.text);
    QStringList parts;
    for (const Json& item : value.items) {
        if (value.is(Json::Kind::Array) || item.key == "min" || item.key == "max") parts << describe_value(item);
    }
    return parts.join(value.is(Json::Kind::Array) ? ", " : " to ");
}

}  // namespace rparticle::editor
