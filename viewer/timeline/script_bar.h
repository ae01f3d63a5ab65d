#pragma once

#include <QWidget>

#include "live/preview.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace rparticle {

/// The state that the effect's script is in, and a button for each message that it listens for. Without a script it is
/// empty. The preview must outlive it.
class ScriptBar : public QWidget {
public:
    explicit ScriptBar(Preview& preview, QWidget* parent = nullptr);

private:
    void refresh();
    void show_status(const ScriptStatus& status);

    Preview& preview_;
    QWidget* body_;
    QLabel* status_;
    QToolButton* forget_;
    QGridLayout* buttons_;
    /// Those that the buttons were made for.
    std::vector<std::string> messages_;
};

}  // namespace rparticle
