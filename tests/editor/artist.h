// Working the editor with the mouse and the keyboard alone. The window is only asked where things are.
#pragma once

#include <gmock/gmock.h>

#include "app/window.h"
#include "support/desktop.h"
#include "support/effects.h"

class QAbstractButton;

namespace rparticle::editor {

class Artist : public test::OnDesktop {
protected:
    Artist();

    /// Opens a window, in place of the last.
    void start();
    /// In the scratch folder.
    void open(const std::string& name, const std::string& bytes);
    /// A picture for people, once the preview has caught up.
    void look(const QString& name, double seconds = 1.5);
    [[nodiscard]] bool wait_for_preview();

    [[nodiscard]] Session& session() const { return window->session(); }
    [[nodiscard]] GraphView& graph() const { return window->workbench().graph(); }
    /// What is written at a path whose keys are joined by slashes, on one line and with ' for ".
    [[nodiscard]] std::string written(const QString& path) const;

    /// Points of the screen. Nodes are named like "systems/sparks", and empty space by shares of the graph's size.
    [[nodiscard]] QPoint space(double x, double y) const;
    [[nodiscard]] QPoint title(const QString& node) const;
    [[nodiscard]] QPoint outlet(const QString& node) const;
    [[nodiscard]] QPoint inlet(const QString& node, const std::string& label) const;

    /// Has the next search take the first match.
    static void on_search(const QString& query);
    void add_node(QPoint at, const QString& query);
    static void add_by_wire(QPoint from, QPoint to, const QString& query);
    void rename(const QString& node, const QString& name);

    void show_panel(const QString& name) const;
    /// A visible widget of the window, scrolled into view.
    [[nodiscard]] QWidget& named(const QString& name) const;
    [[nodiscard]] QAbstractButton& button(const QString& text, const QWidget* within = nullptr) const;
    /// Types into the fields of a property's row.
    void set_numbers(const QString& row, const QStringList& numbers) const;
    /// Through a combo, or through the menu that a button opens.
    static void choose(QWidget& control, const QString& item);
    static void pick_from_menu(const QString& item);
    void choose_in(const QString& row, const QString& item) const;
    void flip(const QString& row) const;
    void set_form(const QString& row, const QString& form) const;

    /// Has the next dialog take a path, or be answered by one of its buttons.
    static void on_file_dialog(const std::filesystem::path& path);
    static void on_question(const QString& expected_words, const QString& answer,
                            const std::function<void()>& then = {});

    std::unique_ptr<Window> window;
};

}  // namespace rparticle::editor
