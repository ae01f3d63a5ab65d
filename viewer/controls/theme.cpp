#include "controls/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QScreen>
#include <QStyleOption>
#include <QToolTip>

namespace rparticle::theme {
namespace {

void draw_box(QPainter& painter, const QRectF& area, QColor fill, QColor edge = Qt::transparent,
              double radius = corner) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.alpha() > 0 ? edge : fill);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

bool has(const QStyleOption& option, QStyle::State states) {
    return (option.state & states) == states;
}

bool is_hovered(const QStyleOption& option) {
    return has(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}

void draw_icon(QPainter& painter, const QStyleOption& option, QRect area, const char* name, QColor color,
               int side = 16) {
    area = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area);
    icon(name, color)
        .paint(&painter, area, Qt::AlignCenter, has(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
}

void draw_button(QPainter& painter, const QStyleOption& option, bool is_default) {
    QColor fill = mix(raised, border, is_hovered(option) ? 1 : 0.45F);
    if (is_default || has(option, QStyle::State_On)) fill = mix(fill, accent, 0.35F);
    if (has(option, QStyle::State_Sunken)) fill = mix(fill, canvas, 0.4F);
    if (!has(option, QStyle::State_Enabled)) fill = mix(raised, panel, 0.3F);
    const bool shows_focus = has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    draw_box(painter, option.rect, fill, shows_focus ? accent : fill);
}

void draw_check_box(QPainter& painter, const QStyleOption& option) {
    const bool is_on = has(option, QStyle::State_On);
    const QColor lit = has(option, QStyle::State_Enabled) ? accent : border;
    const QColor edge = is_hovered(option) ? faint_text : mix(border, faint_text, 0.3F);
    draw_box(painter, option.rect, is_on ? lit : canvas, is_on ? lit : edge);
    if (is_on) draw_icon(painter, option, option.rect, "check", canvas, 14);
    if (has(option, QStyle::State_NoChange)) draw_box(painter, option.rect.adjusted(4, 4, -4, -4), lit, lit, 1);
}

void draw_tab(QPainter& painter, const QStyleOptionTab& tab) {
    if (!has(tab, QStyle::State_Selected)) {
        if (is_hovered(tab)) painter.fillRect(tab.rect, mix(panel, raised, 0.6F));
        return;
    }
    painter.fillRect(tab.rect, raised);
    QRect line = tab.rect;
    if (tab.shape == QTabBar::RoundedNorth) {
        line.setTop(line.bottom() - 1);
    } else if (tab.shape == QTabBar::RoundedSouth) {
        line.setHeight(2);
    } else {
        line.setWidth(2);
    }
    painter.fillRect(line, accent);
}

/// Fusion, without its gradients, bevels and grips.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QRect area = option->rect;
        switch (element) {
            case PE_PanelButtonCommand: {
                const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
                draw_button(*painter, *option, button && button->features.testFlag(QStyleOptionButton::DefaultButton));
                break;
            }
            case PE_PanelButtonTool:
            case PE_IndicatorButtonDropDown: draw_button(*painter, *option, false); break;
            case PE_PanelLineEdit: draw_line_edit(*option, *painter, widget); break;
            case PE_IndicatorCheckBox:
            case PE_IndicatorItemViewItemCheck: draw_check_box(*painter, *option); break;
            case PE_IndicatorArrowDown: draw_icon(*painter, *option, area, "expand", faint_text, 12); break;
            case PE_IndicatorArrowRight: draw_icon(*painter, *option, area, "collapse", faint_text, 12); break;
            case PE_IndicatorBranch:
                if (!has(*option, State_Children)) break;
                draw_icon(*painter, *option, area, has(*option, State_Open) ? "expand" : "collapse", faint_text);
                break;
            case PE_IndicatorToolBarSeparator:
                painter->fillRect(has(*option, State_Horizontal)
                                      ? QRect(area.center().x(), area.top() + 5, 1, area.height() - 10)
                                      : QRect(area.left() + 5, area.center().y(), area.width() - 10, 1),
                                  border);
                break;
            case PE_IndicatorDockWidgetResizeHandle: draw_divider(*option, *painter); break;
            case PE_PanelMenu:
            case PE_PanelTipLabel:
                painter->fillRect(area, border);
                painter->fillRect(area.adjusted(1, 1, -1, -1), element == PE_PanelMenu ? panel : raised);
                break;
            case PE_FrameDockWidget: draw_box(*painter, area, Qt::transparent, mix(border, faint_text, 0.4F), 0); break;
            case PE_Frame:
            case PE_FrameGroupBox:
            case PE_FrameTabWidget: draw_box(*painter, area, Qt::transparent, raised, 0); break;
            case PE_FrameFocusRect:
                if (has(*option, State_KeyboardFocusChange) && widget && widget->inherits("QCheckBox")) {
                    draw_box(*painter, area, Qt::transparent, mix(panel, accent, 0.6F));
                }
                break;
            case PE_FrameMenu:
            case PE_FrameStatusBarItem:
            case PE_FrameTabBarBase:
            case PE_IndicatorToolBarHandle: break;
            default: QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const QRect area = option->rect;
        const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
        const auto* dock = qstyleoption_cast<const QStyleOptionDockWidget*>(option);
        if (element == CE_ToolBar || element == CE_MenuBarEmptyArea) {
            painter->fillRect(area, option->palette.window());
        } else if (element == CE_Splitter) {
            draw_divider(*option, *painter);
        } else if (element == CE_HeaderSection) {
            painter->fillRect(area, raised);
            painter->fillRect(area.adjusted(0, 0, -1, -1), panel);
        } else if (element == CE_TabBarTabShape && tab) {
            draw_tab(*painter, *tab);
        } else if (element == CE_TabBarTabLabel && tab) {
            QStyleOptionTab label = *tab;
            label.palette.setColor(QPalette::WindowText, has(label, State_Selected) ? text : faint_text);
            QProxyStyle::drawControl(element, &label, painter, widget);
        } else if (element == CE_MenuBarItem && item) {
            painter->fillRect(area, panel);
            if (has(*item, State_Selected)) draw_box(*painter, area.adjusted(0, 1, 0, -1), border);
            drawItemText(painter, area, Qt::AlignCenter | Qt::TextHideMnemonic, item->palette,
                         has(*item, State_Enabled), item->text, QPalette::WindowText);
        } else if (element == CE_MenuItem && item) {
            draw_menu_item(*item, *painter);
        } else if (element == CE_DockWidgetTitle && dock) {
            painter->fillRect(area, mix(panel, raised, 0.6F));
            const QRect room = subElementRect(SE_DockWidgetTitleBarText, option, widget).adjusted(6, 0, 0, 0);
            painter->setPen(mix(faint_text, text, 0.5F));
            painter->drawText(room, Qt::AlignVCenter | Qt::TextHideMnemonic,
                              dock->fontMetrics.elidedText(dock->title, Qt::ElideRight, room.width()));
        } else if (element != CE_SizeGrip) {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (control == CC_ScrollBar) {
            painter->fillRect(option->rect, option->palette.window());
            const QRect thumb = subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2);
            draw_box(*painter, thumb, mix(border, faint_text, is_hovered(*option) ? 0.6F : 0.15F));
        } else if (control == CC_ComboBox) {
            draw_button(*painter, *option, false);
            draw_icon(*painter, *option, subControlRect(control, option, SC_ComboBoxArrow, widget), "expand",
                      faint_text);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override {
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (control == CC_ScrollBar && bar) return scroll_bar_part(*bar, part);
        if (control == CC_ComboBox && part == SC_ComboBoxEditField) return option->rect.adjusted(5, 1, -18, -1);
        return QProxyStyle::subControlRect(control, option, part, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        const int line = std::max(control_height, option ? option->fontMetrics.height() + 4 : 0);
        const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
        switch (type) {
            case CT_LineEdit: return {size.width(), line};
            case CT_ComboBox: return {size.width() + 6, line};
            case CT_PushButton: return {size.width() + 8, std::max(size.height(), line + 2)};
            case CT_ItemViewItem: return {size.width(), std::max(size.height(), line)};
            case CT_MenuItem:
                if (item && item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty())
                    return {10, 7};
                return {size.width() + 20, line + 2};
            default: return size;
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
            case PM_ScrollBarExtent: return 10;
            case PM_ToolBarIconSize:
            case PM_ButtonIconSize:
            case PM_SmallIconSize: return 16;
            case PM_DockWidgetFrameWidth:
            case PM_DockWidgetSeparatorExtent:
            case PM_SplitterWidth:
            case PM_MenuVMargin:
            case PM_ToolTipLabelFrameWidth: return 4;
            case PM_DockWidgetTitleMargin: return 3;
            case PM_ToolBarItemSpacing: return 2;
            case PM_TabBarTabVSpace: return 10;
            case PM_TabBarTabShiftVertical:
            case PM_TabBarTabOverlap: return 0;
            case PM_MenuPanelWidth: return 1;
            default: return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
            case SH_ComboBox_AllowWheelScrolling:
            case SH_ComboBox_Popup:
            case SH_DialogButtonBox_ButtonsHaveIcons:
            case SH_DitherDisabledText:
            case SH_DockWidget_ButtonsHaveFrame:
            case SH_EtchDisabledText:
            case SH_UnderlineShortcut: return 0;
            default: return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        switch (which) {
            case SP_DockWidgetCloseButton:
            case SP_LineEditClearButton:
            case SP_TitleBarCloseButton: return icon("close", faint_text);
            case SP_TitleBarNormalButton: return icon("float", faint_text);
            case SP_ToolBarHorizontalExtensionButton:
            case SP_ToolBarVerticalExtensionButton: return icon("more");
            case SP_MessageBoxCritical: return icon("error", error);
            case SP_MessageBoxWarning: return icon("warning", warning);
            case SP_MessageBoxInformation:
            case SP_MessageBoxQuestion: return icon("info", accent);
            case SP_FileDialogToParent: return icon("up");
            case SP_FileDialogNewFolder: return icon("add");
            default: return QProxyStyle::standardIcon(which, option, widget);
        }
    }

private:
    static void draw_divider(const QStyleOption& option, QPainter& painter) {
        painter.fillRect(option.rect, is_hovered(option) ? border : mix(canvas, Qt::black, 0.25F));
    }

    static void draw_line_edit(const QStyleOption& option, QPainter& painter, const QWidget* widget) {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(&option);
        const QColor ground = option.palette.base().color();
        if (frame && frame->lineWidth > 0) {
            draw_box(painter, option.rect, ground, has(option, State_HasFocus) ? accent : border);
        } else if (!widget || !widget->parent() || !widget->parent()->inherits("QComboBox")) {
            painter.fillRect(option.rect, ground);
        }
    }

    static void draw_menu_item(const QStyleOptionMenuItem& item, QPainter& painter) {
        const QRect area = item.rect;
        const QRect words = area.adjusted(30, 0, -12, 0);
        const int flags = Qt::AlignVCenter | Qt::TextHideMnemonic | Qt::TextSingleLine;
        painter.save();
        painter.setFont(item.font);
        painter.setPen(faint_text);
        if (item.menuItemType == QStyleOptionMenuItem::Separator) {
            if (item.text.isEmpty()) painter.fillRect(area.left() + 8, area.center().y(), area.width() - 16, 1, border);
            painter.drawText(area.adjusted(8, 0, 0, 0), flags, item.text);
            painter.restore();
            return;
        }
        const bool is_enabled = has(item, State_Enabled);
        if (is_enabled && has(item, State_Selected))
            draw_box(painter, area.adjusted(3, 0, -3, 0), mix(panel, accent, 0.28F));
        const QRect mark(area.left() + 8, area.center().y() - 7, 16, 16);
        if (item.icon.isNull()) {
            if (item.checked) draw_icon(painter, item, mark, "check", accent);
        } else {
            if (item.checked) draw_box(painter, mark.adjusted(-2, -2, 2, 2), mix(panel, accent, 0.45F));
            item.icon.paint(&painter, mark, Qt::AlignCenter, is_enabled ? QIcon::Normal : QIcon::Disabled);
        }
        if (item.menuItemType == QStyleOptionMenuItem::SubMenu) {
            draw_icon(painter, item, {area.right() - 22, area.top(), 16, area.height()}, "collapse", faint_text);
        }
        painter.drawText(words, flags | Qt::AlignRight, item.text.section('\t', 1));
        painter.setPen(is_enabled ? text : mix(text, panel, 0.6F));
        painter.drawText(words, flags, item.text.section('\t', 0, 0));
        painter.restore();
    }

    /// It has no arrows.
    static QRect scroll_bar_part(const QStyleOptionSlider& bar, SubControl part) {
        const bool is_flat = bar.orientation == Qt::Horizontal;
        const int length = is_flat ? bar.rect.width() : bar.rect.height();
        const double whole = std::max(1.0, static_cast<double>(bar.maximum) - bar.minimum + bar.pageStep);
        const int thumb = std::min(length, std::max(28, static_cast<int>(length * (bar.pageStep / whole))));
        const int start =
            sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - thumb, bar.upsideDown);
        const auto stretch = [&](int from, int to) {
            const QRect area =
                is_flat ? QRect(from, 0, to - from, bar.rect.height()) : QRect(0, from, bar.rect.width(), to - from);
            return visualRect(bar.direction, bar.rect, area);
        };
        switch (part) {
            case SC_ScrollBarGroove: return stretch(0, length);
            case SC_ScrollBarSubPage: return stretch(0, start);
            case SC_ScrollBarSlider: return stretch(start, start + thumb);
            case SC_ScrollBarAddPage: return stretch(start + thumb, length);
            default: return {};
        }
    }
};

QPalette dark_palette() {
    QPalette palette(text, raised, border, canvas, border, text, Qt::white, canvas, panel);
    palette.setColor(QPalette::ButtonText, text);
    palette.setColor(QPalette::AlternateBase, mix(canvas, panel, 0.5F));
    palette.setColor(QPalette::Highlight, mix(panel, accent, 0.42F));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, faint_text);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::LinkVisited, accent);
    palette.setColor(QPalette::ToolTipBase, raised);
    palette.setColor(QPalette::ToolTipText, text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, mix(text, panel, 0.6F));
    }
    return palette;
}

/// In an open menu, a letter picks an item. Qt would first take it for the shortcut of any panel's action in the menus.
class MenuKeys final : public QObject {
public:
    using QObject::QObject;

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const QWidget* popup = event->type() == QEvent::ShortcutOverride ? QApplication::activePopupWidget() : nullptr;
        if (popup == nullptr || !popup->inherits("QMenu")) return false;
        event->accept();
        return true;
    }
};

}  // namespace

QColor mix(QColor from, QColor to, float share) {
    const auto between = [&](float one, float other) { return one + (other - one) * share; };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

QString plain_tip(const QString& words) {
    return words.isEmpty() ? words : "<p style='white-space:pre-wrap'>" + words.toHtmlEscaped() + "</p>";
}

void apply() {
    QApplication::instance()->installEventFilter(new MenuKeys(QApplication::instance()));
    QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(dark_palette());
    QToolTip::setPalette(dark_palette());
    QFont font = QApplication::font();
    font.setPointSizeF(9);
    QApplication::setFont(font);
    QIcon window_icon;
    for (const int side : {16, 32, 64, 128}) window_icon.addPixmap(icon("app", warning).pixmap(side));
    QApplication::setWindowIcon(window_icon);
}

void size_window(QWidget& window, QSize wanted) {
    // The size of the frame is not known until the window is shown.
    const QSize room = window.screen()->availableSize() - QSize(16, 48);
    window.resize(wanted.boundedTo(room));
    if (wanted.boundedTo(room) != wanted) window.setWindowState(Qt::WindowMaximized);
}

}  // namespace rparticle::theme
