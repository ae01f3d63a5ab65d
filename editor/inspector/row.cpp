#include "inspector/row.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/number_field.h"
#include "controls/theme.h"
#include "model/values.h"
#include "ramps/ramp_editor.h"

namespace rparticle::editor {
namespace {

constexpr int label_width = 92;
constexpr int indent = 10;

/// It ends in an ellipsis rather than growing.
class RowLabel final : public QLabel {
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

void set_color(QLabel& label, QColor color) {
    QPalette palette = label.palette();
    if (palette.color(QPalette::WindowText) == color) return;
    palette.setColor(QPalette::WindowText, color);
    label.setPalette(palette);
}

/// Without the names of the node and the property, which the inspector shows already.
QString reason_in(const std::string& message, const std::string& property) {
    const size_t end = message.find(", " + property + ": ");
    return qt(as_label(end == std::string::npos ? message : message.substr(end + property.size() + 4)));
}

}  // namespace

PropertySpec spec_for(std::string name, PropertyType type, std::string_view default_value, std::string help,
                      std::string unit) {
    return {.name = std::move(name),
            .type = type,
            .unit = std::move(unit),
            .help = std::move(help),
            .default_value = literal(default_value)};
}

QWidget* make_ramp_editor(Session& session, const NodeRef& ramp) {
    auto* editor = new RampEditor(is_gradient(session, ramp));
    const auto refresh = [&session, editor, ramp] {
        if (const Json* json = find(session.json(), ramp.path())) editor->set_ramp(*json);
    };
    QObject::connect(&session, &Session::changed, editor, refresh);
    QObject::connect(editor, &RampEditor::began, &session, &Session::begin_gesture);
    QObject::connect(editor, &RampEditor::ended, &session, &Session::end_gesture);
    QObject::connect(editor, &RampEditor::changed, &session,
                     [&session, ramp](const Json& json) { session.set("Edit ramp", ramp.path(), json); });
    refresh();
    return editor;
}

Row::Row(Session& session, Binding binding) : session_(session), binding_(std::move(binding)) {
    QStringList keys;
    for (const std::string& key : binding_.path) keys << qt(key);
    setObjectName(keys.join('/'));
    column_in(*this);
    connect(&session, &Session::changed, this, &Row::follow);
    connect(&session, &Session::problems_changed, this, &Row::show_problems);
}

void Row::follow() {
    if (std::string now = shape(); now != shape_) {
        shape_ = std::move(now);
        rebuild();
    }
    for (const auto& refresh : refreshers_) refresh();
    const bool is_written = editor::find(session_.json(), path()) != nullptr;
    reset_->setVisible(is_written && !binding_.spec.is_required());
    set_color(*label_, is_written ? theme::text : theme::faint_text);
    show_problems();
}

void Row::rebuild() {
    if (body_ != nullptr) {
        body_->hide();
        body_->deleteLater();
    }
    refreshers_.clear();
    body_ = new QWidget(this);
    QVBoxLayout* column = column_in(*body_);
    QHBoxLayout* line = line_in(*column);
    label_ = new RowLabel;
    label_->setTextFormat(Qt::PlainText);
    label_->setText(binding_.label.isEmpty() ? qt(as_label(binding_.spec.name)) : binding_.label);
    label_->setToolTip(theme::plain_tip(label_->text() +
                                        (binding_.spec.unit.empty() ? "" : " (" + qt(binding_.spec.unit) + ")") + "\n" +
                                        qt(binding_.spec.help)));
    label_->setFixedWidth(label_width - (binding_.is_inner ? indent : 0));
    line->addWidget(label_);
    auto* below = new QVBoxLayout;
    below->setContentsMargins(indent, 0, 0, 0);
    build(*line, *below);
    QWidget* form = make_switch();
    form == nullptr ? line->addSpacing(22) : line->addWidget(form);
    reset_ = make_button("reset", "Reset", [this] { reset(); });
    QSizePolicy policy = reset_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(policy);
    line->addWidget(reset_);
    problems_ = make_note({}, theme::error);
    column->addWidget(problems_);
    below->count() > 0 ? column->addLayout(below) : delete below;
    layout()->addWidget(body_);
}

void Row::show_problems() {
    QStringList reasons;
    Severity worst = Severity::Warning;
    for (const Problem& problem : session_.problems()) {
        if (binding_.is_inner || !starts_with(problem.path, path())) continue;
        reasons << reason_in(problem.diagnostic.message, binding_.spec.name);
        worst = std::max(worst, problem.diagnostic.severity);
    }
    problems_->setText(reasons.join('\n'));
    problems_->setVisible(!reasons.isEmpty());
    set_color(*problems_, worst == Severity::Error ? theme::error : theme::warning);
}

const Json& Row::value() const {
    return value_or_default(session_.json(), path(), binding_.spec);
}

void Row::change(const Document::Change& how) {
    session_.edit("Change " + binding_.spec.name, [&](Json& root) {
        // An image that is only a path needs an object for its settings.
        const Path owner = parent_of(path());
        if (const std::string file = text_at(root, owner); binding_.owner == NodeKind::Image && !file.empty())
            put(root, owner / "file", Json::string(file));
        how(root);
        if (binding_.owner == NodeKind::Trigger && binding_.spec.name == "on")
            suit_triggers(root, {path()[0], path()[1]});
    });
}

void Row::write(const Json& value) {
    change([&](Json& root) {
        put(root, path(), value);
        // One end of a range pushes the other along.
        const bool is_min = path().back() == "min";
        Json* other = is_min || path().back() == "max"
                          ? editor::find(root, parent_of(path()) / (is_min ? "max" : "min"))
                          : nullptr;
        if (other != nullptr && other->is(Json::Kind::Number) && value.is(Json::Kind::Number) &&
            (value.number > other->number) == is_min)
            put(root, parent_of(path()) / other->key, value);
    });
}

void Row::reset() {
    session_.edit("Reset " + binding_.spec.name, [&](Json& root) { erase(root, path()); });
}

NumberField* Row::make_number(int axis, const std::function<double()>& read, const std::function<void(double)>& set) {
    const PropertySpec& spec = binding_.spec;
    const bool is_whole = spec.type == PropertyType::Integer || spec.type == PropertyType::Noise;
    const double lowest = is_whole && std::isinf(spec.lowest) && !binding_.is_constant ? 0 : spec.lowest;
    auto* field = new NumberField({lowest, spec.highest, is_whole, qt(spec.unit).replace("degrees", "°"), axis});
    field->setAccessibleName(label_->text());
    field->setToolTip(label_->toolTip());
    connect(field, &NumberField::began, &session_, &Session::begin_gesture);
    connect(field, &NumberField::ended, &session_, &Session::end_gesture);
    connect(field, &NumberField::changed, this, set);
    on_refresh([field, read] { field->set_value(read()); });
    return field;
}

QComboBox* Row::make_choice(const std::vector<std::string>& names, const std::function<std::string()>& read,
                            const std::function<void(const std::string&)>& set, bool are_ids) {
    QComboBox* combo = make_combo();
    const auto add = [combo, are_ids](const std::string& name) {
        combo->addItem(qt(name.empty() ? "Any" : are_ids ? name : as_label(name)), qt(name));
    };
    std::ranges::for_each(names, add);
    combo->setAccessibleName(label_->text());
    combo->setToolTip(label_->toolTip());
    connect(combo, &QComboBox::activated, this, [combo, set] { set(combo->currentData().toString().toStdString()); });
    on_refresh([combo, read, add, are_ids] {
        const std::string name = are_ids ? read() : lower_case(read());
        if (combo->findData(qt(name)) < 0) add(name);
        combo->setCurrentIndex(combo->findData(qt(name)));
    });
    return combo;
}

}  // namespace rparticle::editor
