#pragma once

#include <QTimer>

#include "app/recovery.h"
#include "live/file_watch.h"
#include "session/session.h"

namespace rparticle::editor {

/// Ties a session to its file: what is saved, what is not yet, and what others do to it. It asks nothing itself.
class EffectFile : public QObject {
    Q_OBJECT

public:
    explicit EffectFile(Session& session);
    /// Its work has been saved, or given up.
    ~EffectFile() override;

    void open(Document document, const std::filesystem::path& file);
    /// It stands in the templates' folder until it is saved.
    void open_untitled(Document document);
    bool recover(const UnsavedWork& work);

    [[nodiscard]] bool is_untitled() const { return is_untitled_; }
    [[nodiscard]] bool is_modified() const { return session_.document().bytes() != saved_ || is_gone_; }
    /// Whether the file holds something that this editor has neither read nor written.
    [[nodiscard]] bool has_changed_on_disk() const;
    /// A save could still replace it, since that renames another file over it.
    [[nodiscard]] bool is_read_only() const;
    [[nodiscard]] bool is_gone() const { return is_gone_; }
    /// Those that the file has and a save would not.
    [[nodiscard]] std::vector<std::string> comments_lost() const;

    /// Its paint, and what it takes from the templates, go beside it. On failure nothing is lost, and `problem` gets
    /// the reason.
    bool save(const std::filesystem::path& file, std::string& problem);
    /// Takes what is on disk, as an edit that can be undone.
    bool reload(std::string& problem);

Q_SIGNALS:
    /// Its name, or whether it is modified.
    void state_changed();
    /// Someone else has changed the file, and it was not simply reloaded, for this reason.
    void conflicted(const QString& reason);

private:
    void note_saved(const std::string& bytes, bool is_untitled);
    void check_disk();
    void autosave();

    Session& session_;
    bool is_untitled_ = true;
    bool is_gone_ = false;
    /// What was last read or written.
    std::string saved_;
    FileWatch watch_;
    QTimer autosave_;
    RecoveryCopy copy_;
};

/// Empty after an error.
std::optional<std::string> read_effect(const std::filesystem::path& file, std::string& problem);

}  // namespace rparticle::editor
