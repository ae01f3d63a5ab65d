#pragma once

#include "inspector/widgets.h"
#include "session/look.h"

class QLineEdit;

namespace rparticle {
class NumberField;
}

namespace rparticle::editor {

/// A property of something in the document.
struct Binding {
    Path path;
    PropertySpec spec;
    NodeKind owner = NodeKind::System;
    /// It cannot be random, a ramp or a parameter.
    bool is_constant = false;
    /// It is a part of another value, such as its minimum.
    bool is_inner = false;
    /// By default, the property's name.
    QString label;
};

/// A label, the controls for one property and a reset, with whatever else that needs below them. It follows the
/// document by itself. Its object name is its path, joined by slashes.
class Row : public QWidget {
public:
    Row(Session& session, Binding binding);

    /// Call it once after construction.
    void follow();
    [[nodiscard]] const Path& path() const { return binding_.path; }

protected:
    /// When this changes, the controls are made again. Until then they are only refreshed, so that a drag goes on.
    [[nodiscard]] virtual std::string shape() const { return ""; }
    virtual void build(QHBoxLayout& line, QVBoxLayout& below) = 0;
    /// What stands between the controls and the reset.
    virtual QWidget* make_switch() { return nullptr; }

    /// The default, if nothing is written.
    [[nodiscard]] const Json& value() const;
    void write(const Json& value);
    void reset();
    /// An edit that is named after the property.
    void change(const Document::Change& how);
    void on_refresh(std::function<void()> refresh) { refreshers_.push_back(std::move(refresh)); }

    /// A field that shows `read()`, and whose drags are gestures.
    NumberField* make_number(int axis, const std::function<double()>& read, const std::function<void(double)>& set);
    /// A combo of `names`, which shows `read()` even if that is none of them.
    QComboBox* make_choice(const std::vector<std::string>& names, const std::function<std::string()>& read,
                           const std::function<void(const std::string&)>& set, bool are_ids = false);

    Session& session_;
    const Binding binding_;

private:
    void rebuild();
    void show_problems();

    std::optional<std::string> shape_;
    std::vector<std::function<void()>> refreshers_;
    QWidget* body_ = nullptr;
    QLabel* label_ = nullptr;
    QLabel* problems_ = nullptr;
    QToolButton* reset_ = nullptr;
};

/// The kind of row that suits the property.
Row* make_row(Session& session, Binding binding);
Row* make_value_row(Session& session, const Binding& binding);

/// It shows `read()`, also after a text was refused.
QLineEdit* make_text_field(Session& session, const std::function<std::string()>& read,
                           const std::function<void(const std::string&)>& set);

/// A property that no fragment declares.
PropertySpec spec_for(std::string name, PropertyType type, std::string_view default_value, std::string help,
                      std::string unit = "");

/// The editor of a ramp of the document.
QWidget* make_ramp_editor(Session& session, const NodeRef& ramp);

}  // namespace rparticle::editor
