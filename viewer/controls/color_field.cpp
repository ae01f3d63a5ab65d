#include "controls/color_field.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScreen>
#include <algorithm>

#include "controls/color_picker.h"
#include "controls/number_text.h"
#include "controls/theme.h"

namespace rparticle {

QColor display_color(const Rgba& value) {
    const double intensity = intensity_of(value);
    const auto unit = [](double number) { return static_cast<float>(number > 0 ? std::min(number, 1.0) : 0); };
    const auto shown = [&](int index) { return unit(to_srgb(unit(value[index] / intensity))); };
    return QColor::fromRgbF(shown(0), shown(1), shown(2), unit(value[3]));
}

QBrush checker() {
    static const QImage tile = [] {
        QImage image(10, 10, QImage::Format_RGB32);
        for (int y = 0; y < 10; ++y) {
            for (int x = 0; x < 10; ++x) image.setPixel(x, y, (x < 5) == (y < 5) ? 0xff2a2d33 : 0xff484c55);
        }
        return image;
    }();
    return QBrush(tile);
}

ColorField::ColorField(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

Rgba ColorField::value() const {
    return value_;
}

void ColorField::set_value(const Rgba& value) {
    value_ = value;
    if (picker_) picker_->set_value(value);
    update();
}

QSize ColorField::sizeHint() const {
    return {64, std::max(theme::control_height, fontMetrics().height() + 4)};
}

QSize ColorField::minimumSizeHint() const {
    return {28, sizeHint().height()};
}

void ColorField::open_picker() {
    if (!picker_) {
        picker_ = new ColorPicker(this);
        connect(picker_, &ColorPicker::began, this, &ColorField::began);
        connect(picker_, &ColorPicker::ended, this, &ColorField::ended);
        connect(picker_, &ColorPicker::changed, this, [this](const Rgba& value) {
            value_ = value;
            update();
            Q_EMIT changed(value);
        });
    }
    picker_->set_value(value_);
    picker_->adjustSize();
    const QRect room = screen()->availableGeometry();
    QPoint place = mapToGlobal(QPoint(width() - picker_->width(), height() + 2));
    if (place.y() + picker_->height() > room.bottom()) place.ry() -= picker_->height() + height() + 4;
    picker_->move(std::max(room.left(), std::min(place.x(), room.right() - picker_->width())),
                  std::max(room.top(), place.y()));
    picker_->show();
}

bool ColorField::event(QEvent* event) {
    // Closing the picker ends an edit that is under way.
    if (picker_ && (event->type() == QEvent::Hide || event->type() == QEvent::DeferredDelete)) picker_->hide();
    return QWidget::event(event);
}

void ColorField::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    const QRectF area = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    const auto draw = [&](const QBrush& brush) {
        painter.setBrush(brush);
        painter.drawRoundedRect(area, theme::corner, theme::corner);
    };
    const QColor color = display_color(value_);
    painter.setPen(Qt::NoPen);
    draw(checker());
    draw(color);
    painter.setClipRect(0, 0, width() / 2, height());
    draw(QColor(color.rgb()));
    painter.setClipping(false);
    painter.setPen(hasFocus() ? theme::accent : underMouse() ? theme::faint_text : theme::border);
    draw(Qt::NoBrush);

    const double intensity = intensity_of(value_);
    const QString times = QChar(0xd7) + write_number(intensity, 1);
    if (intensity < 1.05 || fontMetrics().horizontalAdvance(times) + 8 > width()) return;
    painter.setPen(qGray(color.rgb()) > 120 ? theme::canvas : QColor(Qt::white));
    painter.drawText(area.adjusted(5, 0, 0, 0), Qt::AlignVCenter, times);
}

void ColorField::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        open_picker();
    } else {
        event->ignore();
    }
}

void ColorField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        open_picker();
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace rparticle
