#include "graph/node_search.h"

#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScreen>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "controls/theme.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

/// Lower is better; none if the word is not there.
std::optional<int> rank(const Recipe& recipe, const std::string& word) {
    if (recipe.name == word) return 0;
    if (recipe.name.starts_with(word)) return 1;
    if (key_of(recipe.section).starts_with(word)) return 2;
    if (recipe.name.find(word) != std::string::npos) return 3;
    return lower_case(recipe.help).find(word) != std::string::npos ? std::optional(8) : std::nullopt;
}

class SearchPopup final : public QDialog {
public:
    SearchPopup(QWidget& parent, const std::vector<Recipe>& recipes) : QDialog(&parent, Qt::Popup), recipes_(recipes) {
        query_->setPlaceholderText("Search to add");
        query_->installEventFilter(this);
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setMouseTracking(true);
        list_->setColumnWidth(0, 170);
        help_->setTextFormat(Qt::PlainText);
        help_->setWordWrap(true);
        help_->setAlignment(Qt::AlignTop);
        help_->setFixedHeight(3 * fontMetrics().lineSpacing());
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 6, 6, 6);
        for (QWidget* widget : std::initializer_list<QWidget*>{query_, list_, help_}) column->addWidget(widget);
        resize(300, 360);

        connect(query_, &QLineEdit::textChanged, this, [this] { fill(); });
        connect(query_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemEntered, this, [this](QTreeWidgetItem* item) { list_->setCurrentItem(item); });
        connect(list_, &QTreeWidget::currentItemChanged, this,
                [this] { help_->setText(chosen() == nullptr ? "Nothing matches." : qt(chosen()->help)); });
        fill();
        query_->setFocus();
    }

    [[nodiscard]] const Recipe* chosen() const {
        const int row = list_->indexOfTopLevelItem(list_->currentItem());
        return row < 0 ? nullptr : found_.at(row);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(theme::border);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool is_for_list =
            key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        return is_for_list && QCoreApplication::sendEvent(list_, event);
    }

    void fill() {
        list_->clear();
        found_ = search_recipes(recipes_, query_->text().toStdString());
        for (const Recipe* recipe : found_) {
            const QString kind = qt(noun_of(recipe->section));
            auto* item = new QTreeWidgetItem(list_, {qt(as_label(recipe->name)), kind});
            item->setIcon(0, theme::icon(kind, color_of(recipe->section)));
            item->setForeground(1, color_of(recipe->section));
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    const std::vector<Recipe>& recipes_;
    std::vector<const Recipe*> found_;
    QLineEdit* query_ = new QLineEdit(this);
    QTreeWidget* list_ = new QTreeWidget(this);
    QLabel* help_ = new QLabel(this);
};

}  // namespace

std::vector<const Recipe*> search_recipes(const std::vector<Recipe>& recipes, const std::string& query) {
    constexpr int missing = 1000;
    const QStringList words = qt(lower_case(query)).split(' ', Qt::SkipEmptyParts);
    const auto score = [&](const Recipe* recipe) {
        int sum = 0;
        for (const QString& word : words) sum += rank(*recipe, word.toStdString()).value_or(missing);
        return sum;
    };
    std::vector<const Recipe*> found;
    for (const Recipe& recipe : recipes) {
        if (score(&recipe) < missing) found.push_back(&recipe);
    }
    std::ranges::stable_sort(found, {}, score);
    return found;
}

std::optional<Recipe> choose_recipe(QWidget& parent, QPoint point, const std::vector<Recipe>& recipes) {
    SearchPopup popup(parent, recipes);
    const QRect screen = parent.screen()->availableGeometry();
    popup.move(std::min(point.x(), screen.right() - popup.width()),
               std::min(point.y(), screen.bottom() - popup.height()));
    if (popup.exec() != QDialog::Accepted || popup.chosen() == nullptr) return std::nullopt;
    return *popup.chosen();
}

}  // namespace rparticle::editor
