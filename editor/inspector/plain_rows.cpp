// The rows of the properties that are not values: switches, choices, names, files and lists.
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include "controls/number_field.h"
#include "controls/theme.h"
#include "document/image_settings.h"
#include "inspector/file_field.h"
#include "inspector/row.h"
#include "model/bodies.h"
#include "model/transfer.h"

namespace rparticle::editor {
namespace {

class SwitchRow final : public Row {
public:
    using Row::Row;

private:
    void build(QHBoxLayout& line, QVBoxLayout& /*below*/) override {
        auto* box = new QCheckBox;
        box->setToolTip(theme::plain_tip(qt(binding_.spec.help)));
        connect(box, &QCheckBox::clicked, this, [this](bool is_on) { write(Json::boolean(is_on)); });
        on_refresh([this, box] { box->setChecked(value().number != 0); });
        line.addWidget(box, 1);
    }
};

/// Its default may be a word, which a click replaces with that word's number.
class IntegerRow final : public Row {
public:
    using Row::Row;

private:
    [[nodiscard]] std::string shape() const override {
        return value().is(Json::Kind::String) && !binding_.spec.words.empty() ? value().text : "";
    }

    void build(QHBoxLayout& line, QVBoxLayout& /*below*/) override {
        if (const std::string word = shape(); !word.empty()) {
            auto* button = new QPushButton(as_menu_text(qt(as_label(word))));
            button->setToolTip("Click to give a number instead.");
            connect(button, &QPushButton::clicked, this,
                    [this] { write(number_json(binding_.spec.words.begin()->second)); });
            line.addWidget(button, 1);
            return;
        }
        line.addWidget(
            make_number(
                -1, [this] { return value().number; }, [this](double number) { write(number_json(number)); }),
            1);
    }
};

bool names_piece(const Binding& binding) {
    return binding.spec.type == PropertyType::Name && binding.path.size() == 5 && binding.path[2] == "joints";
}

/// A choice, an anchor, the id of another node, or a piece of the same rig.
class NameRow final : public Row {
public:
    using Row::Row;

private:
    [[nodiscard]] std::vector<std::string> names() const {
        const PropertySpec& spec = binding_.spec;
        if (spec.type == PropertyType::Choice) return spec.choices;
        if (names_piece(binding_)) return piece_names(session_.json(), {path()[0], path()[1]});
        std::vector<std::string> names = {"effect", "world"};
        if (spec.type == PropertyType::Id)
            names = spec.is_required() ? std::vector<std::string>() : std::vector<std::string>{""};
        for (const Json& node : items_at(
                 session_.json(), {key_of(spec.type == PropertyType::Id ? section_named_by(spec) : Section::Anchors)}))
            names.push_back(node.key);
        return names;
    }

    [[nodiscard]] std::string shape() const override {
        std::string text;
        for (const std::string& name : names()) text += name + '\n';
        return text;
    }

    void build(QHBoxLayout& line, QVBoxLayout& /*below*/) override {
        const auto set = [this](const std::string& name) { name.empty() ? reset() : write(Json::string(name)); };
        line.addWidget(
            make_choice(names(), [this] { return value().text; }, set, binding_.spec.type != PropertyType::Choice), 1);
    }
};

/// A name that the game knows something by.
class TextRow final : public Row {
public:
    using Row::Row;

private:
    void build(QHBoxLayout& line, QVBoxLayout& /*below*/) override {
        QLineEdit* field = make_text_field(
            session_, [this] { return value().text; },
            [this](const std::string& name) { name.empty() ? reset() : write(Json::string(name)); });
        field->setObjectName("text");
        field->setAccessibleName(qt(as_label(binding_.spec.name)));
        field->setToolTip(theme::plain_tip(qt(binding_.spec.help)));
        line.addWidget(field, 1);
    }
};

/// The columns and rows of a flipbook, if its name gives them, as "fire_8x4.png" does.
std::optional<std::array<double, 2>> cells_of(const std::filesystem::path& file) {
    const QString name = qt_path(file.stem());
    if (file.parent_path() == templates_folder() / "textures" && (name.startsWith("smoke") || name == "flame"))
        return {{8, 8}};
    const QRegularExpressionMatch match =
        QRegularExpression(R"((?<!\d)([1-9]|1\d|2\d|3[012])x([1-9]|1\d|2\d|3[012])$)").match(name);
    return match.hasMatch() ? std::optional(std::array{match.captured(1).toDouble(), match.captured(2).toDouble()})
                            : std::nullopt;
}

class FileRow final : public Row {
public:
    using Row::Row;

private:
    [[nodiscard]] std::string file() const {
        return text_at(value(), value().is(Json::Kind::Object) ? Path{"file"} : Path());
    }
    [[nodiscard]] bool has_settings() const { return binding_.spec.type == PropertyType::Image && !file().empty(); }

    /// With what the compiler takes for those that are not written.
    [[nodiscard]] Json usual_settings() const {
        const Json* owner = editor::find(session_.json(), parent_of(path()));
        Json image = value();
        for (const char* key : {"wrap", "content"}) image.erase(key);
        return image_settings(image, binding_.spec, owner == nullptr ? Json() : *owner);
    }

    [[nodiscard]] std::string shape() const override {
        return session_.file().string() +
               (has_settings() ? text_at(usual_settings(), {"wrap"}, "-") + text_at(usual_settings(), {"content"})
                               : "");
    }

    void choose(const std::filesystem::path& chosen) {
        if (chosen.empty()) return reset();
        const Json name = Json::string(path_from(session_.file().parent_path(), chosen));
        const auto cells = binding_.spec.type == PropertyType::Image ? cells_of(chosen) : std::nullopt;
        const bool keeps_settings = value().is(Json::Kind::Object);
        change([&](Json& root) {
            put(root, keeps_settings || cells ? path() / "file" : path(), name);
            for (const char* key : {"columns", "rows", "frames"}) erase(root, path() / key);
            if (!cells) return;
            put(root, path() / "columns", number_json((*cells)[0]));
            put(root, path() / "rows", number_json((*cells)[1]));
        });
    }

    void add_settings(QVBoxLayout& column) {
        const Json usual = usual_settings();
        for (PropertySpec spec : session_.catalog().library().base("image").properties) {
            if (spec.type == PropertyType::Choice && usual.find(spec.name) != nullptr)
                spec.default_value = *usual.find(spec.name);
            column.addWidget(make_row(session_, {path() / spec.name, spec, NodeKind::Image}));
        }
    }

    void build(QHBoxLayout& line, QVBoxLayout& below) override {
        auto* field = new FileField(binding_.spec.type, session_.file().parent_path(),
                                    [this](const std::filesystem::path& chosen) { choose(chosen); });
        on_refresh([this, field] { field->set_file(file()); });
        line.addWidget(field, 1);
        if (has_settings())
            below.addWidget(new Fold("Tiling and flipbook", "image", Fold::Style::Closed,
                                     [this](QVBoxLayout& column) { add_settings(column); }));
    }
};

/// A list of items that have properties, or of plain points or numbers.
class ListRow final : public Row {
public:
    using Row::Row;

private:
    static constexpr size_t most_shown = 64;

    /// The rows of its items would have nothing to write to.
    [[nodiscard]] bool has_unwritten_items() const {
        return binding_.spec.type == PropertyType::List && !value().items.empty() &&
               editor::find(session_.json(), path()) == nullptr;
    }

    [[nodiscard]] std::string shape() const override {
        return std::to_string(value().items.size()) + (has_unwritten_items() ? "?" : "");
    }

    /// The default is written out first, if that is what the list has been.
    void edit_items(const std::function<void(std::vector<Json>&)>& how) {
        Json list = value().is(Json::Kind::Array) ? value() : Json::array();
        how(list.items);
        list.items.empty() && binding_.spec.default_value.items.empty() ? reset() : write(list);
    }

    [[nodiscard]] Json new_item() const {
        if (binding_.spec.name == "pieces") return new_piece(session_.json(), parent_of(path()));
        if (binding_.spec.name == "joints") return new_joint(session_.json(), parent_of(path()));
        if (binding_.spec.type == PropertyType::List)
            return binding_.spec.name == "bursts" ? literal(R"({"count": 30})") : Json::object();
        if (!value().items.empty()) return value().items.back();
        return literal(binding_.spec.type == PropertyType::Numbers ? "1" : "[0, 0, 0]");
    }

    void add_numbers(QHBoxLayout& line, size_t index) {
        const bool is_point = binding_.spec.type != PropertyType::Numbers;
        for (int axis = 0; axis < (is_point ? 3 : 1); ++axis) {
            const Path place = is_point ? Path() / index / static_cast<size_t>(axis) : Path() / index;
            const auto read = [this, place] {
                return editor::find(value(), place) == nullptr ? 0 : editor::find(value(), place)->number;
            };
            const auto set = [this, place](double number) {
                Json list = value();
                put(list, place, number_json(number));
                write(list);
            };
            line.addWidget(make_number(is_point ? axis : -1, read, set), 1);
        }
    }

    void add_item(QVBoxLayout& below, size_t index) {
        const auto fill = [this, index](QVBoxLayout& column) {
            for (const PropertySpec& spec : binding_.spec.item)
                column.addWidget(make_row(session_, {path() / index / spec.name, spec, binding_.owner, false, true}));
        };
        QToolButton* remove = make_button("close", "Remove", [this, index] {
            edit_items([&](std::vector<Json>& items) { items.erase(items.begin() + static_cast<ptrdiff_t>(index)); });
        });
        // A rig's pieces and joints have many rows each.
        if (binding_.spec.type == PropertyType::List && binding_.spec.is_constant) {
            const std::string name = text_at(value().items[index], {"name"}, text_at(value().items[index], {"piece"}));
            auto* fold = new Fold(QString("%1  %2").arg(index + 1).arg(qt(name)),
                                  qt(binding_.spec.name) + QString::number(index),
                                  value().items.size() == 1 ? Fold::Style::Open : Fold::Style::Closed, fill);
            if (index == added_) fold->set_open(true);
            fold->heading().addWidget(remove);
            below.addWidget(fold);
            return;
        }
        QHBoxLayout* heading = line_in(below);
        heading->addWidget(make_note(QString::number(index + 1), theme::text),
                           binding_.spec.type == PropertyType::List ? 1 : 0);
        if (binding_.spec.type != PropertyType::List) add_numbers(*heading, index);
        heading->addWidget(remove);
        fill(below);
    }

    void build(QHBoxLayout& line, QVBoxLayout& below) override {
        const size_t count = value().items.size();
        line.addWidget(make_button("add", "Add", [this, count] {
            added_ = count;
            edit_items([&](std::vector<Json>& items) { items.push_back(new_item()); });
        }));
        if (has_unwritten_items()) {
            auto* button =
                new QPushButton(count == 1 ? QString("Edit the usual one") : QString("Edit the usual %1").arg(count));
            connect(button, &QPushButton::clicked, this, [this] { write(Json(value())); });
            line.addWidget(button, 1);
            return;
        }
        const QString more = count > most_shown ? QString("%1; the first %2 are shown").arg(count).arg(most_shown) : "";
        line.addWidget(make_note(count == 0 ? "None" : more, theme::faint_text), 1);
        for (size_t index = 0; index < std::min(count, most_shown); ++index) add_item(below, index);
    }

    std::optional<size_t> added_;
};

Row* row_for(Session& session, const Binding& binding) {
    const PropertyType type = binding.spec.type;
    if (value_width(type) > 0) return make_value_row(session, binding);
    if (is_path(type)) return new FileRow(session, binding);
    if (type == PropertyType::Bool) return new SwitchRow(session, binding);
    if (names_piece(binding)) return new NameRow(session, binding);
    if (type == PropertyType::Name) return new TextRow(session, binding);
    if (type == PropertyType::Integer || type == PropertyType::Noise) return new IntegerRow(session, binding);
    if (type == PropertyType::Choice || type == PropertyType::Anchor || type == PropertyType::Id)
        return new NameRow(session, binding);
    return new ListRow(session, binding);
}

}  // namespace

QLineEdit* make_text_field(Session& session, const std::function<std::string()>& read,
                           const std::function<void(const std::string&)>& set) {
    auto* field = new QLineEdit(qt(read()));
    field->setObjectName("name");
    const auto refresh = [field, read] { field->isModified() ? void() : field->setText(qt(read())); };
    QObject::connect(&session, &Session::changed, field, refresh);
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, set, refresh] {
        if (!field->isModified()) return;
        field->setModified(false);
        set(field->text().toStdString());
        refresh();
    });
    // Or it would keep Undo and the other keys to itself.
    QObject::connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus);
    return field;
}

Row* make_row(Session& session, Binding binding) {
    binding.is_constant = binding.is_constant || binding.spec.is_constant;
    Row* row = row_for(session, binding);
    row->follow();
    return row;
}

}  // namespace rparticle::editor
