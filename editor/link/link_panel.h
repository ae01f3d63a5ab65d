#pragma once

#include "link/game_link.h"
#include "viewport/viewport.h"

class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace rparticle::editor {

/// The games that the editor is linked to, and the take that the preview follows.
class LinkPanel : public QWidget {
public:
    LinkPanel(Session& session, Preview& preview, Viewport& viewport);

private:
    struct Row {
        link::Address address;
        QWidget* widget;
        QLabel* title;
        QLabel* state;
        QToolButton* record;
    };

    void add_fields(QVBoxLayout& column);
    void add_take(QVBoxLayout& column);
    Row make_row(const link::Address& address);
    void connect_to_address();
    void show_games();
    void show_game(const Row& row, const link::Sender::Game& game);
    void show_take();
    /// Null goes back to none.
    void follow(const std::shared_ptr<const RecordedTake>& recorded);
    void open_take();
    void save_take();

    Session& session_;
    Preview& preview_;
    Viewport& viewport_;
    GameLink link_;
    QLineEdit* address_ = nullptr;
    QLineEdit* token_ = nullptr;
    QLineEdit* name_ = nullptr;
    QLabel* problem_ = nullptr;
    /// Why the last address would not do.
    QString refusal_;
    QVBoxLayout* list_ = nullptr;
    std::vector<Row> rows_;
    link::Address recorded_;
    QLabel* take_ = nullptr;
    QList<QWidget*> needing_take_;
};

}  // namespace rparticle::editor
