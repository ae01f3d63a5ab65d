// Times the editor's graph of 200 nodes: each event with the painting that follows it.
#include <fmt/core.h>

#include <QApplication>
#include <QMouseEvent>

#include "controls/theme.h"
#include "document/files.h"
#include "graph/graph_view.h"
#include "model/transfer.h"
#include "timing.h"

namespace rparticle::editor {
namespace {

constexpr size_t least_nodes = 200;
constexpr int rounds = 31;

bench::Timing time_frames(const bench::Work& frame) {
    bench::warm_up({frame});
    return bench::time_in_turns({frame}, rounds, bench::Clock::Wall)[0];
}

/// Copies of a real effect.
Document large_effect() {
    std::string problem;
    const Json example =
        literal(read_file(RPARTICLE_EXAMPLES "/explosion.rparticle", max_document_bytes, problem).value_or(""));
    Document document;
    document.edit("", [&](Json& root) {
        while (nodes_of(root).size() < least_nodes) paste_nodes(root, Catalog(), "", example, {});
    });
    return document;
}

class Hand {
public:
    explicit Hand(GraphView& view) : view_(view) {}

    void send(QEvent::Type type, Qt::MouseButton button, QPoint point) const {
        QMouseEvent event(type, point, view_.mapToGlobal(point), type == QEvent::MouseMove ? Qt::NoButton : button,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
        QApplication::sendEvent(&view_, &event);
        view_.repaint();
    }

    void time(const char* what, Qt::MouseButton button, QPoint from) const {
        send(QEvent::MouseButtonPress, button, from);
        int turn = 0;
        const bench::Timing moves =
            time_frames([&] { send(QEvent::MouseMove, button, from + QPoint(2, 1) * (10 + ++turn % 20)); });
        send(QEvent::MouseMove, button, from);
        send(QEvent::MouseButtonRelease, button, from);
        fmt::print("| {} | {:.1f} | {:.1f}–{:.1f} |\n", what, moves.median / 1e6, moves.least / 1e6, moves.most / 1e6);
    }

private:
    GraphView& view_;
};

void time_graph() {
    Session session;
    GraphView view(session);
    view.resize(1200, 900);
    view.show();
    QApplication::processEvents();
    session.open(large_effect(), "large.rparticle");
    fmt::print(
        "A graph of {} nodes and {} wires, in 1200x900 pixels\n\n| Drag | ms a frame | Range |\n| --- | --- | --- |\n",
        view.scene().nodes.size(), view.scene().wires.size());
    const Hand hand(view);
    const auto last_system = [&] { return view.to_widget(view.scene().nodes.back().box().center()); };
    hand.time("a node, with all in view", Qt::LeftButton, last_system());
    hand.time("the view, with all in view", Qt::MiddleButton, {5, 5});
    session.reveal(view.scene().nodes.back().ref.path());
    hand.time("a node, close up", Qt::LeftButton, last_system());
    hand.time("the view, close up", Qt::MiddleButton, {5, 5});
    int turn = 0;
    const auto edit = [&] {
        session.set("", view.scene().nodes.back().ref.path() / "mass", number_json(++turn));
        std::ignore = session.preview_text();
        view.repaint();
    };
    const bench::Timing edits = time_frames(edit);
    fmt::print("| a value, close up | {:.1f} | {:.1f}–{:.1f} |\n", edits.median / 1e6, edits.least / 1e6,
               edits.most / 1e6);
}

}  // namespace
}  // namespace rparticle::editor

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    rparticle::theme::apply();
    rparticle::editor::time_graph();
}
