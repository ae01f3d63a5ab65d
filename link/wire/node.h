// One program's TCP connections: who is let in, who is dropped, and calling again.
#pragma once

#include <memory>
#include <vector>

#include "wire/address.h"
#include "wire/message.h"

namespace rparticle::link {

struct Peer {
    /// Of the connection. It is never used again.
    uint64_t id = 0;
    /// What was dialled, or else where it called from.
    Address address;
    bool was_dialled = false;
    /// The rest is from its greeting.
    bool has_joined = false;
    std::string name;
    rplink::Role role = rplink::Role::Editor;
    uint64_t member = 0;
    uint16_t port = 0;

    /// Such as "editor at 127.0.0.1:50312".
    [[nodiscard]] std::string label() const { return (name.empty() ? "" : name + " at ") + address.text(); }
};

struct Event {
    /// A peer can be dropped without having joined.
    enum class Kind : uint8_t { Joined, Heard, Dropped };

    Kind kind = Kind::Heard;
    Peer peer;
    Message message;
    std::string reason;

    /// For a log; empty for what is heard.
    [[nodiscard]] std::string sentence() const;
};

/// No call waits for the network. One thread at a time.
class Node {
public:
    struct Settings {
        std::string name;
        rplink::Role role = rplink::Role::Editor;
        std::string token;
        double timeout_seconds = 10;
    };

    explicit Node(Settings settings);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    ~Node();

    /// Returns where it does. These two throw std::invalid_argument for an address that is not allowed, and this one
    /// std::runtime_error for one that cannot be had.
    Address listen(const Address& address);
    /// Calls until it is told to hang up, also after a connection is lost. A failure is told once, until its reason
    /// changes.
    void dial(const Address& address, uint32_t most_failures = UINT32_MAX);
    void hang_up(const Address& address);

    /// These pass over a peer that has gone. A message that is past the limits throws std::length_error.
    void send(uint64_t peer, const Message& message);
    /// The peer is told the reason, and so is the next poll. Without one, it is an ordinary goodbye.
    void drop(uint64_t peer, const std::string& reason);

    std::vector<Event> poll();

    [[nodiscard]] uint64_t member() const;
    [[nodiscard]] uint64_t bytes_received() const;

private:
    class Sockets;
    std::unique_ptr<Sockets> sockets_;
};

}  // namespace rparticle::link
