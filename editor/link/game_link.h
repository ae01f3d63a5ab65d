#pragma once

#include <QTimer>
#include <future>

#include "build.h"
#include "session/session.h"
#include "tuning/sender.h"

namespace rparticle::editor {

/// Keeps running games up to date with the session's effect. It has a compiler of its own, since they get no solo and
/// no colliders, but do need bounds. It does nothing until there is a game.
class GameLink : public QObject {
    Q_OBJECT

public:
    explicit GameLink(Session& session);
    ~GameLink() override;

    /// Throws std::invalid_argument. The token is for all games, so another calls the earlier ones again.
    void connect_to(const link::Address& address, const std::string& token);
    void disconnect_from(const link::Address& address);
    /// What the games call the effect. Empty is the name of its file.
    void set_name(const std::string& name);
    [[nodiscard]] std::string name() const;

    [[nodiscard]] link::Sender& sender() { return *sender_; }
    /// Why the games lack the latest edit, whichever they are; or empty.
    [[nodiscard]] const std::string& problem() const { return problem_; }

Q_SIGNALS:
    void changed();
    /// A recording has ended with at least one sample.
    void recorded(const rplink::TakeT& take);

private:
    struct Outcome {
        std::string name;
        std::shared_ptr<const std::string> asset;
        std::string problem;
    };

    void poll();
    void start_build();
    void finish_build();

    Session& session_;
    std::string token_;
    std::unique_ptr<link::Sender> sender_;
    std::string name_;
    /// The last good one.
    std::shared_ptr<const std::string> asset_;
    std::string problem_;
    bool is_stale_ = true;
    bool was_recording_ = false;
    QTimer timer_;
    std::stop_source stop_;
    /// It is the building thread's while there is one.
    std::unique_ptr<Compiler> compiler_;
    std::future<Outcome> building_;
};

}  // namespace rparticle::editor
