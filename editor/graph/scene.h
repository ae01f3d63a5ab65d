// The shapes that stand for a document in the graph, in the graph's own units.
#pragma once

#include <QPainterPath>

#include "model/layout.h"
#include "session/look.h"

namespace rparticle::editor {

struct NodeShape {
    static constexpr double title_height = 24;
    static constexpr double row_height = 18;
    static constexpr double picture_height = 36;

    struct Port {
        Inlet inlet;
        QColor color;
        bool is_wired = false;
    };

    NodeRef ref;
    QString type;
    /// A line about its main values, below the ports.
    QString summary;
    std::vector<Port> ports;
    QPointF place;
    bool is_muted = false;
    bool is_solo = false;
    bool is_gradient = false;
    std::optional<Severity> fault;

    [[nodiscard]] double height() const;
    [[nodiscard]] QRectF box() const { return {place, QSizeF(node_width, height())}; }
    [[nodiscard]] QPointF outlet() const { return place + QPointF(node_width, title_height / 2); }
    [[nodiscard]] QPointF inlet(size_t port) const;
};

struct WireShape {
    Wire wire;
    /// Indices of nodes, and of the second's port. A wire to something that is missing has no start.
    std::optional<size_t> from;
    size_t to = 0;
    size_t port = 0;
};

/// What lies at a point.
struct Hit {
    enum class Kind : uint8_t { Nothing, Node, Outlet, Inlet, Wire, Note, NoteCorner };

    Kind kind = Kind::Nothing;
    /// Of the node, the wire or the note.
    size_t index = 0;
    size_t port = 0;

    [[nodiscard]] bool is_on_node() const { return kind == Kind::Node || kind == Kind::Outlet || kind == Kind::Inlet; }
    bool operator==(const Hit&) const = default;
};

QPainterPath wire_curve(QPointF from, QPointF to);
QRectF box_of(const Note& note);

class GraphScene {
public:
    void follow(const Session& session);
    /// As when another document is opened.
    void forget_places() { found_places_.clear(); }

    [[nodiscard]] const NodeShape* find(const NodeRef& ref) const;
    /// Ports and wires are hit within `reach`.
    [[nodiscard]] Hit hit(QPointF point, double reach) const;
    [[nodiscard]] QPainterPath curve_of(const WireShape& wire) const;
    /// Round those nodes, or if there are none, round everything.
    [[nodiscard]] QRectF bounds(const std::set<NodeRef>& some = {}) const;
    [[nodiscard]] Places places() const;
    /// What arranging them afresh gives.
    [[nodiscard]] Places tidy_places(const Session& session) const;

    std::vector<NodeShape> nodes;
    std::vector<WireShape> wires;
    std::vector<Note> notes;

private:
    [[nodiscard]] Places arranged(const Session& session, const Places& given) const;
    void place_nodes(const Session& session);

    std::map<NodeRef, size_t> indices_;
    /// For the nodes that the document gives none, so that they stay put.
    Places found_places_;
};

}  // namespace rparticle::editor
