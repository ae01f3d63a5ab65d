#pragma once

#include <QWidget>

#include "timeline/time_sheet.h"

class QBoxLayout;

namespace rparticle {

class NumberField;
class Preview;

/// Plays, pauses and scrubs a preview, which must outlive it.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Preview& preview, QWidget* parent = nullptr);

    /// For a menu: play or pause, to the start, step back, step forward, loop and another seed. Their shortcuts work
    /// throughout the window, except in text fields.
    [[nodiscard]] QList<QAction*> transport_actions() const;
    /// The ruler, which can be given tracks.
    [[nodiscard]] TimeSheet& sheet() const { return *sheet_; }

private:
    QAction* add_button(QBoxLayout& row, const QString& icon, const QString& text, const QKeySequence& keys = {});
    void add_transport(QBoxLayout& row);
    void add_fields(QBoxLayout& row);
    void step(int steps);
    /// In the effect's time.
    void pause_at(double seconds);
    void show_state();
    void show_time(double seconds);

    Preview& preview_;
    /// The preview's time starts after it. The ruler shows the effect's own, which delays are written in.
    double prewarm_ = 0;
    TimeSheet* sheet_ = nullptr;
    QAction* to_start_ = nullptr;
    QAction* step_back_ = nullptr;
    QAction* play_ = nullptr;
    QAction* step_forward_ = nullptr;
    QAction* loop_ = nullptr;
    QAction* fit_length_ = nullptr;
    QAction* reseed_ = nullptr;
    NumberField* time_ = nullptr;
    NumberField* length_ = nullptr;
    NumberField* speed_ = nullptr;
    NumberField* seed_ = nullptr;
};

}  // namespace rparticle
