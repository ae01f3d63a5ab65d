#include "viewport/viewport.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>

#include "build.h"
#include "controls/theme.h"
#include "viewport/busy_note.h"
#include "viewport/switches.h"

namespace rparticle {
namespace {

constexpr double degrees_a_pixel = 0.35;
constexpr double zoom_a_notch = 1.15;
constexpr double zoom_a_pixel = 1.005;
constexpr double framing_margin = 1.12;
constexpr int check_delay_ms = 700;
constexpr int most_error_lines = 4;
constexpr int most_error_characters = 600;

QLabel* plain_label(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QString shortened(const QString& error) {
    const QStringList lines = error.split('\n', Qt::SkipEmptyParts);
    QString text = lines.mid(0, most_error_lines).join('\n');
    if (text.size() > most_error_characters) text = text.left(most_error_characters) + "…";
    return lines.size() > most_error_lines ? text + QString("\nand %1 more").arg(lines.size() - most_error_lines)
                                           : text;
}

/// Whether much of what one camera is fitted to lies outside the other's picture.
bool outgrows(const Camera& fitted, const Camera& camera) {
    const double reach = glm::distance(exact(fitted.target), exact(camera.target)) + view_height(fitted) / 2;
    return reach > 1.2 * view_height(camera) / 2;
}

bool is_input(QEvent::Type type) {
    constexpr std::array types = {QEvent::MouseButtonPress,
                                  QEvent::MouseButtonDblClick,
                                  QEvent::MouseButtonRelease,
                                  QEvent::MouseMove,
                                  QEvent::Wheel,
                                  QEvent::KeyPress,
                                  QEvent::KeyRelease,
                                  QEvent::ShortcutOverride,
                                  QEvent::Leave,
                                  QEvent::FocusOut};
    return std::ranges::count(types, type) > 0;
}

}  // namespace

Viewport::Viewport(Preview& preview, QWidget* parent)
    : QWidget(parent),
      preview_(preview),
      switches_(new Switches(preview, this)),
      picture_(new QWidget(this)),
      banner_(plain_label("error")),
      fault_(plain_label("fault")),
      busy_note_(new BusyNote(preview, *picture_)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(switches_);
    column->addWidget(picture_, 1);

    picture_->setMinimumSize(160, 90);
    picture_->setAttribute(Qt::WA_OpaquePaintEvent);
    picture_->setFocusPolicy(Qt::StrongFocus);
    picture_->setContextMenuPolicy(Qt::PreventContextMenu);
    picture_->setMouseTracking(true);
    picture_->installEventFilter(this);
    setFocusProxy(picture_);

    // They are placed by hand, since a layout would let a long text make the window grow.
    banner_->setParent(picture_);
    banner_->setStyleSheet(QString("background: #3d2325; color: %1; border-left: 3px solid %2; padding: 6px;")
                               .arg(theme::text.name(), theme::error.name()));
    banner_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    banner_->hide();
    fault_->setParent(picture_);
    fault_->setStyleSheet(QString("background: none; color: %1; padding: 24px 24px 40px;").arg(theme::text.name()));
    fault_->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    fault_->setAttribute(Qt::WA_TransparentForMouseEvents);

    check_.setObjectName("check");
    check_.setSingleShot(true);
    add_views();
    follow_preview();
}

void Viewport::add_views() {
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        auto* action = new QAction(text, this);
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(action, &QAction::triggered, this, act);
        picture_->addAction(action);
        views_.push_back(action);
        return action;
    };
    add("Frame the effect", Qt::Key_F, [this] { frame_effect(); });
    add("Front", Qt::Key_1, [this] { look_from({0, 0, 1}); });
    add("Side", Qt::Key_3, [this] { look_from({1, 0, 0}); });
    add("Top", Qt::Key_7, [this] { look_from({0, 1, 0}); });
    orthographic_ =
        add("Orthographic", Qt::Key_5, [this] { set_camera(with_projection(camera_, !camera_.orthographic_height)); });
    orthographic_->setCheckable(true);
    add("Reset the view", Qt::Key_0, [this] {
        if (show_own_view()) return;
        set_camera(default_camera());
        frame_effect();
    });

    separator_ = new QAction(this);
    separator_->setSeparator(true);

    auto* menu = new QMenu("View", this);
    menu->setIcon(theme::icon("eye"));
    menu->addActions(views_);
    switches_->add_menu(menu)->setToolTip(
        "Views. Drag to orbit, Shift+drag or the middle button to pan, the wheel to zoom, F to frame");
}

void Viewport::follow_preview() {
    const auto show_state = [this] {
        fault_->setText(preview_.fault().isEmpty() ? QString() : "No preview: " + preview_.fault());
        if (!preview_.fault().isEmpty()) frame_ = {};
        picture_->update();
    };
    show_state();
    connect(&preview_, &Preview::state_changed, this, show_state);
    connect(switches_->statistics(), &QAction::toggled, picture_, qOverload<>(&QWidget::update));
    connect(&preview_, &Preview::drawn, this, [this](const PreviewFrame& frame) {
        frame_ = frame;
        picture_->update();
    });
    connect(&preview_, &Preview::time_changed, this, [this](double seconds) { was_rewound_ |= seconds == 0; });
    connect(&preview_, &Preview::built, this, &Viewport::take_report);
    connect(&preview_, &Preview::framed, this, &Viewport::take_framing);
}

void Viewport::take_report(const BuildReport& report) {
    if (!report.succeeded) return;
    // A cleared preview goes back to the start and draws no systems, unless the next effect comes first.
    if (was_rewound_ && (report.file != file_ || frame_.systems.empty())) framing_ = Framing::AwaitsEffect;
    was_rewound_ = false;
    file_ = report.file;
    const View old = std::exchange(view_, report.build == nullptr ? View() : report.build->view);
    if (framing_ != Framing::AwaitsEffect && view_.background != old.background)
        switches_->suggest_background(view_.background);
    if (framing_ != Framing::AwaitsEffect) return check_.start(check_delay_ms);
    if (!show_own_view()) frame_effect();
}

bool Viewport::show_own_view() {
    switches_->suggest_background(view_.background);
    if (view_.sight) set_camera({.eye = view_.sight->eye, .target = view_.sight->target});
    return view_.sight.has_value();
}

void Viewport::follow_edits() {
    connect(&check_, &QTimer::timeout, this, &Viewport::check_framing);
}

void Viewport::check_framing() {
    if (!is_left_as_framed_) return;
    if (framing_ != Framing::Done && framing_ != Framing::AskedToCheck) return frame_effect();
    framing_ = Framing::AskedToCheck;
    preview_.find_framing();
}

void Viewport::frame_next_effect() {
    check_.stop();
    framing_ = Framing::AwaitsEffect;
}

void Viewport::set_camera(const Camera& camera) {
    flat_for_now_ = false;
    move_camera(camera);
}

void Viewport::move_camera(const Camera& camera) {
    framing_ = Framing::Done;
    is_left_as_framed_ = false;
    was_rewound_ = false;
    camera_ = camera;
    orthographic_->setChecked(camera.orthographic_height.has_value());
    send_view();
    if (frame_.image.isNull()) picture_->update();
}

void Viewport::look_from(glm::dvec3 direction) {
    flat_for_now_ = flat_for_now_ || !camera_.orthographic_height;
    move_camera(with_projection(seen_from(camera_, direction), true));
}

void Viewport::frame_effect() {
    // A request that is on its way is made again, since clearing the preview or a fault loses it.
    if (framing_ == Framing::Done || framing_ == Framing::AskedFromHere || framing_ == Framing::AskedToCheck) {
        framing_ = Framing::AskedFromHere;
        preview_.find_framing();
    } else {
        framing_ = Framing::AwaitsSize;
        send_view();
    }
}

void Viewport::take_framing(const Camera& found) {
    const bool is_empty = found.eye == frame_points({}, {}, std::nullopt, found.vertical_fov_degrees, 1).eye;
    if (framing_ == Framing::AskedToCheck)
        framing_ = is_left_as_framed_ && !is_empty && outgrows(found, camera_) ? Framing::AskedFromHere : Framing::Done;
    if (framing_ != Framing::AskedAnew && framing_ != Framing::AskedFromHere) return;
    Camera camera = is_empty ? default_camera() : zoomed(found, framing_margin);
    flat_for_now_ = flat_for_now_ && framing_ == Framing::AskedFromHere;
    if (framing_ == Framing::AskedFromHere)
        camera = with_projection(seen_from(camera, exact(camera_.eye) - exact(camera_.target)),
                                 camera_.orthographic_height.has_value());
    move_camera(camera);
    is_left_as_framed_ = true;
}

void Viewport::send_view() {
    pixels_ = picture_->isVisible() ? picture_->size() * picture_->devicePixelRatio() : QSize(0, 0);
    preview_.set_view(camera_, pixels_);
    if (framing_ != Framing::AwaitsSize || pixels_.isEmpty()) return;
    framing_ = Framing::AskedAnew;
    preview_.find_framing();
}

void Viewport::set_error(const QString& error) {
    error_ = error;
    banner_->setText(shortened(error));
    banner_->setVisible(!error.isEmpty());
    banner_->resize(picture_->width(), std::min(banner_->heightForWidth(picture_->width()), picture_->height() / 2));
    picture_->update();
}

void Viewport::set_games(std::vector<GameStatus> games) {
    games_ = std::move(games);
    picture_->update();
}

void Viewport::make_bare() {
    is_bare_ = true;
    switches_->hide();
}

void Viewport::set_tool(ViewportTool* tool) {
    tool_ = tool;
    picture_->update();
}

void Viewport::add_tool_action(QAction* action) {
    action->setShortcutContext(Qt::WidgetShortcut);
    picture_->addAction(action);
    switches_->add_tool_action(action);
}

QList<QAction*> Viewport::view_actions() const {
    return views_ + QList{separator_} + switches_->switches();
}

ViewportScene Viewport::scene() const {
    return {Lens(frame_.image.isNull() ? camera_ : frame_.camera, {picture_->width(), picture_->height()}),
            exact(frame_.effect_position), frame_.seconds};
}

bool Viewport::eventFilter(QObject* watched, QEvent* event) {
    if (watched != picture_) return false;
    const QEvent::Type type = event->type();
    if (type == QEvent::Paint) paint();
    if (type == QEvent::Resize) {
        fault_->resize(picture_->size());
        set_error(error_);
    }
    if (type == QEvent::Resize || type == QEvent::Show || type == QEvent::Hide) send_view();
    if (!is_input(type)) return false;
    const bool is_for_tool = tool_ != nullptr && !drag_ && tool_->take(*event, scene());
    if (is_for_tool) is_left_as_framed_ = false;
    const bool is_taken = is_for_tool || take(*event);
    if (is_taken) event->accept();
    return is_taken;
}

bool Viewport::take(QEvent& event) {
    switch (event.type()) {
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick: press(static_cast<QMouseEvent&>(event)); return true;
        case QEvent::MouseMove: {
            const auto& move = static_cast<QMouseEvent&>(event);
            // A dialog can swallow the release.
            if (drag_ && !move.buttons().testFlag(drag_->button)) drag_.reset();
            if (drag_) drag(*drag_, move.position());
            return true;
        }
        case QEvent::MouseButtonRelease: {
            const auto& release = static_cast<QMouseEvent&>(event);
            if (!drag_ || drag_->button != release.button()) return true;
            const bool is_click = !drag_->has_begun && release.button() == Qt::LeftButton;
            drag_.reset();
            if (is_click && !release.modifiers().testFlag(Qt::AltModifier)) click(release);
            return true;
        }
        case QEvent::Wheel: {
            const double notches = static_cast<QWheelEvent&>(event).angleDelta().y() / 120.0;
            move_camera(zoomed(camera_, std::pow(zoom_a_notch, -notches)));
            return true;
        }
        case QEvent::ShortcutOverride:
        case QEvent::KeyPress: return take_key(static_cast<QKeyEvent&>(event));
        default: return false;
    }
}

/// It claims its keys, so that they cannot clash with the same ones in the window's menus.
bool Viewport::take_key(QKeyEvent& event) {
    const QKeySequence key(QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(event.key())));
    for (QAction* action : picture_->actions()) {
        if (action->shortcut().isEmpty() || action->shortcut() != key) continue;
        if (event.type() == QEvent::KeyPress) action->trigger();
        return true;
    }
    return false;
}

void Viewport::press(const QMouseEvent& event) {
    if (drag_) return;
    const bool alt = event.modifiers().testFlag(Qt::AltModifier);
    Motion motion = Motion::Orbit;
    if (event.button() == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier)) motion = Motion::Pan;
    if (event.button() == Qt::RightButton && alt) motion = Motion::Zoom;
    drag_ = {motion, event.button(), event.position()};
}

void Viewport::drag(Drag& drag, QPointF to) {
    const glm::dvec2 move = from_qt(to - drag.last);
    if (!drag.has_begun && glm::length(move) < QApplication::startDragDistance() / 2.0) return;
    drag.has_begun = true;
    drag.last = to;
    switch (drag.motion) {
        case Motion::Orbit:
            set_camera(orbited(flat_for_now_ ? with_projection(camera_, false) : camera_, move * degrees_a_pixel));
            break;
        case Motion::Pan: move_camera(panned(camera_, move / static_cast<double>(picture_->height()))); break;
        case Motion::Zoom: move_camera(zoomed(camera_, std::pow(zoom_a_pixel, -move.x - move.y))); break;
    }
}

void Viewport::click(const QMouseEvent& event) {
    if (is_bare_) return;
    const ViewportScene shown = scene();
    if (const auto direction = compass_direction(overlay_area(), shown.lens, event.position())) {
        // The end that faces the eye hides the other, so it stands for that.
        look_from(glm::dot(*direction, shown.lens.forward()) < -0.9999 ? -*direction : *direction);
    } else if (statistics_area_.contains(event.position().toPoint())) {
        statistics_unfolded_ = !statistics_unfolded_;
        picture_->update();
    } else if (tool_ != nullptr) {
        tool_->click(event, shown);
    }
}

QRect Viewport::overlay_area() const {
    return picture_->rect().adjusted(0, error_.isEmpty() ? 0 : banner_->height(), 0, 0);
}

void Viewport::paint() {
    // Nothing else tells of a move to a screen of another density.
    if (picture_->isVisible() && pixels_ != picture_->size() * picture_->devicePixelRatio()) send_view();

    QPainter painter(picture_);
    if (frame_.image.size() != pixels_) painter.fillRect(picture_->rect(), theme::canvas);
    if (!frame_.image.isNull()) {
        // A frame of another size has the same vertical field of view.
        const double height = picture_->height();
        const double width =
            frame_.image.size() == pixels_ ? picture_->width() : height * frame_.image.width() / frame_.image.height();
        painter.drawImage(QRectF((picture_->width() - width) / 2, 0, width, height), frame_.image);
    }
    if (is_bare_) return;

    painter.setRenderHint(QPainter::Antialiasing);
    const ViewportScene shown = scene();
    if (preview_.settings().shows_bounds) paint_bounds(painter, shown.lens, frame_.systems);
    if (tool_ != nullptr) {
        painter.save();
        tool_->paint(painter, shown);
        painter.restore();
    }
    const QRect area = overlay_area();
    paint_compass(painter, area, shown.lens);
    statistics_area_ =
        switches_->statistics()->isChecked() ? paint_statistics(painter, area, frame_, statistics_unfolded_) : QRect();
    QRect rest = area.adjusted(0, statistics_area_.isEmpty() ? 0 : statistics_area_.bottom() - area.top(), 0, 0);
    for (const GameStatus& game : games_) rest.setTop(paint_game_statistics(painter, rest, game).bottom());
    if (preview_.settings().shows_overdraw && !frame_.image.isNull()) paint_overdraw_legend(painter, area);
    QString note = tool_ == nullptr ? QString() : tool_->note();
    if (note.isEmpty()) note = busy_note_->text();
    if (!note.isEmpty()) paint_note(painter, area, note);
}

}  // namespace rparticle
