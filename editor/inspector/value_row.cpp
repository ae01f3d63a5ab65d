// The row of a number, a vector or a colour, in whichever form it has.
#include <QMenu>
#include <algorithm>

#include "controls/color_field.h"
#include "controls/number_field.h"
#include "controls/theme.h"
#include "inspector/row.h"
#include "model/graph_edits.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

constexpr std::string_view parameter_clock = "parameter: ";

struct FormChoice {
    ValueForm form;
    const char* icon;
    const char* name;
    const char* help;
};

constexpr std::array<FormChoice, 5> forms = {{
    {ValueForm::Constant, "constant", "Constant", "Always the same."},
    {ValueForm::Random, "random", "Random", "Anywhere between two values."},
    {ValueForm::Ramp, "ramp", "Ramp", "A curve or a gradient, over life, time or something else."},
    {ValueForm::Parameter, "parameter", "Parameter", "The game sets it."},
    {ValueForm::Components, "components", "Each Component Its Own", "Such as a random X with a constant Y."},
}};

class ValueRow final : public Row {
public:
    using Row::Row;

private:
    [[nodiscard]] std::string shape() const override {
        std::string text = std::to_string(static_cast<int>(form())) + (form() == ValueForm::Word ? value().text : "");
        for (const Json& item : value().items) text += item.key + (item.key == "ramp" ? item.text : "") + ',';
        if (form() != ValueForm::Ramp && form() != ValueForm::Parameter) return text;
        for (const NodeRef& node : sources(Section::Ramps)) text += node.id + '\n';
        for (const NodeRef& node : nodes_of(session_.json(), Section::Parameters)) text += node.id + '\n';
        return text + clock();
    }

    [[nodiscard]] ValueForm form() const { return value().is(Json::Kind::Null) ? ValueForm::Other : form_of(value()); }
    [[nodiscard]] int width() const { return value_width(binding_.spec.type); }

    [[nodiscard]] std::vector<double> numbers() const {
        std::vector<double> typical = typical_numbers(session_.json(), value(), binding_.spec.type);
        typical.resize(width());
        return typical;
    }

    /// The ramps or the parameters that would fit.
    [[nodiscard]] std::vector<NodeRef> sources(Section section) const {
        std::vector<NodeRef> nodes = nodes_of(session_.json(), section);
        const Inlet inlet{path(), Inlet::Takes::Value, "", &binding_.spec};
        std::erase_if(nodes, [&](const NodeRef& node) { return refusal(session_.json(), node, inlet).has_value(); });
        return nodes;
    }

    [[nodiscard]] std::string clock() const {
        const Json* over = value().find("over");
        if (over != nullptr)
            return over->is(Json::Kind::String) ? lower_case(over->text)
                                                : std::string(parameter_clock) + text_at(*over, {"param"});
        return value().find("sample") != nullptr ? "time" : usual_clock(binding_.spec, binding_.owner);
    }

    void build(QHBoxLayout& line, QVBoxLayout& below) override {
        switch (form()) {
            case ValueForm::Constant: return build_constant(line);
            case ValueForm::Components: return build_components(line, below);
            case ValueForm::Random: return build_range(line, below);
            case ValueForm::Ramp: return build_ramp(line, below);
            case ValueForm::Parameter:
                line.addWidget(make_source(Section::Parameters, "param"), 1);
                return add_modifiers(below);
            default: break;
        }
        const QString text = form() == ValueForm::Word ? qt(as_label(value().text)) : "Not set";
        QToolButton* button = make_menu_button(
            "word", "Choose another form", [this](QMenu& menu) { fill_forms(menu); }, as_menu_text(text));
        line.addWidget(button);
        line.addStretch();
    }

    void build_constant(QHBoxLayout& line) {
        if (binding_.spec.type == PropertyType::Color && !value().is(Json::Kind::Number)) {
            auto* field = new ColorField;
            connect(field, &ColorField::began, &session_, &Session::begin_gesture);
            connect(field, &ColorField::ended, &session_, &Session::end_gesture);
            connect(field, &ColorField::changed, this, [this](const Rgba& color) { write(numbers_json(color)); });
            on_refresh([this, field] { field->set_value({numbers()[0], numbers()[1], numbers()[2], numbers()[3]}); });
            line.addWidget(field, 1);
            return;
        }
        const int count = std::clamp(static_cast<int>(value().items.size()), 1, width());
        for (int axis = 0; axis < count; ++axis) {
            const auto set = [this, axis, count](double number) {
                std::vector<double> all = numbers();
                all[axis] = number;
                write(numbers_json(std::span(all).first(count)));
            };
            line.addWidget(make_number(count == 1 ? -1 : axis, [this, axis] { return numbers()[axis]; }, set), 1);
        }
    }

    [[nodiscard]] Binding inner(const std::string& key, PropertySpec spec, const QString& label = {}) const {
        spec.words.clear();
        return {
            path() / key, std::move(spec), binding_.owner, false, true, label.isEmpty() ? qt(as_label(key)) : label};
    }

    void add_summary(QHBoxLayout& line) {
        QLabel* summary = make_note({}, theme::faint_text);
        summary->setWordWrap(false);
        on_refresh([this, summary] {
            summary->setText(binding_.spec.type == PropertyType::Color ? QString() : describe_value(value()));
        });
        line.addWidget(summary, 1);
    }

    void build_components(QHBoxLayout& line, QVBoxLayout& below) {
        add_summary(line);
        PropertySpec spec = binding_.spec;
        spec.type = PropertyType::Float;
        spec.default_value = {};
        const QString letters = binding_.spec.type == PropertyType::Color ? "RGBA" : "XYZW";
        for (int axis = 0; axis < std::min<int>(static_cast<int>(value().items.size()), 4); ++axis)
            below.addWidget(make_row(session_, inner(std::to_string(axis), spec, letters[axis])));
    }

    void build_range(QHBoxLayout& line, QVBoxLayout& below) {
        const auto is_number = [&](const char* key) {
            return value().find(key) != nullptr && value().find(key)->is(Json::Kind::Number);
        };
        add_summary(line);
        PropertySpec spec = binding_.spec;
        spec.default_value = {};
        for (const char* key : {"min", "max"}) below.addWidget(make_row(session_, inner(key, spec)));
        if (width() > 1 && (!is_number("min") || !is_number("max") || !takes_one_number(spec.type) ||
                            value().find("per_axis") != nullptr))
            below.addWidget(make_row(
                session_, inner("per_axis", spec_for("per_axis", PropertyType::Bool, "false",
                                                     "One draw for each component, rather than one for all."))));
        add_modifiers(below);
    }

    QComboBox* make_source(Section section, const std::string& key) {
        std::vector<std::string> ids;
        std::ranges::transform(sources(section), std::back_inserter(ids), &NodeRef::id);
        return make_choice(
            ids, [this, key] { return text_at(value(), {key}); },
            [this, key](const std::string& id) {
                change([&](Json& root) { put(root, path() / key, Json::string(id)); });
            },
            true);
    }

    void set_clock(const std::string& name) {
        change([&](Json& root) {
            const bool is_parameter = name.starts_with(parameter_clock);
            put(root, path() / "over",
                is_parameter ? Json::object({{"param", Json::string(name.substr(parameter_clock.size()))}})
                             : Json::string(name));
            erase(root, path() / "period");
            erase(root, path() / "repeat");
            if (name == "time" && root.find("duration") == nullptr) put(root, path() / "period", number_json(2));
            if (name == "speed") put(root, path() / "period", number_json(10));
        });
    }

    [[nodiscard]] std::vector<std::string> clocks() const {
        std::vector<std::string> names = {"time", "random", "parent_life", "outro"};
        if (binding_.spec.sampling == Sampling::Live && value().find("sample") == nullptr)
            names.insert(names.begin(), {"life", "age", "speed", "along"});
        if (binding_.spec.is_over_level) names.insert(names.begin(), "level");
        for (const NodeRef& parameter : nodes_of(session_.json(), Section::Parameters)) {
            if (width_of(session_.json(), parameter) == 1) names.push_back(std::string(parameter_clock) + parameter.id);
        }
        return names;
    }

    void build_ramp(QHBoxLayout& line, QVBoxLayout& below) {
        line.addWidget(make_source(Section::Ramps, "ramp"), 1);
        const NodeRef ramp{Section::Ramps, text_at(value(), {"ramp"})};
        QHBoxLayout* over = line_in(below);
        QLabel* label = make_note("Over", theme::faint_text);
        label->setFixedWidth(82);
        over->addWidget(label);
        QComboBox* combo = make_choice(
            clocks(), [this] { return clock(); }, [this](const std::string& name) { set_clock(name); }, true);
        combo->setObjectName("over");
        combo->setToolTip("What the ramp runs over, from its left to its right.");
        over->addWidget(combo, 1);
        over->addSpacing(44);
        const bool is_share =
            std::ranges::count(std::array{"life", "along", "random", "level", "parent_life"}, clock()) > 0;
        if (!is_share || value().find("period") != nullptr) {
            const Json* duration = clock() == "time" ? session_.json().find("duration") : nullptr;
            PropertySpec period =
                spec_for("period", PropertyType::Float, "1", "How much of what it runs over the ramp spans.");
            period.lowest = 1e-3;
            if (duration != nullptr) period.default_value = *duration;
            below.addWidget(make_row(session_, inner("period", period)));
            below.addWidget(make_row(session_, inner("repeat", spec_for("repeat", PropertyType::Bool, "false",
                                                                        "It starts over after each period."))));
        }
        add_modifiers(below);
        if (editor::find(session_.json(), ramp.path()) == nullptr) return;
        const auto fill = [this, ramp](QVBoxLayout& column) { column.addWidget(make_ramp_editor(session_, ramp)); };
        below.addWidget(new Fold(is_gradient(session_, ramp) ? "Edit the gradient" : "Edit the curve",
                                 "ramp of " + qt(binding_.spec.name),
                                 has_new_ramp_ ? Fold::Style::Open : Fold::Style::Closed, fill));
    }

    void add_modifiers(QVBoxLayout& below) {
        for (const auto& [key, usual, help] :
             {std::tuple("scale", "1", "Multiplies it."), {"offset", "0", "Is added after that."}}) {
            PropertySpec spec = spec_for(key, binding_.spec.type, usual, help);
            spec.sampling = binding_.spec.sampling;
            if (value().find(key) != nullptr) below.addWidget(make_row(session_, inner(key, spec)));
        }
    }

    QWidget* make_switch() override {
        const bool has_axes = takes_one_number(binding_.spec.type) && width() > 1;
        if (binding_.is_constant && binding_.spec.words.empty() && !has_axes) return nullptr;
        const auto chosen = std::ranges::find(forms, form(), &FormChoice::form);
        QToolButton* button = make_menu_button("constant", "Constant, random, ramp or parameter",
                                               [this](QMenu& menu) { fill_forms(menu); });
        if (chosen != forms.end() && form() != ValueForm::Constant)
            button->setIcon(theme::icon(chosen->icon, theme::accent));
        button->setObjectName("form");
        return button;
    }

    void set_form(ValueForm wanted) {
        has_new_ramp_ = wanted == ValueForm::Ramp;
        change([&](Json& root) { change_form(root, path(), binding_.spec, binding_.owner, wanted); });
    }

    void add_sources(QMenu& menu, const FormChoice& choice) {
        const Section section = choice.form == ValueForm::Ramp ? Section::Ramps : Section::Parameters;
        const std::vector<NodeRef> known = sources(section);
        if (known.empty()) return;
        QMenu* others = menu.addMenu("Existing " + QString(choice.name));
        for (const NodeRef& node : known)
            others->addAction(as_menu_text(qt(node.id)), this, [this, node] {
                change([&](Json& root) { feed_value(root, path(), binding_.spec, binding_.owner, node); });
            });
    }

    void fill_forms(QMenu& menu) {
        for (const FormChoice& choice : std::span(forms).first(binding_.is_constant ? 1 : 4 + (width() > 1 ? 1 : 0))) {
            const bool makes_node = choice.form == ValueForm::Ramp || choice.form == ValueForm::Parameter;
            QAction* action = menu.addAction(
                theme::icon(choice.icon, form() == choice.form ? theme::accent : theme::text),
                (makes_node ? "New " : "") + QString(choice.name), this, [this, &choice] { set_form(choice.form); });
            action->setToolTip(choice.help);
            action->setEnabled(makes_node || form() != choice.form);
            if (makes_node) add_sources(menu, choice);
        }
        for (const auto& [word, number] : binding_.spec.words) {
            const Json json = Json::string(word);
            menu.addAction(theme::icon("word"), as_menu_text(qt(as_label(word))), this,
                           [this, json] { same_value(json, binding_.spec.default_value) ? reset() : write(json); });
        }
        menu.addSeparator();
        fill_options(menu);
    }

    void fill_options(QMenu& menu) {
        const auto add_option = [&](const QString& text, bool is_on, const std::function<void()>& toggle) {
            QAction* action = menu.addAction(text, this, toggle);
            action->setCheckable(true);
            action->setChecked(is_on);
        };
        const bool is_one = value().is(Json::Kind::Number);
        if (form() == ValueForm::Constant && width() > 1 && (takes_one_number(binding_.spec.type) || binding_.is_inner))
            add_option("Same on All Axes", is_one,
                       [this, is_one] { write(is_one ? numbers_json(numbers()) : number_json(numbers()[0])); });
        if (!value().is(Json::Kind::Object)) return;
        const auto add_member = [&](const QString& text, const char* key, const char* json) {
            const bool has = value().find(key) != nullptr;
            add_option(text, has, [this, has, key, json] {
                change([&](Json& root) {
                    has ? erase(root, path() / key) : static_cast<void>(put(root, path() / key, literal(json)));
                });
            });
        };
        add_member("Multiply", "scale", "1");
        add_member("Offset", "offset", "0");
        if (!binding_.is_inner && binding_.spec.sampling == Sampling::Live)
            add_member("Keep What It Was at Birth", "sample", "\"birth\"");
    }

    bool has_new_ramp_ = false;
};

}  // namespace

Row* make_value_row(Session& session, const Binding& binding) {
    return new ValueRow(session, binding);
}

}  // namespace rparticle::editor
