#include "session/session.h"

#include "model/transfer.h"

namespace rparticle::editor {

Session::Session(std::vector<std::filesystem::path> fragment_folders)
    : fragment_folders_(std::move(fragment_folders)) {}

void Session::open(Document document, const std::filesystem::path& file) {
    document_ = std::move(document);
    solo_.clear();
    selection_.clear();
    problems_.clear();
    move_to(file);
    Q_EMIT selection_changed();
    Q_EMIT problems_changed();
    Q_EMIT opened();
}

void Session::move_to(const std::filesystem::path& file, const std::optional<std::string>& bytes) {
    if (bytes)
        document_.rewrite_history(
            [&](Json& root) { move_document(root, catalog_, file_.parent_path(), file.parent_path()); }, bytes);
    file_ = file;
    refresh_catalog();
}

void Session::refresh_catalog() {
    // No list is spelled like this, so the catalog is made again.
    catalog_folders_ = Json::boolean(false);
    after_change();
}

void Session::after_change() {
    const Json* folders = json().find("fragments");
    if (const Json wanted = Json::array(folders == nullptr ? std::vector<Json>() : folders->items);
        !same_value(wanted, catalog_folders_)) {
        catalog_ = Catalog(json(), file_.parent_path(), fragment_folders_);
        catalog_folders_ = wanted;
    }
    wires_ = wires_of(json(), catalog_);
    const auto is_gone = [&](const NodeRef& node) { return find(json(), node.path()) == nullptr; };
    std::erase_if(solo_, is_gone);
    const bool lost_selected = std::erase_if(selection_, is_gone) > 0;
    Q_EMIT changed();
    if (lost_selected) Q_EMIT selection_changed();
}

void Session::edit(const std::string& label, const Document::Change& change) {
    if (document_.edit(label, change)) after_change();
}

void Session::set(const std::string& label, const Path& path, const Json& value) {
    edit(label, [&](Json& root) { put(root, path, value); });
}

void Session::replace(const std::string& label, std::string bytes) {
    if (document_.replace(label, std::move(bytes))) after_change();
}

void Session::rewrite_history(const Document::Change& change, const std::optional<std::string>& now) {
    document_.rewrite_history(change, now);
    after_change();
}

void Session::rename(const NodeRef& old, const std::string& id) {
    if (const std::optional<std::string> why = rename_refusal(json(), old, id)) {
        Q_EMIT said(QString::fromStdString(*why));
        return;
    }
    if (!document_.edit("Rename", [&](Json& root) { rename_node(root, catalog_, old, id); })) return;
    // What is gone is then dropped from both.
    for (std::set<NodeRef>* nodes : {&selection_, &solo_}) {
        if (nodes->contains(old)) nodes->insert({old.section, id});
    }
    after_change();
}

void Session::begin_gesture() {
    document_.begin_gesture();
}

void Session::end_gesture() {
    const std::string label = document_.undo_label();
    document_.end_gesture();
    if (label != document_.undo_label()) after_change();
}

void Session::cancel_gesture() {
    if (document_.cancel_gesture()) after_change();
}

void Session::undo() {
    if (document_.undo()) after_change();
}

void Session::redo() {
    if (document_.redo()) after_change();
}

void Session::select(std::set<NodeRef> nodes) {
    std::erase_if(nodes, [&](const NodeRef& node) { return find(json(), node.path()) == nullptr; });
    if (nodes == selection_) return;
    selection_ = std::move(nodes);
    Q_EMIT selection_changed();
}

void Session::reveal(const Path& path) {
    const std::optional<NodeRef> node = node_at(path);
    select(node ? std::set{*node} : std::set<NodeRef>());
    Q_EMIT revealed(path);
}

void Session::set_solo(std::set<NodeRef> systems) {
    solo_ = std::move(systems);
    Q_EMIT changed();
}

std::string Session::preview_text() const {
    return write_json(for_preview(json(), solo_));
}

void Session::set_problems(const std::string& text, const std::vector<Diagnostic>& diagnostics) {
    if (diagnostics.empty() && problems_.empty()) return;
    Diagnostics ignored;
    const Json built = read_json(text, "", ignored).value_or(Json());
    problems_.clear();
    for (Diagnostic diagnostic : diagnostics) {
        const bool is_here = diagnostic.file == file_.string();
        const Path path = is_here ? path_at(built, diagnostic.location) : Path();
        if (const Json* place = is_here ? find(json(), path) : nullptr) diagnostic.location = place->location;
        problems_.push_back({std::move(diagnostic), path});
    }
    Q_EMIT problems_changed();
}

}  // namespace rparticle::editor
