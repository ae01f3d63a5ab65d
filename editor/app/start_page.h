#pragma once

#include <QWidget>

#include "app/recovery.h"

class QListWidget;
class QVBoxLayout;

namespace rparticle::editor {

/// Templates, recent files, and work that a crash left unsaved.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    /// `open_name` is that of the effect which is open behind the page, if there is one.
    void refresh(const QString& open_name);

Q_SIGNALS:
    /// Empty for an empty effect.
    void template_chosen(const QString& file);
    /// Empty to ask for one.
    void file_chosen(const QString& file);
    void work_chosen(const rparticle::editor::UnsavedWork& work);
    void left();

private:
    QListWidget* make_templates();
    void add_unsaved(QVBoxLayout& column, const UnsavedWork& work);

    QWidget* side_ = nullptr;
    QString open_name_;
};

}  // namespace rparticle::editor
