#include "app/file_prompts.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <QTextBlock>
#include <algorithm>

#include "controls/theme.h"
#include "document/text.h"
#include "inspector/widgets.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

namespace fs = std::filesystem;

constexpr int most_recent_files = 10;

QMessageBox::StandardButton ask(QWidget& parent, QMessageBox::Icon icon, const QString& text,
                                QMessageBox::StandardButtons buttons) {
    QMessageBox box(icon, "rparticle", text, buttons, &parent);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

/// Cancelling is what Enter does.
bool confirm(QWidget& parent, const QString& text, const QString& verb) {
    QMessageBox box(QMessageBox::Warning, "rparticle", text, QMessageBox::Cancel, &parent);
    box.setTextFormat(Qt::PlainText);
    const QAbstractButton* yes = box.addButton(verb, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == yes;
}

void remember(const fs::path& file) {
    QStringList files = QSettings().value("recent").toStringList();
    files.prepend(qt_path(file));
    files.removeDuplicates();
    QSettings().setValue("recent", files.mid(0, most_recent_files));
}

std::optional<Document> mend(QWidget& parent, const fs::path& file, const std::string& bytes) {
    QDialog dialog(&parent);
    dialog.setWindowTitle("Mend " + qt_path(file.filename()));
    dialog.resize(800, 560);
    auto* text = new QPlainTextEdit(qt(normalize_text(bytes)));
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    QLabel* fault = make_note({}, theme::error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(
        make_note("This file has a slip in its text. Mend it here to open it; the file stays as it is until you save.",
                  theme::text));
    for (QWidget* widget : std::initializer_list<QWidget*>{text, fault, buttons}) column->addWidget(widget);

    std::optional<Document> document;
    const auto check = [&] {
        Diagnostics diagnostics;
        document = Document::parse(text->toPlainText().toStdString(), file.filename().string(), diagnostics);
        fault->setText(qt(diagnostics.text()).trimmed());
        buttons->button(QDialogButtonBox::Open)->setEnabled(document.has_value());
        return diagnostics.all().empty() ? Location{1, 1} : diagnostics.all().back().location;
    };
    const Location place = check();
    QTextCursor cursor(text->document()->findBlockByNumber(static_cast<int>(std::max(place.line, 1U)) - 1));
    cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, static_cast<int>(std::max(place.column, 1U)) - 1);
    text->setTextCursor(cursor);
    QObject::connect(text, &QPlainTextEdit::textChanged, &dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? document : std::nullopt;
}

bool may_replace(QWidget& parent, const EffectFile& file) {
    if (file.is_read_only() &&
        !confirm(parent, "The file is read-only, as when it is not checked out. Saving replaces it anyway.", "Save"))
        return false;
    if (file.has_changed_on_disk())
        return confirm(
            parent, "Something else has changed the file since you opened it. Saving replaces those changes.", "Save");
    QStringList comments;
    for (const std::string& comment : file.comments_lost()) comments << qt(comment).left(120);
    if (comments.size() > 5) comments = comments.mid(0, 4) << QString("and %1 more").arg(comments.size() - 4);
    return comments.isEmpty() ||
           confirm(
               parent,
               "Saving drops these comments, which stood at something that has been removed:\n\n" + comments.join('\n'),
               "Save");
}

/// Editing the file instead would leave two versions of it.
void offer_unsaved_work(QWidget& parent, EffectFile& file, const fs::path& path) {
    const std::vector<UnsavedWork> all = find_unsaved_work();
    const auto work = std::ranges::find_if(all, [&](const UnsavedWork& each) {
        std::error_code ignored;
        return fs::equivalent(each.file, path, ignored);
    });
    if (work != all.end() && ask(parent, QMessageBox::Question, describe(*work) + " Recover it?",
                                 QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes)
        recover_work(parent, file, *work);
}

}  // namespace

void show_failure(QWidget& parent, const QString& what, const QString& why) {
    ask(parent, QMessageBox::Critical, what + "\n\n" + why, QMessageBox::Ok);
}

fs::path ask_where_to_write(QWidget& parent, const QString& title, const fs::path& suggested, const QString& filter) {
    const QStringList patterns = filter.section('(', 1).chopped(1).split(' ');
    const QString extension = patterns.front().mid(1);
    QFileDialog dialog(&parent, title, qt_path(suggested), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    if (dialog.exec() != QDialog::Accepted) return {};
    const QFileInfo chosen(dialog.selectedFiles().value(0));
    if (QDir::match(patterns, chosen.fileName())) return std_path(chosen.filePath());
    // The dialog takes the end of "fire v1.2" for an extension.
    const QFileInfo whole(chosen.filePath() + extension);
    const bool may_write = !whole.exists() || confirm(parent, whole.fileName() + " already exists.", "Replace");
    return may_write ? std_path(whole.filePath()) : fs::path();
}

void recover_work(QWidget& parent, EffectFile& file, const UnsavedWork& work) {
    if (!file.recover(work)) show_failure(parent, "The work cannot be recovered.", work.copy + " is damaged.");
}

void discard_work(QWidget& parent, const UnsavedWork& work) {
    if (confirm(parent, describe(work) + " Discarding it cannot be undone.", "Discard")) discard(work);
}

QStringList recent_files() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

fs::path usual_folder(const Session& session, const EffectFile& file) {
    if (!file.is_untitled()) return session.file().parent_path();
    const QStringList recent = recent_files();
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return recent.isEmpty() ? std_path(QFileInfo::exists(documents) ? documents : QDir::homePath())
                            : std_path(recent.front()).parent_path();
}

bool open_effect(QWidget& parent, EffectFile& file, const fs::path& path) {
    std::string problem =
        "It is a compiled asset, which rparticle-viewer plays. Open the .rparticle file that it was made from.";
    const std::optional<std::string> bytes = read_effect(path, problem);
    const bool is_text = bytes && !bytes->starts_with("RPFX") && normalize_text(*bytes).find('\0') == std::string::npos;
    if (!is_text) {
        show_failure(parent, qt_path(path) + " cannot be opened.",
                     bytes && !bytes->starts_with("RPFX") ? "It is not text." : qt(as_label(problem)));
        return false;
    }
    Diagnostics ignored;
    if (std::optional<Document> document = Document::parse(*bytes, "", ignored)) {
        file.open(std::move(*document), path);
    } else if (const std::optional<Document> mended = mend(parent, path, *bytes)) {
        file.recover({.file = fs::absolute(path), .bytes = mended->bytes()});
    } else {
        return false;
    }
    remember(fs::absolute(path));
    offer_unsaved_work(parent, file, path);
    return true;
}

bool save_effect(QWidget& parent, const Session& session, EffectFile& file, bool asks_for_name) {
    fs::path path = session.file();
    if (asks_for_name || file.is_untitled()) {
        const std::string name = lower_case(text_at(session.json(), {"name"}, "effect"));
        const bool is_plain = !name.empty() && name.find_first_of("/\\:*?\"<>|.") == std::string::npos;
        const fs::path suggested =
            file.is_untitled() ? std_path(qt((is_plain ? name : "effect") + ".rparticle")) : path.filename();
        path =
            ask_where_to_write(parent, "Save Effect", usual_folder(session, file) / suggested, "Effects (*.rparticle)");
    }
    if (path.empty() || (path == session.file() && !may_replace(parent, file))) return false;
    std::string problem;
    if (!file.save(path, problem)) {
        show_failure(parent, qt_path(path) + " cannot be saved.", qt(as_label(problem)));
        return false;
    }
    remember(session.file());
    return true;
}

bool settle_unsaved(QWidget& parent, const Session& session, EffectFile& file) {
    if (!file.is_modified()) return true;
    const QMessageBox::StandardButton answer =
        ask(parent, QMessageBox::Question, "Save the changes to " + qt_path(session.file().stem()) + "?",
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Save ? save_effect(parent, session, file, false) : answer == QMessageBox::Discard;
}

}  // namespace rparticle::editor
