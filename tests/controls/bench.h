// What the tests of controls share.
#pragma once

#include <gmock/gmock.h>

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>

#include "controls/theme.h"
#include "model/path.h"
#include "support/desktop.h"

namespace rparticle::test {

inline Json parsed(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return editor::literal(text);
}

MATCHER_P(is_json, text, "") {
    *result_listener << write_json(arg);
    return same_value(arg, parsed(text));
}

/// A themed window with a column for the widgets under test.
class Bench : public OnDesktop {
protected:
    /// Writes down its edits in `edits`, as "(" for `began`, "c" for a run of `changed`, and ")" for `ended`.
    template <class Control>
    Control& add(Control* control) {
        column->addWidget(control);
        QObject::connect(control, &Control::began, [this] { edits += '('; });
        QObject::connect(control, &Control::changed, [this] { edits += edits.ends_with('c') ? "" : "c"; });
        QObject::connect(control, &Control::ended, [this] { edits += ')'; });
        return *control;
    }

    void show(QSize size) {
        column->addStretch();
        show_window(window, size);
    }

    template <class Widget>
    static Widget& child(const QWidget& parent, const QString& name = {}) {
        auto* found = parent.findChild<Widget*>(name);
        if (found == nullptr) throw std::runtime_error("there is no widget called " + name.toStdString());
        return *found;
    }

    /// Types over what a number field has.
    static void enter(const QWidget& field, const QString& text) {
        click(middle_of(field));
        type(text + "\n");
    }

    /// From the menu that is open.
    static void choose(const QString& text) {
        const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        for (QAction* action : menu->actions()) {
            if (action->text() == text) return click(menu->mapToGlobal(menu->actionGeometry(action).center()));
        }
        ADD_FAILURE() << text.toStdString();
    }

    std::string edits;
    QWidget window;
    QVBoxLayout* column = new QVBoxLayout(&window);
};

}  // namespace rparticle::test
