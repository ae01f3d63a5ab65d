#include "wire/node.h"

#include <algorithm>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <chrono>
#include <deque>
#include <map>
#include <random>
#include <utility>

namespace rparticle::link {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;

constexpr size_t max_connections = 64;
constexpr size_t max_backlog_bytes = 2 * max_payload_bytes;
/// These two keep a poll short, whatever a peer sends.
constexpr size_t bytes_a_poll = size_t{8} << 20;
constexpr size_t events_a_poll = 1024;
constexpr Clock::duration beat_interval = 250ms;
constexpr Clock::duration redial_interval = 1s;
constexpr Clock::duration refusal_interval = 1min;
/// Closing a socket that has unread bytes can take the farewell with it.
constexpr Clock::duration farewell_time = 1s;

struct Connection {
    enum class State : uint8_t { Calling, Open, Closing, Closed };

    explicit Connection(asio::io_context& io) : socket(io), resolver(io) {}

    tcp::socket socket;
    tcp::resolver resolver;
    State state = State::Calling;
    Peer peer;
    Reader reader;
    std::deque<std::string> outbox;
    /// Of the first in the outbox, and of all.
    size_t written = 0;
    size_t backlog = 0;
    /// Until it has joined, and once it is closing, bytes do not count as a sign of life.
    Clock::time_point heard_at = Clock::now();
    Clock::time_point sent_at = Clock::now();

    void queue(std::string bytes) {
        backlog += bytes.size();
        outbox.push_back(std::move(bytes));
        sent_at = Clock::now();
    }

    /// If it fails, reading will tell why.
    void flush() {
        for (asio::error_code error; !outbox.empty() && !error;) {
            written += socket.write_some(asio::buffer(outbox.front()) + written, error);
            if (written < outbox.front().size()) return;
            backlog -= std::exchange(written, 0);
            outbox.pop_front();
        }
    }
};

using State = Connection::State;

struct Dial {
    Address address;
    uint32_t failures_left = 0;
    uint32_t most_failures = 0;
    uint64_t connection = 0;
    Clock::time_point due;
    std::string last_failure;
};

/// It takes as long wherever they differ.
bool is_same_secret(const std::string& given, const std::string& own) {
    size_t difference = given.size() ^ own.size();
    for (size_t i = 0; i < given.size(); ++i) difference |= static_cast<uint8_t>(given[i] ^ own[i % (own.size() + 1)]);
    return difference == 0;
}

/// A program that the host starts must not keep its sockets open.
void keep_from_children([[maybe_unused]] tcp::socket::native_handle_type socket) {
#ifndef _WIN32
    fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
}

std::string reason_of(const asio::error_code& error) {
    return error == asio::error::connection_refused ? "nothing listens there" : error.message();
}

}  // namespace

std::string Event::sentence() const {
    if (kind == Kind::Heard) return {};
    if (kind == Kind::Joined) return peer.label() + " is connected";
    return (peer.has_joined    ? "dropped "
            : peer.was_dialled ? "cannot connect to "
                               : "refused ") +
           peer.label() + (reason.empty() ? "" : ": " + reason);
}

class Node::Sockets {
public:
    explicit Sockets(Settings settings) : settings_(std::move(settings)) {
        if (settings_.token.size() > max_text_bytes)
            throw std::invalid_argument("a token has " + std::to_string(max_text_bytes) + " bytes at most");
        std::random_device entropy;
        member = (uint64_t{entropy()} << 32 | entropy()) | 1;
    }

    Address listen(const Address& address) {
        check_allowed(address);
        asio::error_code error;
        const tcp::endpoint place(asio::ip::make_address(address.host, error), address.port);
        if (error)
            throw std::invalid_argument("cannot listen on " + address.text() +
                                        ": name one of this machine's IP addresses, or 0.0.0.0 for all");
        try {
            acceptor_ = tcp::acceptor(io_, place);
            acceptor_.non_blocking(true);
            keep_from_children(acceptor_.native_handle());
            port_ = acceptor_.local_endpoint().port();
        } catch (const asio::system_error& failure) {
            throw std::runtime_error("cannot listen on " + address.text() + ": " + failure.code().message());
        }
        return {address.host, port_};
    }

    void dial(const Address& address, uint32_t most_failures) {
        check_allowed(address);
        if (std::ranges::count(dials_, address, &Dial::address) == 0)
            dials_.push_back({address, most_failures, most_failures});
    }

    void hang_up(const Address& address) {
        const auto found = std::ranges::find(dials_, address, &Dial::address);
        if (found == dials_.end()) return;
        const uint64_t connection = found->connection;
        dials_.erase(found);
        drop(connection, "");
    }

    void send(uint64_t peer, const Message& message) {
        const auto found = connections_.find(peer);
        if (found == connections_.end() || found->second->state != State::Open) return;
        Connection& connection = *found->second;
        if (connection.backlog > max_backlog_bytes) return drop(peer, "it does not read what it is sent");
        connection.queue(encode(message));
        connection.flush();
    }

    void drop(uint64_t peer, const std::string& reason) {
        const auto found = connections_.find(peer);
        if (found == connections_.end() || found->second->state > State::Open) return;
        Connection& connection = *found->second;
        const bool was_open = connection.state == State::Open;
        end(connection, reason);
        if (!was_open) return;
        connection.state = State::Closing;
        connection.heard_at = Clock::now();
        connection.outbox.resize(std::min<size_t>(connection.outbox.size(), connection.written > 0 ? 1 : 0));
        connection.queue(encode(rplink::ByeT{.reason = printable(reason)}));
        connection.flush();
    }

    void say_farewell() {
        for (const auto& [id, connection] : connections_) drop(id, "");
    }

    std::vector<Event> poll() {
        accept();
        for (Dial& dial : dials_) {
            if (dial.connection == 0 && Clock::now() >= dial.due) call(dial);
        }
        io_.restart();
        io_.poll();
        for (const auto& [id, connection] : connections_) serve(*connection);
        std::erase_if(connections_, [](const auto& entry) { return entry.second->state == State::Closed; });
        std::erase_if(dials_, [](const Dial& dial) { return dial.failures_left == 0; });
        return std::exchange(events_, {});
    }

    uint64_t member = 0;
    uint64_t bytes_received = 0;

private:
    void check_allowed(const Address& address) const {
        if (!address.is_loopback() && settings_.token.empty())
            throw std::invalid_argument(
                address.text() + " is not a loopback address, so it needs a token" +
                std::string(settings_.role == rplink::Role::Game ? "" : std::string(", such as in ") + token_variable));
    }

    std::shared_ptr<Connection> add(const Address& address, bool was_dialled) {
        auto connection = std::make_shared<Connection>(io_);
        connection->peer = {++last_id_, address, was_dialled};
        return connections_[last_id_] = connection;
    }

    void accept() {
        for (size_t i = 0; acceptor_.is_open() && i < max_connections; ++i) {
            asio::error_code error;
            tcp::endpoint from;
            tcp::socket socket = acceptor_.accept(from, error);
            if (error) return;
            Connection& connection = *add({from.address().to_string(), from.port()}, false);
            connection.socket = std::move(socket);
            open(connection);
            if (connections_.size() <= max_connections) continue;
            drop(connection.peer.id, "there are " + std::to_string(max_connections) + " connections already");
            connection.state = State::Closed;
        }
    }

    void call(Dial& dial) {
        const std::shared_ptr<Connection> connection = add(dial.address, true);
        dial.connection = connection->peer.id;
        const auto on_connected = [this, connection](const asio::error_code& error, const tcp::endpoint&) {
            if (connection->state == State::Calling) error ? end(*connection, reason_of(error)) : open(*connection);
        };
        const auto on_resolved = [this, connection, on_connected](const asio::error_code& error, const auto& places) {
            if (connection->state != State::Calling) return;
            error ? end(*connection, reason_of(error)) : asio::async_connect(connection->socket, places, on_connected);
        };
        asio::error_code is_name;
        const asio::ip::address number = asio::ip::make_address(dial.address.host, is_name);
        if (is_name)
            connection->resolver.async_resolve(tcp::v4(), dial.address.host, std::to_string(dial.address.port),
                                               on_resolved);
        if (!is_name) on_resolved({}, std::vector{tcp::endpoint(number, dial.address.port)});
    }

    void open(Connection& connection) {
        asio::error_code error;
        if (connection.socket.set_option(tcp::no_delay(true), error) || connection.socket.non_blocking(true, error))
            return end(connection, reason_of(error));
        keep_from_children(connection.socket.native_handle());
        connection.state = State::Open;
        connection.queue(preamble());
        connection.flush();
        if (connection.peer.was_dialled) greet(connection, settings_.token);
    }

    void greet(const Connection& connection, const std::string& token) {
        send(connection.peer.id, rplink::HelloT{.name = printable(settings_.name),
                                                .token = token,
                                                .role = settings_.role,
                                                .member = member,
                                                .port = port_});
    }

    void end(Connection& connection, const std::string& reason) {
        if (std::exchange(connection.state, State::Closed) > State::Open) return;
        if (const auto dial = std::ranges::find(dials_, connection.peer.id, &Dial::connection); dial != dials_.end()) {
            dial->connection = 0;
            dial->due = Clock::now() + redial_interval;
            dial->failures_left = connection.peer.has_joined ? dial->most_failures : dial->failures_left - 1;
            if (std::exchange(dial->last_failure, connection.peer.has_joined ? "" : reason) == reason &&
                !connection.peer.has_joined)
                return;
        }
        if (connection.peer.was_dialled || connection.peer.has_joined ||
            is_new_refusal(connection.peer.address.host + reason))
            events_.push_back({Event::Kind::Dropped, connection.peer, {}, reason});
    }

    /// One that is refused calls again each second.
    bool is_new_refusal(const std::string& refusal) {
        std::erase_if(refusals_, [](const auto& told) { return Clock::now() - told.second > refusal_interval; });
        return refusals_.size() < max_connections && refusals_.emplace(refusal, Clock::now()).second;
    }

    void serve(Connection& connection) {
        if (connection.state == State::Open || connection.state == State::Closing) {
            receive(connection);
            connection.flush();
        }
        const Clock::duration silence = Clock::now() - connection.heard_at;
        if (connection.state == State::Closing && silence > farewell_time) connection.state = State::Closed;
        if (silence > std::chrono::duration<double>(settings_.timeout_seconds)) {
            const std::string seconds = std::to_string(std::lround(settings_.timeout_seconds)) + " s";
            drop(connection.peer.id, connection.reader.is_within_message()
                                         ? "it stopped in the middle of a message for " + seconds
                                         : "it has not answered for " + seconds);
        }
        if (connection.peer.has_joined && Clock::now() - connection.sent_at > beat_interval)
            send(connection.peer.id, rplink::BeatT());
        // A call that is still under way holds on to its connection.
        if (asio::error_code ignored; connection.state == State::Closed) std::ignore = connection.socket.close(ignored);
    }

    void receive(Connection& connection) {
        const size_t most_events = events_.size() + events_a_poll;
        for (size_t total = 0;
             total < bytes_a_poll && events_.size() < most_events && connection.state != State::Closed;) {
            asio::error_code error;
            std::string_view bytes(buffer_.data(), connection.socket.read_some(asio::buffer(buffer_), error));
            if (error == asio::error::would_block) return;
            if (error)
                return end(connection, connection.reader.is_within_message() ? "it went away in the middle of a message"
                                                                             : "it went away without a word");
            total += bytes.size();
            bytes_received += bytes.size();
            try {
                while (!bytes.empty() && connection.state == State::Open) {
                    if (std::optional<Message> message = connection.reader.read(bytes))
                        hear(connection, std::move(*message));
                }
            } catch (const Fault& fault) {
                drop(connection.peer.id, fault.what());
            }
            if (connection.peer.has_joined && connection.state == State::Open) connection.heard_at = Clock::now();
        }
    }

    void hear(Connection& connection, Message message) {
        const rplink::HelloT* hello = message.body.AsHello();
        if (const rplink::ByeT* bye = message.body.AsBye()) {
            end(connection,
                bye->reason.empty() ? "it has closed" : "it hung up, saying \"" + printable(bye->reason) + '"');
        } else if ((hello != nullptr) == connection.peer.has_joined) {
            throw Fault("it did not start with one greeting");
        } else if (hello != nullptr) {
            admit(connection, *hello);
        } else if (message.body.type != rplink::Body::Beat) {
            events_.push_back({Event::Kind::Heard, connection.peer, std::move(message)});
        }
    }

    void admit(Connection& connection, const rplink::HelloT& hello) {
        Peer& peer = connection.peer;
        if (!peer.was_dialled && !settings_.token.empty() && !is_same_secret(hello.token, settings_.token))
            throw Fault(hello.token.empty() ? "a token is needed" : "the token is wrong");
        if (settings_.role == rplink::Role::Game && hello.role != rplink::Role::Editor)
            throw Fault("a game listens here, and only an editor can call it");
        if (!peer.was_dialled) greet(connection, "");
        connection.reader.trust();
        peer = {peer.id,    peer.address, peer.was_dialled, true, printable(hello.name),
                hello.role, hello.member, hello.port};
        events_.push_back({Event::Kind::Joined, peer});
    }

    Settings settings_;
    asio::io_context io_{1};
    tcp::acceptor acceptor_{io_};
    uint16_t port_ = 0;
    std::map<uint64_t, std::shared_ptr<Connection>> connections_;
    uint64_t last_id_ = 0;
    std::vector<Dial> dials_;
    std::vector<Event> events_;
    std::map<std::string, Clock::time_point> refusals_;
    std::array<char, 1 << 16> buffer_{};
};

Node::Node(Settings settings) : sockets_(std::make_unique<Sockets>(std::move(settings))) {}

Node::~Node() {
    try {
        sockets_->say_farewell();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the peers will see the sockets close
    }
}

Address Node::listen(const Address& address) {
    return sockets_->listen(address);
}

void Node::dial(const Address& address, uint32_t most_failures) {
    sockets_->dial(address, most_failures);
}

void Node::hang_up(const Address& address) {
    sockets_->hang_up(address);
}

void Node::send(uint64_t peer, const Message& message) {
    sockets_->send(peer, message);
}

void Node::drop(uint64_t peer, const std::string& reason) {
    sockets_->drop(peer, reason);
}

std::vector<Event> Node::poll() {
    return sockets_->poll();
}

uint64_t Node::member() const {
    return sockets_->member;
}

uint64_t Node::bytes_received() const {
    return sockets_->bytes_received;
}

}  // namespace rparticle::link
