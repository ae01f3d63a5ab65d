#include "app/effect_list.h"

#include <QBoxLayout>
#include <QCollator>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <algorithm>

#include "controls/theme.h"

namespace rparticle {
namespace {

constexpr int pause_ms = 150;
/// Systems watch only so many.
constexpr qsizetype most_folders = 4'000;
constexpr qsizetype most_effects = 20'000;

}  // namespace

QString text_of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path path_of(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    return std::u8string(bytes.begin(), bytes.end());
}

bool is_effect_file(const std::filesystem::path& path) {
    const QString extension = text_of(path.extension()).toLower();
    return extension == ".rparticle" || extension == ".rpfx";
}

EffectList::EffectList(QWidget* parent)
    : QWidget(parent), filter_(new QLineEdit), list_(new QListWidget), count_(new QLabel) {
    filter_->setObjectName("filter");
    filter_->setPlaceholderText("Filter");
    filter_->setClearButtonEnabled(true);
    list_->setUniformItemSizes(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    count_->setStyleSheet("color: " + theme::faint_text.name());
    count_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(filter_);
    column->addWidget(list_);
    column->addWidget(count_);

    connect(filter_, &QLineEdit::textChanged, this, &EffectList::fill);
    connect(filter_, &QLineEdit::returnPressed, this, [this] {
        if (list_->currentRow() < 0) step(1);
        list_->setFocus();
    });
    connect(list_, &QListWidget::currentTextChanged, this, [this](const QString& name) {
        if (name.isEmpty() || folder_ / path_of(name) == marked_) return;
        marked_ = folder_ / path_of(name);
        Q_EMIT chosen(std::filesystem::path(marked_));
    });
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &EffectList::start_search);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!pause_.isActive()) pause_.start(pause_ms);
    });
    searcher_.setMaxThreadCount(1);
    count_->setText("No folder is open");
}

EffectList::~EffectList() {
    ++searches_;
}

void EffectList::browse(const std::filesystem::path& folder) {
    folder_ = folder;
    marked_.clear();
    filter_->clear();
    take({});
    count_->setText("Looking…");
    start_search();
}

EffectList::Contents EffectList::search(const std::filesystem::path& folder,
                                        const std::function<bool()>& is_abandoned) {
    Contents contents{.folders = {text_of(folder)}};
    const QDir top(contents.folders[0]);
    for (qsizetype next = 0; next < contents.folders.size() && !is_abandoned(); ++next) {
        const QDir here(contents.folders[next]);
        for (const QFileInfo& entry :
             here.entryInfoList(QDir::Dirs | QDir::Files | QDir::NoDotAndDotDot, QDir::NoSort)) {
            // A link to a folder could lead round in a circle.
            const bool is_folder = entry.isDir();
            if (is_folder ? entry.isSymLink() : !is_effect_file(path_of(entry.fileName()))) continue;
            QStringList& list = is_folder ? contents.folders : contents.effects;
            if (list.size() < (is_folder ? most_folders : most_effects)) {
                list.push_back(is_folder ? entry.filePath() : top.relativeFilePath(entry.filePath()));
            } else {
                contents.is_cut_short = true;
            }
        }
    }
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::sort(contents.effects, order);
    return contents;
}

void EffectList::start_search() {
    searcher_.start([this, folder = folder_, number = ++searches_] {
        const auto is_abandoned = [this, number] { return number != searches_; };
        QMetaObject::invokeMethod(this, [this, is_abandoned, contents = search(folder, is_abandoned)] {
            if (!is_abandoned()) take(contents);
        });
    });
}

void EffectList::take(const Contents& contents) {
    const QStringList watched = watcher_.directories();
    const QSet<QString> before(watched.begin(), watched.end());
    const QSet<QString> now(contents.folders.begin(), contents.folders.end());
    if (const QSet<QString> gone = before - now; !gone.isEmpty()) watcher_.removePaths(gone.values());
    // Files may have come into a new folder before it was watched.
    if (const QStringList added = (now - before).values();
        !added.isEmpty() && watcher_.addPaths(added).size() < added.size())
        pause_.start(pause_ms);

    const bool is_same = contents.effects == contents_.effects && !contents.effects.isEmpty();
    contents_ = contents;
    if (is_same) return;
    fill();
    if (marked_.empty()) step(1);
}

void EffectList::fill() {
    QStringList names = contents_.effects;
    for (const QString& word : filter_->text().split(' ', Qt::SkipEmptyParts))
        names = names.filter(word, Qt::CaseInsensitive);
    {
        const QSignalBlocker quiet(list_);
        const int scrolled = list_->verticalScrollBar()->value();
        list_->clear();
        list_->addItems(names);
        list_->verticalScrollBar()->setValue(scrolled);
    }
    mark(marked_);

    const qsizetype all = contents_.effects.size();
    QString count = all == 0 ? "No .rparticle or .rpfx files" : QString(all == 1 ? "%1 effect" : "%1 effects").arg(all);
    if (names.size() < all) count = QString("%1 of ").arg(names.size()) + count;
    count_->setText(contents_.is_cut_short ? count + "; the folder is too large to list it all" : count);
}

void EffectList::mark(const std::filesystem::path& file) {
    marked_ = file;
    const QList<QListWidgetItem*> found = list_->findItems(text_of(file.lexically_relative(folder_)), Qt::MatchExactly);
    const QSignalBlocker quiet(list_);
    list_->setCurrentItem(found.value(0));
    // Or the list would choose its first row on being given the keyboard.
    list_->setFocusPolicy(found.isEmpty() ? Qt::ClickFocus : Qt::StrongFocus);
}

void EffectList::step(int direction) {
    if (list_->count() > 0) list_->setCurrentRow(std::clamp(list_->currentRow() + direction, 0, list_->count() - 1));
}

void EffectList::focus_filter() {
    filter_->setFocus();
    filter_->selectAll();
}

}  // namespace rparticle
