#include "controls/number_field.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScreen>
#include <algorithm>
#include <cmath>

#include "controls/number_text.h"
#include "controls/theme.h"

namespace rparticle {
namespace {

constexpr double widest_slider_range = 1000;
constexpr int pixels_before_drag = 3;
constexpr int padding = 4;

QString with_unit(const QString& number, const QString& unit) {
    if (unit.isEmpty()) return number;
    if (unit.startsWith("1/")) return number + " " + unit.mid(1);
    return unit.size() == 1 && !unit[0].isLetter() ? number + unit : number + " " + unit;
}

/// Ways to write a number, from the fullest to the shortest.
QStringList forms_of(double value) {
    const double size = std::abs(value);
    QStringList forms;
    if (size < 1e9) {
        const int most = size > 0 && size < 0.01 ? 6 : 3;
        for (int decimals = most; decimals >= 0; --decimals) {
            const QString form = write_number(value, decimals);
            if (form != "0" || size == 0) forms.push_back(form);
        }
    }
    if (size >= 1e3 && size < 1e9) {
        const bool is_millions = size >= 1e6;
        for (const int decimals : {1, 0}) {
            forms.push_back(write_number(value / (is_millions ? 1e6 : 1e3), decimals) + (is_millions ? "M" : "k"));
        }
    } else if (size >= 1e9 || (size > 0 && size < 0.01) || forms.empty()) {
        for (const int decimals : {2, 0}) {
            forms.push_back(QString::number(value, 'e', decimals).replace("e-0", "e-").replace("e+0", "e").remove('+'));
        }
    }
    return forms;
}

bool starts_number(const QKeyEvent& key) {
    if (key.text().size() != 1 || key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return false;
    return key.text()[0].isDigit() || QStringLiteral("-.,(").contains(key.text());
}

int direction_of(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Up || key.key() == Qt::Key_Right) return 1;
    return key.key() == Qt::Key_Down || key.key() == Qt::Key_Left ? -1 : 0;
}

bool is_enter(const QKeyEvent& key) {
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

bool is_tab(const QKeyEvent& key) {
    return key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab;
}

void set_text_color(QWidget& widget, QColor color) {
    QPalette palette = widget.palette();
    palette.setColor(QPalette::Text, color);
    widget.setPalette(palette);
}

}  // namespace

NumberField::NumberField(Options options, QWidget* parent) : QWidget(parent), options_(std::move(options)) {
    value_ = allowed(0);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::SizeHorCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

double NumberField::value() const {
    return value_;
}

void NumberField::set_value(double value) {
    if (value == value_) return;
    value_ = value;
    update();
}

void NumberField::set_label(const QString& label) {
    label_ = label;
    setAccessibleName(label);
    update();
}

QString NumberField::shown_text() const {
    const QStringList forms = forms_of(value_);
    const auto fits = [&](const QString& text) {
        return fontMetrics().horizontalAdvance(text) <= width() - 2 * padding;
    };
    if (const QString full = with_unit(forms.front(), options_.unit); fits(full)) return full;
    const auto found = std::ranges::find_if(forms, fits);
    return found == forms.end() ? forms.back() : *found;
}

bool NumberField::is_slider() const {
    return options_.highest > options_.lowest && options_.highest - options_.lowest <= widest_slider_range;
}

QSize NumberField::sizeHint() const {
    return {64, std::max(theme::control_height, fontMetrics().height() + 4)};
}

QSize NumberField::minimumSizeHint() const {
    return {36, sizeHint().height()};
}

double NumberField::allowed(double value) const {
    return std::max(options_.lowest, std::min(options_.highest, options_.is_whole ? std::round(value) + 0.0 : value));
}

double NumberField::change_per_pixel(double from) const {
    if (is_slider()) return (options_.highest - options_.lowest) / std::max(width(), 100);
    if (options_.is_whole) return std::max(std::abs(from), 10.0) / 100;
    return (from == 0 ? 1 : std::max(std::abs(from), 0.1)) / 100;
}

void NumberField::change_to(double value) {
    if (value == value_ || !std::isfinite(value)) return;
    set_value(value);
    Q_EMIT changed(value);
}

void NumberField::edit_to(double value) {
    value = allowed(value);
    if (value == value_) return;
    Q_EMIT began();
    change_to(value);
    Q_EMIT ended();
}

void NumberField::paintEvent(QPaintEvent*) {
    if (is_typing_) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    const QRectF area = rect();
    const bool is_lit = isEnabled() && (underMouse() || drag_);
    const QColor ground = theme::mix(theme::raised, theme::border, is_lit ? 0.9F : 0.25F);
    const auto fill = [&](double width, QColor color) {
        painter.setClipRect(QRectF(0, 0, width, area.height()));
        painter.setBrush(color);
        painter.drawRoundedRect(area, theme::corner, theme::corner);
    };
    painter.setPen(Qt::NoPen);
    fill(area.width(), ground);
    if (is_slider()) {
        const double share = std::clamp((value_ - options_.lowest) / (options_.highest - options_.lowest), 0.0, 1.0);
        fill(share * area.width(), theme::mix(ground, theme::accent, 0.32F));
    }
    if (options_.axis >= 0 && options_.axis < std::ssize(theme::axes)) fill(2, theme::axes[options_.axis]);
    painter.setClipping(false);
    if (hasFocus()) {
        painter.setPen(theme::mix(ground, theme::accent, 0.6F));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), theme::corner, theme::corner);
    }

    const QString text = shown_text();
    const QRectF inner = area.adjusted(padding + 2, 0, -padding - 2, 0);
    widest_labelled_ = std::max(widest_labelled_, fontMetrics().horizontalAdvance(label_ + " " + text));
    const bool is_labelled = !label_.isEmpty() && widest_labelled_ <= inner.width();
    painter.setPen(theme::text);
    painter.drawText(is_labelled ? inner : area, Qt::AlignVCenter | (is_labelled ? Qt::AlignRight : Qt::AlignHCenter),
                     text);
    if (!is_labelled) return;
    painter.setPen(is_slider() ? theme::mix(theme::faint_text, theme::text, 0.5F) : theme::faint_text);
    painter.drawText(inner, Qt::AlignVCenter, label_);
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        drag_ = Drag{value_, value_, event->globalPosition().x()};
    } else if (drag_) {
        cancel_drag();
    } else {
        event->ignore();
    }
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) return;
    const QPointF pointer = event->globalPosition();
    const double moved = pointer.x() - drag_->last_x;
    if (!drag_->has_begun && std::abs(moved) < pixels_before_drag) return;
    drag_->last_x = pointer.x();

    // Panels stand at the screen's edge, so the pointer goes round. That jump is no movement.
    const QRect desktop = screen()->virtualGeometry();
    if (pointer.x() >= desktop.right()) QCursor::setPos(desktop.left() + 2, qRound(pointer.y()));
    if (pointer.x() <= desktop.left()) QCursor::setPos(desktop.right() - 2, qRound(pointer.y()));
    if (std::abs(moved) > 0.75 * desktop.width()) return;

    const double speed = change_per_pixel(drag_->first_value) * (event->modifiers() & Qt::ShiftModifier ? 0.1 : 1);
    double step = power_of_ten_below(speed);
    if (event->modifiers() & Qt::ControlModifier) step = power_of_ten_below(speed * 25);
    drag_->exact_value = std::max(options_.lowest, std::min(options_.highest, drag_->exact_value + moved * speed));
    const double value = allowed(round_to(drag_->exact_value, step));
    if (!std::exchange(drag_->has_begun, true)) Q_EMIT began();
    if (drag_) change_to(value);
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !drag_) return;
    const bool was_click = !drag_->has_begun;
    end_drag();
    if (was_click) start_typing();
}

void NumberField::end_drag() {
    const bool has_begun = drag_ && drag_->has_begun;
    drag_.reset();
    update();
    if (has_begun) Q_EMIT ended();
}

void NumberField::cancel_drag() {
    if (drag_ && drag_->has_begun) change_to(drag_->first_value);
    end_drag();
}

bool NumberField::wants(const QKeyEvent& key) const {
    // A lone full stop or comma is left to the window's shortcuts, as a field keeps the focus after an edit.
    const bool is_separator = key.key() == Qt::Key_Period || key.key() == Qt::Key_Comma;
    return drag_ || is_enter(key) || direction_of(key) != 0 || (starts_number(key) && !is_separator);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (is_typing_) {
        event->ignore();
    } else if (drag_) {
        if (event->key() == Qt::Key_Escape) cancel_drag();
    } else if (const int direction = direction_of(*event)) {
        double step = is_slider() ? power_of_ten_below((options_.highest - options_.lowest) / 20)
                                  : power_of_ten_below(std::max(std::abs(value_) / 10, 0.1));
        if (event->modifiers() & Qt::ShiftModifier) step /= 10;
        if (options_.is_whole) step = std::max(step, 1.0);
        edit_to(round_to(value_ + direction * step, step / 1000));
    } else if (is_enter(*event)) {
        start_typing();
    } else if (starts_number(*event)) {
        start_typing();
        line_->insert(event->text());
    } else {
        QWidget::keyPressEvent(event);
    }
}

void NumberField::keyReleaseEvent(QKeyEvent* event) {
    // Tab has brought the focus here. A focus event would not tell, as Qt gives the same reason when it moves the
    // focus off a widget that is being hidden.
    const bool is_plain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (is_tab(*event) && is_plain && !is_typing_ && !drag_) start_typing();
    QWidget::keyReleaseEvent(event);
}

bool NumberField::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::ShortcutOverride:
            if (is_typing_ || !wants(*static_cast<QKeyEvent*>(event))) break;
            event->accept();
            return true;
        case QEvent::Resize:
            widest_labelled_ = 0;
            if (line_) line_->setGeometry(rect());
            break;
        // No release will come, and in a popup that closes, no loss of focus.
        case QEvent::Hide: stop_typing(true); [[fallthrough]];
        case QEvent::EnabledChange:
        case QEvent::DeferredDelete: end_drag(); break;
        default: break;
    }
    return QWidget::event(event);
}

void NumberField::start_typing() {
    if (!line_) {
        line_ = new QLineEdit(this);
        line_->setFocusPolicy(Qt::ClickFocus);
        line_->installEventFilter(this);
        connect(line_, &QLineEdit::textChanged, line_, [line = line_] { set_text_color(*line, theme::text); });
    }
    is_typing_ = true;
    line_->setText(QString::number(value_, 'g', options_.is_whole ? 12 : 7));
    line_->setGeometry(rect());
    line_->show();
    line_->setFocus(Qt::OtherFocusReason);
    line_->selectAll();
}

void NumberField::stop_typing(bool keeps) {
    if (!std::exchange(is_typing_, false)) return;
    const auto typed = keeps && line_->isModified() ? read_number(line_->text(), options_.unit) : std::nullopt;
    if (line_->hasFocus()) setFocus(Qt::OtherFocusReason);
    line_->hide();
    update();
    if (typed) edit_to(*typed);
}

bool NumberField::handle_typed(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape) {
        stop_typing(false);
        return true;
    }
    if (!is_tab(key) && !is_enter(key)) return false;
    if (!line_->text().isEmpty() && !read_number(line_->text(), options_.unit)) {
        set_text_color(*line_, theme::error);
        return true;
    }
    stop_typing(true);
    if (is_tab(key)) focusNextPrevChild(key.key() == Qt::Key_Tab);
    return true;
}

bool NumberField::eventFilter(QObject*, QEvent* event) {
    if (!is_typing_) return false;
    if (event->type() == QEvent::KeyPress) return handle_typed(*static_cast<QKeyEvent*>(event));
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (key.key() == Qt::Key_Escape || is_enter(key)) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        stop_typing(true);
    }
    return false;
}

}  // namespace rparticle
