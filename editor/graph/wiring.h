// What happens where a wire is dragged to.
#pragma once

#include "graph/scene.h"

class QWidget;

namespace rparticle::editor {

/// A wire with one end in the hand. It has either a start or an inlet.
struct LooseWire {
    std::optional<NodeRef> from;
    std::optional<Inlet> inlet;
    /// The wire that was pulled off its inlet to make this one.
    std::optional<Wire> pulled;
};

/// The wires that it could become at a node, or else why there are none.
struct Landing {
    std::vector<std::pair<NodeRef, Inlet>> wires;
    std::string refusal;
};

/// With a port, only that one counts.
Landing landing_of(const Json& root, const Catalog& catalog, const LooseWire& loose, const NodeRef& node,
                   const Inlet* port = nullptr);

/// Makes the wire, after a menu at that point of the screen if there is a choice.
void land(Session& session, QWidget& parent, QPoint point, const LooseWire& loose, const Landing& landing);

/// Lets the user search for a node, and adds it at `place`. It is wired to the loose wire if there is one, and else to
/// the systems that are selected.
std::optional<NodeRef> add_by_search(Session& session, const GraphScene& scene, QWidget& parent, QPoint point,
                                     QPointF place, const LooseWire& loose = {});

}  // namespace rparticle::editor
