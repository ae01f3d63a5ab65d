#pragma once

#include <QToolButton>
#include <filesystem>
#include <functional>

#include "fragments/fragment.h"

namespace rparticle::editor {

/// Shows a texture, a model or a grid with a thumbnail. Another is chosen from its menu, or dropped on it.
class FileField : public QToolButton {
public:
    /// `choose` gets an empty path when the file is taken away.
    FileField(PropertyType type, std::filesystem::path folder,
              std::function<void(const std::filesystem::path&)> choose);

    /// As it is written, relative to the folder.
    void set_file(const std::string& name);

private:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void show_menu();
    [[nodiscard]] QStringList patterns() const;

    PropertyType type_;
    std::filesystem::path folder_;
    std::function<void(const std::filesystem::path&)> choose_;
    std::optional<std::string> name_;
};

}  // namespace rparticle::editor
