#include "inspector/file_field.h"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QPointer>
#include <QThreadPool>
#include <algorithm>
#include <glm/geometric.hpp>

#include "controls/theme.h"
#include "resources/image.h"
#include "resources/mesh.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

namespace fs = std::filesystem;

/// In pixels, for a screen of twice the usual density.
constexpr int thumbnail_side = 72;

bool is_model(PropertyType type) {
    return type == PropertyType::Model || type == PropertyType::MeshSurface || type == PropertyType::MeshTree;
}

void paint_image(QPainter& painter, const fs::path& file) {
    std::string problem;
    const std::optional<Image<uint8_t>> image = load_image<uint8_t>(file, 8192, problem);
    if (!image) return;
    const QImage small = QImage(image->levels.data(), static_cast<int>(image->width), static_cast<int>(image->height),
                                QImage::Format_RGBA8888)
                             .scaled(thumbnail_side, thumbnail_side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    painter.drawImage((thumbnail_side - small.width()) / 2, (thumbnail_side - small.height()) / 2, small);
}

/// From above and to the side, far triangles first.
void paint_model(QPainter& painter, const fs::path& file) {
    std::string problem;
    std::optional<Mesh> mesh = load_mesh(file, problem);
    if (!mesh || mesh->triangles.empty()) return;
    const glm::vec3 back = glm::normalize(glm::vec3(0.6F, 0.5F, 1));
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), back));
    glm::vec3 least(INFINITY);
    glm::vec3 most(-INFINITY);
    for (glm::vec3& point : mesh->positions) {
        point = {glm::dot(point, right), glm::dot(point, glm::cross(right, back)), glm::dot(point, back)};
        least = glm::min(least, point);
        most = glm::max(most, point);
    }
    const float scale = 0.9F * thumbnail_side / std::max({most.x - least.x, most.y - least.y, 1e-9F});
    const std::vector<glm::vec3>& points = mesh->positions;
    std::ranges::sort(mesh->triangles, {},
                      [&](const auto& t) { return points[t[0]].z + points[t[1]].z + points[t[2]].z; });
    painter.setPen(Qt::NoPen);
    for (const auto& [a, b, c] : mesh->triangles) {
        const glm::vec3 normal = glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a]));
        const float light = std::abs(glm::dot(normal, glm::vec3(-0.3F, -0.6F, 0.74F)));
        painter.setBrush(QColor::fromHslF(0.6F, 0.1F, 0.25F + 0.6F * (light <= 1 ? light : 1)));
        QPolygonF corners;
        for (const uint32_t index : {a, b, c}) {
            const glm::vec3 place = (points[index] - (least + most) / 2.0F) * scale + thumbnail_side / 2.0F;
            corners << QPointF(place.x, place.y);
        }
        painter.drawConvexPolygon(corners);
    }
}

/// Files can be large, so they are read on another thread. `show` is not called if `owner` has gone by then.
void with_thumbnail(const fs::path& file, bool of_model, QObject& owner,
                    const std::function<void(const QIcon&)>& show) {
    static QHash<QString, QImage> known;
    const QFileInfo about(qt_path(file));
    const QString key = about.absoluteFilePath() + QString::number(about.lastModified().toMSecsSinceEpoch());
    const auto deliver = [key, show, alive = QPointer(&owner)](const QImage& image) {
        known.insert(key, image);
        if (alive) show(QPixmap::fromImage(image));
    };
    if (known.contains(key)) return deliver(known.value(key));
    QThreadPool::globalInstance()->start([file, of_model, deliver] {
        QImage image(thumbnail_side, thumbnail_side, QImage::Format_RGB32);
        image.fill(theme::canvas);
        QPainter painter(&image);
        of_model ? paint_model(painter, file) : paint_image(painter, file);
        painter.end();
        QMetaObject::invokeMethod(QApplication::instance(), [deliver, image] { deliver(image); });
    });
}

fs::path dropped_file(const QMimeData& data) {
    return data.urls().isEmpty() ? fs::path() : std_path(data.urls().front().toLocalFile());
}

}  // namespace

FileField::FileField(PropertyType type, fs::path folder, std::function<void(const fs::path&)> choose)
    : type_(type), folder_(std::move(folder)), choose_(std::move(choose)) {
    setAcceptDrops(true);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QToolButton::clicked, this, &FileField::show_menu);
}

QStringList FileField::patterns() const {
    if (type_ == PropertyType::VectorGrid) return {"*.fga"};
    if (type_ == PropertyType::Effect) return {"*.rparticle"};
    if (type_ == PropertyType::Sound) return {"*.wav", "*.aif", "*.aiff", "*.flac", "*.ogg", "*.mp3"};
    if (is_model(type_)) return {"*.gltf", "*.glb", "*.fbx", "*.obj", "*.dae", "*.ply", "*.stl"};
    return {"*.png", "*.jpg", "*.jpeg", "*.tga", "*.bmp", "*.exr", "*.hdr"};
}

void FileField::set_file(const std::string& name) {
    if (std::exchange(name_, name) == name) return;
    const fs::path file = folder_ / std_path(qt(name).replace('\\', '/'));
    const int side = name.empty() ? 16 : thumbnail_side / 2;
    setIconSize({side, side});
    setIcon(theme::icon(is_model(type_)                 ? "mesh"
                        : type_ == PropertyType::Sound  ? "sound"
                        : type_ == PropertyType::Effect ? "subeffect"
                                                        : "image",
                        theme::faint_text));
    setText(name.empty() ? "Choose or drop" : as_menu_text(qt_path(file.filename())));
    setToolTip(theme::plain_tip(qt(name)));
    if (name.empty() || type_ == PropertyType::VectorGrid || type_ == PropertyType::Effect ||
        type_ == PropertyType::Sound)
        return;
    with_thumbnail(file, is_model(type_), *this,
                   [this, name](const QIcon& icon) { name_ == name ? setIcon(icon) : void(); });
}

void FileField::show_menu() {
    auto* menu = new QMenu(window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(theme::icon("folder"), "Browse…", this, [this] {
        const QPointer alive(this);
        // An untitled effect stands among the templates, where the user's files are not.
        const QString start = folder_ == templates_folder() ? QDir::homePath() : qt_path(folder_);
        const QString file = QFileDialog::getOpenFileName(
            window(), "Choose a File", start, "Suitable files (" + patterns().join(' ') + ");;All files (*)");
        if (alive && !file.isEmpty()) choose_(std_path(file));
    });
    menu->addAction(theme::icon("close"), "None", this, [this] { choose_({}); })->setEnabled(name_ != "");
    menu->addSeparator();
    for (const QFileInfo& starter : QDir(qt_path(templates_folder() / "textures")).entryInfoList(patterns())) {
        const fs::path file = std_path(starter.absoluteFilePath());
        if ((file.stem() == "sky") != (type_ == PropertyType::Cube)) continue;
        QAction* action = menu->addAction(qt(as_label(file.stem().string())), this, [this, file] { choose_(file); });
        with_thumbnail(file, false, *action, [action](const QIcon& icon) { action->setIcon(icon); });
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

void FileField::dragEnterEvent(QDragEnterEvent* event) {
    if (QDir::match(patterns(), qt_path(dropped_file(*event->mimeData()).filename()))) event->acceptProposedAction();
}

void FileField::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    choose_(dropped_file(*event->mimeData()));
}

}  // namespace rparticle::editor
