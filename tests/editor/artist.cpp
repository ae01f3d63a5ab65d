#include "editor/artist.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QMessageBox>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

#include "controls/number_field.h"
#include "viewport/viewport.h"

namespace rparticle::editor {
namespace {

using test::click;
using test::middle_of;

Path path_of(const QString& joined) {
    Path path;
    for (const QString& key : joined.split('/')) path.push_back(key.toStdString());
    return path;
}

template <class Widget>
Widget& shown(const QWidget& within, const QString& what, const std::function<bool(const Widget&)>& is_wanted) {
    test::settle();
    for (Widget* widget : within.findChildren<Widget*>()) {
        if (!widget->isVisible() || !is_wanted(*widget)) continue;
        for (QWidget* outer = widget->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(widget);
        }
        return *widget;
    }
    throw std::runtime_error("nothing shows " + what.toStdString());
}

const NodeShape& shape_of(const GraphView& graph, const QString& node) {
    const NodeShape* shape = graph.scene().find(node_at(path_of(node)).value_or(NodeRef()));
    if (shape == nullptr) throw std::runtime_error("the graph has no " + node.toStdString());
    return *shape;
}

}  // namespace

Artist::Artist() {
    QApplication::setApplicationName("rparticle-editor");
    start();
}

void Artist::start() {
    window.reset();
    window = std::make_unique<Window>();
    test::show_window(*window,
                      qEnvironmentVariableIsSet("RPARTICLE_LARGE_WINDOW") ? QSize(1920, 1080) : QSize(1366, 768));
}

void Artist::open(const std::string& name, const std::string& bytes) {
    window->open(test::save(name, bytes));
    window->preview().set_playing(false);
    test::settle();
}

bool Artist::wait_for_preview() {
    return test::wait_until([&] { return !window->preview().is_busy(); });
}

void Artist::look(const QString& name, double seconds) {
    if (qEnvironmentVariableIsEmpty("RPARTICLE_SCREENSHOTS")) return;
    window->preview().set_playing(false);
    EXPECT_TRUE(wait_for_preview());
    window->preview().seek(seconds);
    EXPECT_TRUE(test::wait_until(
        [&] { return !window->preview().is_busy() && !window->workbench().viewport().frame().is_draft; }));
    test::screenshot(*window, name);
}

std::string Artist::written(const QString& path) const {
    const Json* found = find(session().json(), path_of(path));
    return found == nullptr ? "nothing"
                            : qt(write_json_part(*found, "", 0)).replace('"', '\'').simplified().toStdString();
}

QPoint Artist::space(double x, double y) const {
    return graph().mapToGlobal(QPointF(x * graph().width(), y * graph().height()).toPoint());
}

QPoint Artist::title(const QString& node) const {
    return graph().mapToGlobal(graph().to_widget(shape_of(graph(), node).place + QPointF(node_width / 2, 10)));
}

QPoint Artist::outlet(const QString& node) const {
    return graph().mapToGlobal(graph().to_widget(shape_of(graph(), node).outlet()));
}

QPoint Artist::inlet(const QString& node, const std::string& label) const {
    const NodeShape& shape = shape_of(graph(), node);
    const auto port =
        std::ranges::find(shape.ports, label, [](const NodeShape::Port& each) { return each.inlet.label; });
    EXPECT_NE(port, shape.ports.end()) << label;
    return graph().mapToGlobal(graph().to_widget(shape.inlet(port - shape.ports.begin())));
}

void Artist::on_search(const QString& query) {
    test::on_dialog([query](QWidget& popup) {
        test::type(query);
        test::screenshot(*popup.parentWidget()->window(), "search " + query);
        test::press("Return");
    });
}

void Artist::add_node(QPoint at, const QString& query) {
    test::move_to(at);
    graph().setFocus();
    on_search(query);
    test::press("Tab");
}

void Artist::add_by_wire(QPoint from, QPoint to, const QString& query) {
    on_search(query);
    test::drag(from, to);
}

void Artist::rename(const QString& node, const QString& name) {
    click(title(node));
    test::press("F2");
    test::type(name + '\n');
}

QWidget& Artist::named(const QString& name) const {
    return shown<QWidget>(*window, name, [&](const QWidget& widget) { return widget.objectName() == name; });
}

QAbstractButton& Artist::button(const QString& text, const QWidget* within) const {
    return shown<QAbstractButton>(within == nullptr ? *window : *within, text, [&](const QAbstractButton& each) {
        return each.text() == text || each.toolTip() == text;
    });
}

void Artist::show_panel(const QString& name) const {
    for (QTabBar* tabs : window->findChildren<QTabBar*>()) {
        for (int i = 0; i < tabs->count() && tabs->isVisible(); ++i) {
            if (tabs->tabText(i) == name) click(tabs->mapToGlobal(tabs->tabRect(i).center()));
        }
    }
}

void Artist::set_numbers(const QString& row, const QStringList& numbers) const {
    click(middle_of(shown<NumberField>(named(row), row, [](const NumberField&) { return true; })));
    test::type(numbers.join('\t') + '\n');
}

void Artist::choose(QWidget& control, const QString& item) {
    auto* combo = qobject_cast<QComboBox*>(&control);
    click(middle_of(control));
    ASSERT_TRUE(test::wait_until([] { return QApplication::activePopupWidget() != nullptr; }));
    if (combo != nullptr) {
        ASSERT_GE(combo->findText(item), 0) << item.toStdString();
        test::xdotool(QStringList{"key", "Home"} + QStringList(combo->findText(item), "Down") + QStringList{"Return"});
    } else {
        pick_from_menu(item);
    }
}

void Artist::pick_from_menu(const QString& item) {
    const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, item, &QAction::text);
    ASSERT_NE(action, actions.end()) << item.toStdString();
    test::screenshot(*menu->parentWidget()->window(), "menu " + item);
    click(menu->mapToGlobal(menu->actionGeometry(*action).center()));
}

void Artist::choose_in(const QString& row, const QString& item) const {
    choose(shown<QWidget>(named(row), row,
                          [](const QWidget& each) { return each.inherits("QComboBox") || each.acceptDrops(); }),
           item);
}

void Artist::flip(const QString& row) const {
    const auto& box = shown<QCheckBox>(named(row), row, [](const QCheckBox&) { return true; });
    click(box.mapToGlobal(QPoint(8, box.height() / 2)));
}

void Artist::set_form(const QString& row, const QString& form) const {
    // The row's own switch is the one on its first line.
    const QWidget& outer = named(row);
    choose(shown<QToolButton>(outer, row,
                              [&](const QToolButton& each) {
                                  return each.objectName() == "form" && each.mapTo(&outer, QPoint()).y() < 12;
                              }),
           form);
}

void Artist::on_file_dialog(const std::filesystem::path& path) {
    test::on_dialog([path](QWidget&) {
        test::press("ctrl+a");
        test::type(qt_path(path) + '\n');
    });
}

void Artist::on_question(const QString& expected_words, const QString& answer, const std::function<void()>& then) {
    test::on_dialog([=](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        EXPECT_THAT(box.text().toStdString(), testing::HasSubstr(expected_words.toStdString()));
        if (then) then();
        click(middle_of(shown<QAbstractButton>(
            box, answer, [&](const QAbstractButton& each) { return each.text().remove('&').contains(answer); })));
    });
}

}  // namespace rparticle::editor
