#pragma once

#include <QObject>
#include <set>

#include "model/document.h"
#include "model/wires.h"

namespace rparticle::editor {

struct Problem {
    Diagnostic diagnostic;
    /// Where in the document it is; empty if it is in another file, or nowhere in particular.
    Path path;
};

/// One open effect, and what all of the editor's panels share about it.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(std::vector<std::filesystem::path> fragment_folders = {});

    /// Paths in the document are relative to the folder of `file`, which need not exist.
    void open(Document document, const std::filesystem::path& file);
    /// In another folder, `bytes` are the document as it is to be there. Its history keeps finding its files too.
    void move_to(const std::filesystem::path& file, const std::optional<std::string>& bytes = std::nullopt);
    /// Reads the users' fragments again.
    void refresh_catalog();

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const Json& json() const { return document_.json(); }
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    [[nodiscard]] const std::vector<Wire>& wires() const { return wires_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& fragment_folders() const { return fragment_folders_; }

    /// As in Document.
    void edit(const std::string& label, const Document::Change& change);
    void set(const std::string& label, const Path& path, const Json& value);
    void replace(const std::string& label, std::string bytes);
    void rewrite_history(const Document::Change& change, const std::optional<std::string>& now = std::nullopt);
    /// Says why, if it cannot.
    void rename(const NodeRef& old, const std::string& id);
    void begin_gesture();
    void end_gesture();
    void cancel_gesture();
    void undo();
    void redo();

    [[nodiscard]] const std::set<NodeRef>& selection() const { return selection_; }
    void select(std::set<NodeRef> nodes);
    /// Selects the node, and asks the panels to show that part of it.
    void reveal(const Path& path);

    /// While there are any, only these systems are drawn. It is not saved.
    [[nodiscard]] const std::set<NodeRef>& solo() const { return solo_; }
    void set_solo(std::set<NodeRef> systems);

    /// The text to play: without what only the editor reads, and with the solo applied.
    [[nodiscard]] std::string preview_text() const;
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
    /// For a build of `text`, which preview_text() gave.
    void set_problems(const std::string& text, const std::vector<Diagnostic>& diagnostics);

Q_SIGNALS:
    void opened();
    /// The document, the catalog or the solo.
    void changed();
    void selection_changed();
    void problems_changed();
    void revealed(const rparticle::editor::Path& path);
    /// Something for the status bar, such as why an edit was refused.
    void said(const QString& message);

private:
    void after_change();

    std::vector<std::filesystem::path> fragment_folders_;
    std::filesystem::path file_;
    Document document_;
    Catalog catalog_;
    /// The "fragments" list that the catalog was made with.
    Json catalog_folders_;
    std::vector<Wire> wires_;
    std::set<NodeRef> selection_;
    std::set<NodeRef> solo_;
    std::vector<Problem> problems_;
};

}  // namespace rparticle::editor
