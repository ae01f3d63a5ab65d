#include "scene/circle.h"

namespace rparticle::link {
namespace {

constexpr size_t most_members = 32;
/// One that was heard of through another listens on a port that it will not have again.
constexpr uint32_t most_failures = 30;

}  // namespace

std::vector<Letter> Circle::take(Event event) {
    const Peer& peer = event.peer;
    if (event.kind == Event::Kind::Joined) return welcome(peer);
    const auto found = members_.find(peer.member);
    if (found == members_.end() || found->second.id != peer.id) return {};
    if (event.kind == Event::Kind::Dropped) {
        members_.erase(found);
        return {{Letter::Kind::Left, peer.member}};
    }
    if (const rplink::MembersT* others = event.message.body.AsMembers()) {
        call(*others, peer);
        return {};
    }
    return {{Letter::Kind::Message, peer.member, std::make_shared<Message>(std::move(event.message))}};
}

std::vector<Letter> Circle::welcome(const Peer& peer) {
    const auto turn_away = [&](const Peer& spare, const std::string& reason) {
        node_.drop(spare.id, reason);
        if (spare.was_dialled) node_.hang_up(spare.address);
    };
    std::vector<Letter> letters;
    if (peer.member == node_.member()) {
        turn_away(peer, "a viewer cannot join itself");
        return letters;
    }
    if (const auto known = members_.find(peer.member); known != members_.end()) {
        // When two call each other at once, both keep the call that the lower made. A second call by the same replaces
        // its first.
        const bool is_lowers = peer.was_dialled == (node_.member() < peer.member);
        if (peer.was_dialled != known->second.was_dialled && !is_lowers) {
            turn_away(peer, "the two are connected already");
            return letters;
        }
        turn_away(known->second, "the two are connected already");
        members_.erase(known);
        letters.push_back({Letter::Kind::Left, peer.member});
    }
    if (size() == most_members) {
        node_.drop(peer.id, "a scene has " + std::to_string(most_members) + " viewers at most");
        return letters;
    }
    rplink::MembersT others;
    for (const auto& [member, other] : members_) {
        const Address place = other.was_dialled ? other.address : Address{other.address.host, other.port};
        others.members.push_back(
            std::make_shared<rplink::MemberT>(rplink::MemberT{.member = member, .address = place.text()}));
    }
    node_.send(peer.id, std::move(others));
    members_[peer.member] = peer;
    letters.push_back({Letter::Kind::Arrived, peer.member});
    return letters;
}

void Circle::call(const rplink::MembersT& others, const Peer& source) {
    try {
        if (others.members.size() > most_members) throw std::invalid_argument("there are too many");
        for (const auto& other : others.members) {
            const Address address = Address::parse(other->address);
            // Another machine's loopback is not this one's.
            const bool is_reachable = address.port != 0 && (!address.is_loopback() || source.address.is_loopback());
            if (is_reachable && other->member != node_.member() && !members_.contains(other->member))
                node_.dial(address, most_failures);
        }
    } catch (const std::invalid_argument& error) {
        node_.drop(source.id, std::string("it named viewers that cannot be called: ") + error.what());
    }
}

void Circle::send(uint64_t member, const Message& message) {
    if (const auto found = members_.find(member); found != members_.end()) node_.send(found->second.id, message);
}

void Circle::drop(uint64_t member, const std::string& reason) {
    if (const auto found = members_.find(member); found != members_.end()) node_.drop(found->second.id, reason);
}

void Circle::send_to_all(const Message& message) {
    for (const auto& [member, peer] : members_) node_.send(peer.id, message);
}

}  // namespace rparticle::link
