#include "app/panels.h"

#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

#include "build.h"
#include "controls/theme.h"
#include "inspector/widgets.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

class GlslColors final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

private:
    void highlightBlock(const QString& line) override {
        static const std::array<std::pair<QRegularExpression, QColor>, 4> rules = {{
            {QRegularExpression(R"(\b(0x[\da-f]+|\d[\d.]*(e[-+]?\d+)?)u?\b)"), color_of(Section::Emitters)},
            {QRegularExpression(
                 R"(\b(void|bool|int|uint|float|[biu]?vec[234]|mat[234](x[234])?|struct|const|inout|in|out)\b)"),
             theme::accent},
            {QRegularExpression(R"(\b(if|else|for|while|return|break|continue|discard|layout)\b|^#\w+)"),
             color_of(Section::Fields)},
            {QRegularExpression("//.*"), theme::faint_text},
        }};
        for (const auto& [pattern, color] : rules) {
            for (const QRegularExpressionMatch& match : pattern.globalMatch(line))
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), color);
        }
    }
};

/// It keeps its choice if that is still there.
void offer(QComboBox& combo, const QStringList& names) {
    const QString chosen = combo.currentText();
    combo.clear();
    combo.addItems(names);
    combo.setCurrentIndex(std::max(combo.findText(chosen), 0));
}

}  // namespace

ProblemsPanel::ProblemsPanel(Session& session) {
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setIconSize({14, 14});
    const auto fill = [this, &session] {
        clear();
        for (const auto& [diagnostic, path] : session.problems()) {
            const bool is_error = diagnostic.severity == Severity::Error;
            const QString place = qt_path(std::filesystem::path(diagnostic.file).filename()) +
                                  QString(":%1").arg(diagnostic.location.line);
            auto* item = new QListWidgetItem(
                theme::icon(is_error ? "error" : "warning", is_error ? theme::error : theme::warning),
                (path.empty() ? place + ": " : "") + qt(as_label(diagnostic.message)), this);
            item->setToolTip(theme::plain_tip(place));
        }
        if (count() == 0) (new QListWidgetItem("No problems.", this))->setFlags(Qt::NoItemFlags);
    };
    const auto reveal = [this, &session](QListWidgetItem* item) {
        if (std::cmp_less(row(item), session.problems().size()))
            session.reveal(Path(session.problems()[row(item)].path));
    };
    connect(&session, &Session::problems_changed, this, fill);
    connect(this, &QListWidget::itemClicked, this, reveal);
    connect(this, &QListWidget::itemActivated, this, reveal);
    fill();
}

CodePanel::CodePanel(Session& session) : systems_(make_combo()), shaders_(make_combo()), text_(new QPlainTextEdit) {
    QVBoxLayout* column = column_in(*this);
    QHBoxLayout* line = line_in(*column);
    for (QComboBox* combo : {systems_, shaders_}) {
        line->addWidget(combo, 1);
        connect(combo, &QComboBox::activated, this, &CodePanel::follow);
    }
    column->addWidget(text_);
    shaders_->setObjectName("shaders");
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text_->setPlaceholderText("The code of each system appears here once the effect compiles.");
    text_->setToolTip(
        "This is the preview's code, which reads its numbers from a table. An exported asset has them folded in.");
    new GlslColors(text_->document());
    connect(&session, &Session::selection_changed, this, [this, &session] {
        if (session.selection().size() != 1 || session.selection().begin()->section != Section::Systems) return;
        systems_->setCurrentText(qt(session.selection().begin()->id));
        follow();
    });
}

void CodePanel::show_build(std::shared_ptr<const Build> build) {
    build_ = std::move(build);
    follow();
}

void CodePanel::showEvent(QShowEvent* /*event*/) {
    follow();
}

void CodePanel::follow() {
    if (!isVisible()) return;
    QStringList names;
    for (size_t i = 0; build_ && i + (build_->has_scenery ? 1 : 0) < build_->reports.size(); ++i)
        names << qt(build_->asset.systems[i]->name);
    offer(*systems_, names);
    const SystemReport none;
    const SystemReport& report = names.isEmpty() ? none : build_->reports.at(systems_->currentIndex());
    names.clear();
    for (const auto& [title, source] : report.sources) names << qt(title);
    offer(*shaders_, names);
    const QString code = names.isEmpty() ? "" : qt(report.sources.at(shaders_->currentIndex()).second);
    if (code == text_->toPlainText()) return;
    text_->setPlainText(code);
    // What is particular to this effect comes last.
    text_->verticalScrollBar()->setValue(text_->verticalScrollBar()->maximum());
}

}  // namespace rparticle::editor
