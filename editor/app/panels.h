// What the compiler has to say of the effect, and what it made of it.
#pragma once

#include <QListWidget>
#include <memory>

#include "session/session.h"

class QComboBox;
class QPlainTextEdit;

namespace rparticle {
struct Build;
}

namespace rparticle::editor {

/// A click on one shows where it is.
class ProblemsPanel : public QListWidget {
public:
    explicit ProblemsPanel(Session& session);

    [[nodiscard]] QSize sizeHint() const override { return {400, 70}; }
};

/// The GLSL that was generated for each system.
class CodePanel : public QWidget {
public:
    explicit CodePanel(Session& session);

    void show_build(std::shared_ptr<const Build> build);

private:
    void showEvent(QShowEvent* event) override;
    void follow();

    std::shared_ptr<const Build> build_;
    QComboBox* systems_;
    QComboBox* shaders_;
    QPlainTextEdit* text_;
};

}  // namespace rparticle::editor
