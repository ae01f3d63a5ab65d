#include "graph/graph_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <algorithm>

#include "controls/theme.h"
#include "model/transfer.h"

namespace rparticle::editor {

void fill_menu(QMenu& menu, const QList<QAction*>& actions) {
    for (QAction* action : actions) action == nullptr ? static_cast<void>(menu.addSeparator()) : menu.addAction(action);
}

GraphCommands::GraphCommands(Session& session, GraphView& view) : QObject(&view), session_(session), view_(view) {
    using Self = GraphCommands;
    const QList editing = {
        make("cut", "Cu&t", {QKeySequence::Cut}, Needs::Nodes, &Self::cut),
        make("copy", "&Copy", {QKeySequence::Copy}, Needs::Nodes, &Self::copy),
        make("paste", "&Paste", {QKeySequence::Paste}, Needs::Nothing, &Self::paste),
        make("duplicate", "D&uplicate", {{"Ctrl+D"}}, Needs::Nodes, &Self::duplicate),
        make("delete", "&Delete", {QKeySequence::Delete, {"Backspace"}}, Needs::Nothing, &Self::remove)};
    QAction* muting = make("mute", "&Mute", {{"M"}}, Needs::Nodes, &Self::mute);
    QAction* soloing = make("solo", "&Solo", {{"S"}}, Needs::Nothing, &Self::solo);
    selection_actions_ = editing + QList{muting, soloing};
    edit_actions_ =
        editing + QList<QAction*>{nullptr,
                                  make("", "Select &All", {QKeySequence::SelectAll}, Needs::Nothing, &Self::select_all),
                                  make("", "Re&name", {{"F2"}}, Needs::Nodes, &Self::rename)};
    graph_actions_ = {make("add", "&Add Node", {{"Tab"}, {"Shift+A"}}, Needs::Nothing, &Self::add_node),
                      make("note", "Add &Note", {{"N"}}, Needs::Nothing, &Self::add_note),
                      nullptr,
                      muting,
                      soloing,
                      nullptr,
                      make("frame", "&Frame", {{"F"}}, Needs::Nothing, &Self::frame),
                      make("tidy", "&Tidy Up", {{"L"}}, Needs::Nothing, &Self::tidy)};
    connect(&session, &Session::selection_changed, this, &Self::enable);
    connect(&view, &GraphView::menu_wanted, this, &Self::show_menu);
    enable();
}

QAction* GraphCommands::make(const QString& icon, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                             void (GraphCommands::*command)()) {
    auto* action = new QAction(icon.isEmpty() ? QIcon() : theme::icon(icon), text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setToolTip(action->iconText() + " (" + keys.front().toString(QKeySequence::NativeText) + ")");
    connect(action, &QAction::triggered, this, command);
    view_.addAction(action);
    if (needs == Needs::Nodes) needing_nodes_.push_back(action);
    return action;
}

void GraphCommands::enable() {
    for (QAction* action : needing_nodes_) action->setEnabled(!session_.selection().empty());
}

void GraphCommands::show_menu(QPoint point) {
    QMenu menu(&view_);
    fill_menu(menu, graph_actions_ + QList<QAction*>{nullptr} + edit_actions_);
    menu_spot_ = point;
    menu.exec(view_.mapToGlobal(point));
    menu_spot_.reset();
}

void GraphCommands::add_node() {
    view_.add_node(spot());
}

void GraphCommands::add_note() {
    const QPointF place = view_.to_graph(spot());
    const size_t index = view_.scene().notes.size();
    session_.edit("Add note", [&](Json& root) {
        store_places(root, view_.scene().places());
        store_note(root, index, {"Note", {place.x(), place.y()}});
    });
    if (index < view_.scene().notes.size()) view_.edit_text({Hit::Kind::Note, index});
}

Json GraphCommands::copied() const {
    Places places = view_.scene().places();
    std::erase_if(places, [&](const auto& entry) { return !session_.selection().contains(entry.first); });
    return copy_nodes(session_.json(), session_.catalog(), session_.file().parent_path(), places);
}

void GraphCommands::copy() {
    QGuiApplication::clipboard()->setText(qt(write_json(copied())));
}

void GraphCommands::cut() {
    copy();
    remove();
}

void GraphCommands::insert(const std::string& label, const Json& nodes, QPointF corner) {
    const std::filesystem::path folder = session_.file().parent_path();
    const Catalog catalog(nodes, folder, session_.fragment_folders());
    std::set<NodeRef> added;
    session_.edit(label, [&](Json& root) {
        store_places(root, view_.scene().places());
        added = paste_nodes(root, catalog, folder, nodes, {corner.x(), corner.y()});
    });
    session_.select(added);
    view_.pan_to(added);
}

void GraphCommands::paste() {
    Diagnostics ignored;
    const std::optional<Document> pasted =
        Document::parse(QGuiApplication::clipboard()->text().toStdString(), "", ignored);
    if (!pasted || nodes_of(pasted->json()).empty()) {
        Q_EMIT session_.said("The clipboard holds no nodes.");
        return;
    }
    insert("Paste", pasted->json(), view_.to_graph(spot()));
}

void GraphCommands::duplicate() {
    insert("Duplicate", copied(), view_.scene().bounds(session_.selection()).topLeft() + QPointF(30, 30));
}

void GraphCommands::remove() {
    const Hit picked = view_.picked();
    if (picked.kind == Hit::Kind::Wire) {
        session_.edit("Disconnect",
                      [&](Json& root) { editor::disconnect(root, view_.scene().wires.at(picked.index).wire); });
    } else if (picked.kind == Hit::Kind::Note || picked.kind == Hit::Kind::NoteCorner) {
        session_.edit("Delete note", [&](Json& root) { remove_note(root, picked.index); });
    } else {
        session_.edit("Delete", [&](Json& root) { remove_nodes(root, session_.catalog(), session_.selection()); });
    }
}

void GraphCommands::select_all() {
    std::set<NodeRef> nodes;
    for (const NodeShape& node : view_.scene().nodes) nodes.insert(node.ref);
    session_.select(std::move(nodes));
}

void GraphCommands::rename() {
    const NodeShape* node = view_.scene().find(*session_.selection().begin());
    if (node != nullptr) view_.edit_text({Hit::Kind::Node, static_cast<size_t>(node - view_.scene().nodes.data())});
}

void GraphCommands::mute() {
    std::set<NodeRef> nodes = session_.selection();
    std::erase_if(nodes, [](const NodeRef& node) { return !kind_of(node.section); });
    if (nodes.empty()) Q_EMIT session_.said("Ramps, parameters and anchors cannot be muted.");
    const bool mutes =
        std::ranges::any_of(nodes, [&](const NodeRef& node) { return is_enabled(session_.json(), node.path()); });
    session_.edit(mutes ? "Mute" : "Unmute", [&](Json& root) {
        for (const NodeRef& node : nodes) set_enabled(root, node.path(), !mutes);
    });
}

void GraphCommands::solo() {
    const std::set<NodeRef> systems = systems_fed_by(session_.wires(), session_.selection());
    session_.set_solo(systems == session_.solo() ? std::set<NodeRef>() : systems);
    Q_EMIT session_.said(session_.solo().empty() ? "All systems are drawn."
                                                 : "Only the solo systems are drawn. Solo again to see all.");
}

void GraphCommands::frame() {
    view_.frame();
}

void GraphCommands::tidy() {
    session_.edit("Tidy up", [&](Json& root) { store_places(root, view_.scene().tidy_places(session_)); });
    session_.select({});
    view_.frame();
}

}  // namespace rparticle::editor
