#include "app/effect_file.h"

#include "document/files.h"
#include "model/paint.h"
#include "model/transfer.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

namespace fs = std::filesystem;

constexpr int autosave_ms = 3000;

}  // namespace

std::optional<std::string> read_effect(const fs::path& file, std::string& problem) {
    return read_file(file, max_document_bytes, problem);
}

EffectFile::EffectFile(Session& session) : session_(session), saved_(session.document().bytes()) {
    autosave_.setSingleShot(true);
    connect(&autosave_, &QTimer::timeout, this, &EffectFile::autosave);
    connect(&watch_, &FileWatch::changed, this, &EffectFile::check_disk);
    connect(&session, &Session::changed, this, [this] {
        // It is not put off by further edits, or a busy hour would never be kept.
        if (!autosave_.isActive()) autosave_.start(autosave_ms);
        Q_EMIT state_changed();
    });
}

EffectFile::~EffectFile() {
    copy_.remove();
}

void EffectFile::note_saved(const std::string& bytes, bool is_untitled) {
    saved_ = bytes;
    is_untitled_ = is_untitled;
    is_gone_ = false;
    watch_.watch(is_untitled ? std::vector<fs::path>() : std::vector{session_.file()});
    copy_.remove();
    Q_EMIT state_changed();
}

void EffectFile::open(Document document, const fs::path& file) {
    session_.open(std::move(document), fs::absolute(file));
    note_saved(session_.document().bytes(), false);
}

void EffectFile::open_untitled(Document document) {
    session_.open(std::move(document), templates_folder() / "Untitled.rparticle");
    note_saved(session_.document().bytes(), true);
}

bool EffectFile::recover(const UnsavedWork& work) {
    Diagnostics ignored;
    std::string problem;
    const std::optional<Document> recovered = Document::parse(work.bytes, "", ignored);
    if (!recovered) return false;
    // Undo then leads back to the file.
    const std::string on_disk = work.is_untitled ? "" : read_effect(work.file, problem).value_or("");
    session_.open(Document::parse(on_disk, "", ignored).value_or(*recovered), work.file);
    session_.replace("Recover", work.bytes);
    note_saved(on_disk, work.is_untitled);
    if (copy_.write(work, problem)) discard(work);
    if (!on_disk.empty() && !work.basis.isEmpty() && work.basis != fingerprint(on_disk)) {
        // What the file holds is then news to this work, so a save asks first.
        saved_.clear();
        Q_EMIT conflicted("The file has been changed since this work was left unsaved.");
    }
    return true;
}

void EffectFile::autosave() {
    std::string problem;
    if (!is_modified()) return copy_.remove();
    if (!copy_.write({.file = session_.file(),
                      .is_untitled = is_untitled_,
                      .bytes = session_.document().bytes(),
                      .basis = fingerprint(saved_)},
                     problem))
        Q_EMIT session_.said("Unsaved work cannot be kept for recovery: " + qt(problem));
}

bool EffectFile::has_changed_on_disk() const {
    std::string problem;
    return !is_untitled_ && read_effect(session_.file(), problem).value_or(saved_) != saved_;
}

bool EffectFile::is_read_only() const {
    std::error_code ignored;
    const fs::file_status status = fs::status(session_.file(), ignored);
    return fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

std::vector<std::string> EffectFile::comments_lost() const {
    Diagnostics ignored;
    return is_untitled_ ? std::vector<std::string>()
                        : dropped_comments(read_json(saved_, "", ignored).value_or(Json()), session_.json());
}

bool EffectFile::save(const fs::path& wanted, std::string& problem) {
    const fs::path file = fs::absolute(wanted);
    const fs::path folder = session_.file().parent_path();
    PaintSaver paint(file, attic_folder());
    if (!paint.set_aside(session_.json(), folder, problem)) return false;
    if (paint.has_work()) session_.rewrite_history([&](Json& root) { paint.redirect(root, folder); });
    Document moved = session_.document();
    bool is_copied = true;
    moved.edit("Save elsewhere", [&](Json& root) {
        move_document(root, session_.catalog(), folder, file.parent_path());
        is_copied = paint.write_images(root, problem) &&
                    bring_files(root, session_.catalog(), templates_folder(), file.parent_path(), problem);
    });
    if (!is_copied || !write_file(file, moved.bytes(), problem)) return false;
    if (file.parent_path() == folder) {
        paint.has_work() ? session_.rewrite_history([](Json&) {}, moved.bytes())
                         : session_.replace("Copy textures", moved.bytes());
        if (file != session_.file()) session_.move_to(file);
    } else {
        session_.move_to(file, moved.bytes());
    }
    note_saved(moved.bytes(), false);
    return true;
}

bool EffectFile::reload(std::string& problem) {
    const std::optional<std::string> bytes = read_effect(session_.file(), problem);
    Diagnostics diagnostics;
    if (!bytes) return false;
    if (!Document::parse(*bytes, session_.file().filename().string(), diagnostics)) {
        problem = diagnostics.text();
        return false;
    }
    session_.replace("Reload", *bytes);
    note_saved(*bytes, false);
    return true;
}

void EffectFile::check_disk() {
    std::error_code ignored;
    std::string problem;
    const bool has_own_edits = session_.document().bytes() != saved_;
    is_gone_ = !fs::exists(session_.file(), ignored);
    Q_EMIT state_changed();
    if (is_gone_) {
        autosave();
        Q_EMIT conflicted("The file has been removed or renamed. Save to have it back.");
    } else if (!has_changed_on_disk()) {
        Q_EMIT conflicted({});
    } else if (has_own_edits) {
        Q_EMIT conflicted("The file has been changed by something else, and you have unsaved edits.");
    } else if (reload(problem)) {
        Q_EMIT conflicted({});
        Q_EMIT session_.said("The file has changed, and was reloaded.");
    } else {
        Q_EMIT conflicted("The file has been changed by something else, and cannot be read: " + qt(problem).trimmed());
    }
}

}  // namespace rparticle::editor
