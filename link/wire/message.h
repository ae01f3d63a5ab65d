// What travels on a connection. It starts with "RPLK" and the version. Then each message has the sizes of its table and
// of its payload, and those two. All numbers are 32 bits, little-endian.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "link_generated.h"

namespace rparticle::link {

inline constexpr uint32_t protocol_version = 1;
inline constexpr size_t max_text_bytes = 4096;
inline constexpr size_t max_table_bytes = size_t{1} << 20;
inline constexpr size_t max_payload_bytes = size_t{256} << 20;
/// For all of a message, until a peer has been let in.
inline constexpr size_t max_greeting_bytes = 3 * max_text_bytes;

/// Its text says what "it", the other side, did wrong.
class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Message {
    Message() = default;
    template <class Body, class = Body::TableType>
    Message(Body content, std::string bytes = {}) : payload(std::move(bytes)) {  // NOLINT(google-explicit-constructor)
        body.Set(std::move(content));
    }

    rplink::BodyUnion body;
    std::string payload;
};

std::string preamble(uint32_t version = protocol_version);
/// Throws std::length_error past the limits.
std::string encode(const Message& message);

/// For a buffer that has been verified: throws unless its numbers are finite, its texts are within the limit, and it
/// unpacks to no more than its own size allows.
void check_contents(std::string_view buffer, const flatbuffers::TypeTable& type);

/// Fit for one line of a log.
std::string printable(std::string_view text);

/// Makes messages of a stream that arrives in pieces of any size. After a Fault it is of no further use.
class Reader {
public:
    /// Takes bytes off the front, up to the end of a message.
    std::optional<Message> read(std::string_view& bytes);
    /// Lifts the limit on greetings.
    void trust() { is_trusted_ = true; }
    [[nodiscard]] bool is_within_message() const { return part_ > Part::Sizes || !gathered_.empty(); }

private:
    enum class Part : uint8_t { Preamble, Sizes, Table, Payload };

    void take_preamble(const std::string& bytes) const;
    void take_sizes(const std::string& bytes);
    void take_table(const std::string& bytes);

    Part part_ = Part::Preamble;
    size_t wanted_ = 8;
    size_t payload_size_ = 0;
    bool is_trusted_ = false;
    std::string gathered_;
    Message message_;
};

}  // namespace rparticle::link
