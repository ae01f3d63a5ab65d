// The viewers of one scene. Each is connected to all the others, so that any of them can leave.
#pragma once

#include <map>

#include "wire/node.h"

namespace rparticle::link {

/// What comes from a member, or goes to one.
struct Letter {
    enum class Kind : uint8_t { Arrived, Message, Left };

    Kind kind = Kind::Message;
    uint64_t member = 0;
    std::shared_ptr<const link::Message> message;
};

class Circle {
public:
    explicit Circle(Node& node) : node_(node) {}

    /// For the events of peers that are viewers.
    std::vector<Letter> take(Event event);

    /// These pass over one that has left.
    void send(uint64_t member, const Message& message);
    void drop(uint64_t member, const std::string& reason);
    void send_to_all(const Message& message);
    [[nodiscard]] size_t size() const { return 1 + members_.size(); }

private:
    std::vector<Letter> welcome(const Peer& peer);
    void call(const rplink::MembersT& others, const Peer& source);

    Node& node_;
    std::map<uint64_t, Peer> members_;
};

}  // namespace rparticle::link
