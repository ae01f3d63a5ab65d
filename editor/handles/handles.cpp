#include "handles/handles.h"

#include <QActionGroup>
#include <QMouseEvent>
#include <QPainterPath>
#include <QSettings>
#include <algorithm>

#include "controls/theme.h"
#include "handles/transforms.h"
#include "session/look.h"
#include "viewport/overlays.h"

namespace rparticle::editor {
namespace {

/// In pixels.
constexpr double pick_distance = 7;
constexpr double click_slack = 3;

constexpr QColor hot_color{0xff, 0xe9, 0x8a};

constexpr std::array mode_names = {"Move", "Rotate", "Scale"};

QPainterPath path_of(std::span<const Segment> segments) {
    QPainterPath path;
    for (const auto& [from, to] : segments) {
        if (path.isEmpty() || glm::distance(from_qt(path.currentPosition()), from) > 0.01) path.moveTo(to_qt(from));
        path.lineTo(to_qt(to));
    }
    return path;
}

void paint_figure(QPainter& painter, const FigureOnScreen& figure, QColor color, int alpha, bool is_bold) {
    color.setAlpha(alpha);
    // Qt draws lines of one device pixel far faster than wider ones.
    QPen pen(color, is_bold ? 1.5 : 0);
    painter.strokePath(path_of(figure.lines), pen);
    pen.setDashPattern({4, 4});
    pen.setWidthF(is_bold ? 1 : 0);
    painter.strokePath(path_of(figure.guides), pen);
    for (const glm::dvec2& dot : figure.dots) painter.fillRect(QRectF(dot.x - 2, dot.y - 2, 4, 4), color);
}

void paint_grip(QPainter& painter, const GripOnScreen& seen, bool is_hot) {
    const QColor color = is_hot ? hot_color : theme::axes.at(seen.grip.axis);
    QPainterPath path = path_of(seen.lines);
    QPainterPath head;
    const glm::dvec2 tip = seen.lines.back()[1];
    const glm::dvec2 along = (tip - seen.lines.back()[0]) / std::max(glm::distance(tip, seen.lines.back()[0]), 1e-9);
    const glm::dvec2 across(-along.y, along.x);
    QColor veil = color;
    veil.setAlpha(is_hot ? 150 : 70);
    switch (seen.grip.kind) {
        case Grip::Kind::Slide:
            head.addPolygon(QList{to_qt(tip + along * 6.0), to_qt(tip - along * 8.0 + across * 5.0),
                                  to_qt(tip - along * 8.0 - across * 5.0)});
            break;
        case Grip::Kind::Stretch: head.addRect(tip.x - 4.5, tip.y - 4.5, 9, 9); break;
        case Grip::Kind::Ring: break;
        default: painter.fillPath(path, veil);
    }
    const double width = seen.grip.kind == Grip::Kind::Plane || seen.grip.axis == Grip::view_axis ? 1.2 : 2;
    // A dark rim keeps it clear over bright particles.
    head.closeSubpath();
    painter.strokePath(path, QPen(QColor(0, 0, 0, 90), width + 2));
    painter.strokePath(head, QPen(QColor(0, 0, 0, 90), 2));
    painter.strokePath(path, QPen(color, width));
    painter.fillPath(head, color);
}

}  // namespace

Handles::Handles(Session& session, Viewport& viewport) : session_(session), viewport_(&viewport) {
    readers_.setMaxThreadCount(1);
    add_actions();
    viewport.set_tool(this);
    connect(&session, &Session::changed, this, &Handles::invalidate);
    connect(&session, &Session::selection_changed, &viewport.picture(), qOverload<>(&QWidget::update));
    connect(&session, &Session::opened, this, [this] {
        drag_.reset();
        hovered_.reset();
        files_.clear();
    });
}

Handles::~Handles() {
    readers_.clear();
    if (viewport_) viewport_->set_tool(nullptr);
}

void Handles::add_actions() {
    const auto add = [&](const QString& name, const QString& help) {
        auto* action = new QAction(theme::icon(name.toLower()), name, this);
        action->setObjectName(name.toLower());
        action->setToolTip(help);
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        connect(action, &QAction::triggered, &viewport_->picture(), qOverload<>(&QWidget::update));
        actions_.push_back(action);
        viewport_->add_tool_action(action);
        return action;
    };
    auto* modes = new QActionGroup(this);
    for (const auto& [mode, key] :
         {std::pair(HandleMode::Move, "W"), {HandleMode::Rotate, "E"}, {HandleMode::Scale, "R"}}) {
        const QString name = mode_names.at(static_cast<size_t>(mode));
        QAction* action = modes->addAction(add(name, name + " (" + key + "). Ctrl snaps, and Escape cancels"));
        action->setShortcut(QKeySequence(key));
        action->setChecked(mode == mode_);
        connect(action, &QAction::triggered, this, [this, chosen = mode] {
            mode_ = chosen;
            hot_grip_.reset();
        });
    }
    QAction* shapes = add("Shapes", "Shapes: emitters, fields, colliders and anchors, also when they are not selected");
    shows_shapes_ = QSettings().value("viewport/shapes", true).toBool();
    shapes->setChecked(shows_shapes_);
    connect(shapes, &QAction::triggered, this, [this](bool on) {
        shows_shapes_ = on;
        QSettings().setValue("viewport/shapes", on);
    });
}

void Handles::invalidate() {
    is_stale_ = true;
    if (viewport_) viewport_->picture().update();
}

const std::vector<Figure>& Handles::figures() {
    if (std::exchange(is_stale_, false))
        figures_ = figures_of(session_.json(), session_.catalog(), std::bind_front(&Handles::outline_of, this));
    return figures_;
}

Outline Handles::outline_of(const std::string& name, PropertyType type) {
    std::string relative = name;
    std::ranges::replace(relative, '\\', '/');
    const std::filesystem::path file = session_.file().parent_path() / relative;
    std::error_code error;
    const auto written = std::filesystem::last_write_time(file, error);
    if (!std::filesystem::is_regular_file(file, error)) return {};
    FileOutline& known = files_[file];
    if (std::exchange(known.written, written) == written) return known.outline;
    readers_.start([this, file, type] {
        Outline outline = type == PropertyType::VectorGrid ? outlines::of_grid(file) : outlines::of_model(file);
        QMetaObject::invokeMethod(this, [this, file, outline = std::move(outline)] {
            files_[file].outline = outline;
            invalidate();
        });
    });
    return known.outline;
}

bool Handles::is_selected(const Figure& figure) const {
    return session_.selection().contains(figure.node);
}

bool Handles::is_shown(const Figure& figure) const {
    return is_selected(figure) || (shows_shapes_ && !figure.is_latent);
}

const Figure* Handles::leader() {
    const Figure* found = nullptr;
    for (const Figure& figure : figures()) {
        if (is_selected(figure) && (found == nullptr || figure.node == last_picked_)) found = &figure;
    }
    return found;
}

std::vector<GripOnScreen> Handles::grips(const ViewportScene& scene) {
    const Figure* figure = leader();
    return figure == nullptr ? std::vector<GripOnScreen>()
                             : grips_of(mode_, *figure, scene.lens, scene.effect_position);
}

std::map<size_t, glm::dvec2> Handles::loose_dots(const ViewportScene& scene) {
    const Figure* figure = leader();
    std::map<size_t, glm::dvec2> dots;
    if (mode_ != HandleMode::Move || figure == nullptr || figure->dots_property.empty()) return dots;
    for (size_t index = 0; index < figure->dots.size(); ++index) {
        if (const auto pixel = scene.lens.project(figure->origin(scene.effect_position) + figure->dots[index]))
            dots[index] = *pixel;
    }
    return dots;
}

std::optional<size_t> Handles::dot_at(glm::dvec2 pixel, const ViewportScene& scene) {
    std::optional<size_t> found;
    double nearest = pick_distance;
    for (const auto& [index, dot] : loose_dots(scene)) {
        if (glm::distance(dot, pixel) >= nearest) continue;
        nearest = glm::distance(dot, pixel);
        found = index;
    }
    return found;
}

std::vector<NodeRef> Handles::nodes_at(glm::dvec2 pixel, const ViewportScene& scene) {
    std::vector<NodeRef> near;
    std::vector<NodeRef> further;
    for (const Figure& figure : figures()) {
        if (!is_shown(figure)) continue;
        // Those that are about as near keep their order, so an emitter comes before the fields that share its place.
        const double distance =
            on_screen(figure, scene.lens, scene.effect_position, is_selected(figure)).distance_to(pixel);
        if (distance <= pick_distance) (distance <= pick_distance / 2 ? near : further).push_back(figure.node);
    }
    near.insert(near.end(), further.begin(), further.end());
    return near;
}

void Handles::paint(QPainter& painter, const ViewportScene& scene) {
    // On a dense screen a line of one pixel is thinner.
    const int faint = painter.device()->devicePixelRatio() > 1.4 ? 150 : 105;
    for (const bool selected : {false, true}) {
        for (const Figure& figure : figures()) {
            if (!is_shown(figure) || is_selected(figure) != selected) continue;
            const bool is_bold = selected || figure.node == hovered_;
            paint_figure(painter, on_screen(figure, scene.lens, scene.effect_position, is_selected(figure)),
                         color_of(figure.node.section), selected ? 255 : (is_bold ? 190 : faint), is_bold);
        }
    }
    for (const GripOnScreen& seen : grips(scene)) {
        const bool is_hot = seen.grip == hot_grip_;
        if (is_hot || !drag_ || !drag_->has_begun) paint_grip(painter, seen, is_hot);
    }
    painter.setPen(theme::canvas);
    for (const auto& [index, dot] : loose_dots(scene)) {
        painter.setBrush(index == hot_dot_ ? hot_color : color_of(leader()->node.section));
        painter.drawRect(QRectF(dot.x - 4.5, dot.y - 4.5, 9, 9));
    }
}

QString Handles::note() const {
    if (drag_) return QString::fromStdString(drag_->readout);
    return hovered_ ? QString::fromStdString(hovered_->id + " (" + noun_of(hovered_->section) + ")").simplified() : "";
}

bool Handles::take(QEvent& event, const ViewportScene& scene) {
    if (drag_) return take_while_dragging(*drag_, event, scene);
    switch (event.type()) {
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick: return grab(static_cast<QMouseEvent&>(event), scene);
        case QEvent::MouseMove: hover(from_qt(static_cast<QMouseEvent&>(event).position()), scene); return false;
        case QEvent::Wheel:
        case QEvent::Leave: hover(std::nullopt, scene); return false;
        default: return false;
    }
}

void Handles::hover(std::optional<glm::dvec2> pixel, const ViewportScene& scene) {
    const std::optional<size_t> dot = pixel ? dot_at(*pixel, scene) : std::nullopt;
    const std::optional<Grip> grip = pixel && !dot ? grip_at(grips(scene), *pixel) : std::nullopt;
    const std::vector<NodeRef> nodes = pixel && !grip ? nodes_at(*pixel, scene) : std::vector<NodeRef>();
    const std::optional<NodeRef> node = nodes.empty() ? std::nullopt : std::optional(nodes[0]);
    if (dot != hot_dot_ || grip != hot_grip_ || node != hovered_) viewport_->picture().update();
    hot_dot_ = dot;
    hot_grip_ = grip;
    hovered_ = node;
}

void Handles::click(const QMouseEvent& release, const ViewportScene& scene) {
    const glm::dvec2 pixel = from_qt(release.position());
    const bool is_repeated = last_click_ && glm::distance(*last_click_, pixel) <= click_slack;
    const bool adds = release.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    last_click_ = pixel;

    const std::vector<NodeRef> nodes = nodes_at(pixel, scene);
    std::set<NodeRef> selection = adds ? session_.selection() : std::set<NodeRef>();
    if (!nodes.empty()) {
        auto next = nodes.begin();
        const auto last = std::ranges::find(nodes, last_picked_);
        if (is_repeated && !adds && last != nodes.end() && last + 1 != nodes.end() &&
            session_.selection().contains(*last))
            next = last + 1;
        if (selection.erase(*next) == 0) selection.insert(*next);
        last_picked_ = *next;
    }
    session_.select(std::move(selection));
    hover(pixel, scene);
}

bool Handles::grab(const QMouseEvent& press, const ViewportScene& scene) {
    if (press.button() != Qt::LeftButton || press.modifiers().testFlag(Qt::AltModifier)) {
        hover(std::nullopt, scene);
        return false;
    }
    const glm::dvec2 pixel = from_qt(press.position());
    hover(pixel, scene);
    if (!hot_grip_ && !hot_dot_) return false;
    const Figure& held = *leader();
    Pose pose = gizmo_pose(mode_, held, scene.effect_position);
    if (hot_dot_) pose.origin += held.dots[*hot_dot_];
    Drag drag{
        {hot_grip_.value_or(Grip{Grip::Kind::Free}), pose, scene.lens, pixel}, pixel, session_.json(), {}, hot_dot_};
    for (const Figure& figure : figures()) {
        if (is_selected(figure))
            drag.figures.insert(&figure == leader() ? drag.figures.begin() : drag.figures.end(), figure);
    }
    drag_ = std::move(drag);
    return true;
}

/// It takes everything, so that no shortcut changes the document under the drag.
bool Handles::take_while_dragging(Drag& drag, QEvent& event, const ViewportScene& scene) {
    switch (event.type()) {
        case QEvent::MouseMove: {
            const auto& move = static_cast<QMouseEvent&>(event);
            const glm::dvec2 pixel = from_qt(move.position());
            if (!drag.has_begun && glm::distance(pixel, drag.pressed_at) <= click_slack) break;
            if (!std::exchange(drag.has_begun, true)) session_.begin_gesture();
            drag.grip.move_to(pixel);
            write(drag, move.modifiers().testFlag(Qt::ControlModifier));
            break;
        }
        case QEvent::MouseButtonRelease: {
            const auto& release = static_cast<QMouseEvent&>(event);
            if (release.button() != Qt::LeftButton) break;
            const bool is_click = !drag.has_begun;
            let_go(true);
            // A click on a handle can reach what shares the selection's place, but does not clear it.
            if (is_click && !nodes_at(from_qt(release.position()), scene).empty()) click(release, scene);
            break;
        }
        case QEvent::KeyPress:
        case QEvent::KeyRelease: {
            const int key = static_cast<QKeyEvent&>(event).key();
            if (key == Qt::Key_Control && drag.has_begun) write(drag, event.type() == QEvent::KeyPress);
            if (key == Qt::Key_Escape) let_go(false);
            break;
        }
        case QEvent::MouseButtonPress: let_go(false); break;
        case QEvent::FocusOut: let_go(true); return false;
        default: break;
    }
    return true;
}

void Handles::write(Drag& drag, bool snaps) {
    const std::string nodes =
        drag.figures.size() == 1 ? drag.figures[0].node.id : std::to_string(drag.figures.size()) + " nodes";
    const std::string what = drag.dot ? "point" : nodes;
    const Transform transform = drag.grip.transform(snaps);
    TransformReport report;
    session_.edit(mode_names.at(static_cast<size_t>(mode_)) + (" " + what), [&](Json& root) {
        report = drag.dot ? move_dot(root, drag.start, session_.catalog(), drag.figures[0], *drag.dot, transform)
                          : apply_transform(root, drag.start, session_.catalog(), drag.figures, transform);
    });
    drag.readout = report.readout;
    if (!report.refusal.empty() && std::exchange(drag.refusal, report.refusal) != report.refusal)
        Q_EMIT session_.said(QString::fromStdString(report.refusal));
    viewport_->picture().update();
}

void Handles::let_go(bool keeps) {
    const bool had_begun = drag_ && drag_->has_begun;
    drag_.reset();
    if (had_begun && keeps) session_.end_gesture();
    if (had_begun && !keeps) session_.cancel_gesture();
    viewport_->picture().update();
}

}  // namespace rparticle::editor
