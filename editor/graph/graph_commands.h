#pragma once

#include <QObject>

#include "graph/graph_view.h"

class QAction;
class QMenu;

namespace rparticle::editor {

/// What can be done to the graph's selection, for menus and keys. In the lists, a null is a separator.
class GraphCommands : public QObject {
public:
    GraphCommands(Session& session, GraphView& view);

    [[nodiscard]] const QList<QAction*>& edit_actions() const { return edit_actions_; }
    [[nodiscard]] const QList<QAction*>& graph_actions() const { return graph_actions_; }
    /// Those that also make sense in another panel where nodes are selected.
    [[nodiscard]] const QList<QAction*>& selection_actions() const { return selection_actions_; }

private:
    enum class Needs : uint8_t { Nothing, Nodes };

    QAction* make(const QString& icon, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                  void (GraphCommands::*command)());
    void enable();
    void show_menu(QPoint point);
    [[nodiscard]] QPoint spot() const { return menu_spot_.value_or(view_.spot()); }
    [[nodiscard]] Json copied() const;
    void insert(const std::string& label, const Json& nodes, QPointF corner);

    void add_node();
    void add_note();
    void cut();
    void copy();
    void paste();
    void duplicate();
    void remove();
    void select_all();
    void rename();
    void mute();
    void solo();
    void frame();
    void tidy();

    Session& session_;
    GraphView& view_;
    QList<QAction*> edit_actions_;
    QList<QAction*> graph_actions_;
    QList<QAction*> selection_actions_;
    std::vector<QAction*> needing_nodes_;
    /// Where the menu that is open was asked for.
    std::optional<QPoint> menu_spot_;
};

/// Adds actions, or a separator for each null.
void fill_menu(QMenu& menu, const QList<QAction*>& actions);

}  // namespace rparticle::editor
