#pragma once

#include <functional>

#include "model/path.h"

namespace rparticle::editor {

/// The text of an effect, and its history. It holds any JSON object, so what the compiler does not know survives.
class Document {
public:
    using Change = std::function<void(Json& root)>;

    /// An effect with nothing in it.
    Document();
    /// Empty, with the reason reported, unless the bytes are a JSON object.
    static std::optional<Document> parse(std::string bytes, const std::string& file, Diagnostics& diagnostics);

    /// What a save writes. The locations in json() refer to it.
    [[nodiscard]] const std::string& bytes() const { return steps_[now_].bytes; }
    [[nodiscard]] const Json& json() const { return json_; }

    /// These return whether anything changed. `label` is what Undo will call it.
    bool edit(const std::string& label, const Change& change);
    bool replace(const std::string& label, std::string bytes);

    /// Changes every step of the history, without making one. The present one becomes `now`, if that is given.
    void rewrite_history(const Change& change, const std::optional<std::string>& now);

    /// All edits between these two undo as one. Cancelling takes them back.
    void begin_gesture();
    void end_gesture();
    bool cancel_gesture();

    /// Empty if there is nothing to undo, or to redo.
    [[nodiscard]] std::string undo_label() const { return now_ > 0 ? steps_[now_].label : ""; }
    [[nodiscard]] std::string redo_label() const { return now_ + 1 < steps_.size() ? steps_[now_ + 1].label : ""; }
    bool undo();
    bool redo();

    /// Beyond this, the oldest steps are forgotten.
    static constexpr size_t max_history_bytes = size_t{512} << 20;

private:
    struct Step {
        std::string label;
        std::string bytes;
    };

    void go_to(size_t step);

    std::vector<Step> steps_;
    size_t now_ = 0;
    Json json_;
    /// The step that the present gesture started from.
    std::optional<size_t> gesture_;
};

/// The comments of `before` that `after` no longer has.
std::vector<std::string> dropped_comments(const Json& before, const Json& after);

}  // namespace rparticle::editor
