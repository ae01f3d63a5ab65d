// Small pieces that the inspector is made of.
#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <functional>

class QMenu;

namespace rparticle::editor {

/// Without margins.
QVBoxLayout* column_in(QWidget& widget);
QHBoxLayout* line_in(QBoxLayout& outer);

QToolButton* make_button(const QString& icon, const QString& tip, const std::function<void()>& act);
/// `fill` runs each time that it is opened. With a text, it shows that too.
QToolButton* make_menu_button(const QString& icon, const QString& tip, const std::function<void(QMenu&)>& fill,
                              const QString& text = {});
/// It can be narrow, and leaves the wheel to the panel.
QComboBox* make_combo();
/// Plain text that wraps.
QLabel* make_note(const QString& text, QColor color);

/// A heading that folds what is under it, which is only made once it is open. Its state is remembered by `key`.
class Fold : public QWidget {
public:
    /// Only the first is bold. The others say how it starts out.
    enum class Style : uint8_t { Heading, Open, Closed };

    Fold(const QString& title, const QString& key, Style style, std::function<void(QVBoxLayout&)> fill);

    /// For more controls, to the right of the title.
    [[nodiscard]] QHBoxLayout& heading() const { return *heading_; }
    void set_open(bool is_open);

private:
    QString key_;
    std::function<void(QVBoxLayout&)> fill_;
    QToolButton* title_ = new QToolButton(this);
    QWidget* body_ = new QWidget(this);
    QHBoxLayout* heading_ = nullptr;
};

}  // namespace rparticle::editor
