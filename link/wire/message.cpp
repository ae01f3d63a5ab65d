#include "wire/message.h"

#include <flatbuffers/minireflect.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace rparticle::link {
namespace {

constexpr std::string_view magic = "RPLK";

std::string word(size_t number) {
    std::string bytes(4, 0);
    for (size_t i = 0; i < 4; ++i) bytes[i] = static_cast<char>(number >> (8 * i));
    return bytes;
}

uint32_t word_at(const std::string& bytes, size_t at) {
    uint32_t number = 0;
    for (size_t i = 0; i < 4; ++i) number |= uint32_t{static_cast<uint8_t>(bytes[at + i])} << (8 * i);
    return number;
}

/// Parts of a FlatBuffer can be shared, so a small one could unpack to any size.
class ContentCheck final : public flatbuffers::IterationVisitor {
public:
    explicit ContentCheck(size_t size) : left_(size) {}

    void Float(float number) override { Double(number); }
    void Double(double number) override {
        if (!std::isfinite(number)) throw Fault("it has a number that is not finite");
    }
    void String(const flatbuffers::String* text) override {
        if (text->size() > max_text_bytes)
            throw Fault("it has a text of more than " + std::to_string(max_text_bytes) + " bytes");
        spend(text->size());
    }
    void Element(size_t /*index*/, flatbuffers::ElementaryType /*type*/, const flatbuffers::TypeTable* /*table*/,
                 const uint8_t* /*value*/) override {
        spend(4);
    }

private:
    void spend(size_t bytes) {
        if (bytes > left_) throw Fault("it is damaged");
        left_ -= bytes;
    }

    size_t left_;
};

}  // namespace

std::string preamble(uint32_t version) {
    return std::string(magic) + word(version);
}

std::string encode(const Message& message) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(rplink::CreateEnvelope(builder, message.body.type, message.body.Pack(builder)));
    if (builder.GetSize() > max_table_bytes || message.payload.size() > max_payload_bytes)
        throw std::length_error("it is more than the link carries, which is " +
                                std::to_string(max_payload_bytes >> 20) + " MiB");
    std::string bytes = word(builder.GetSize()) + word(message.payload.size());
    bytes.append(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
    return bytes += message.payload;
}

void check_contents(std::string_view buffer, const flatbuffers::TypeTable& type) {
    ContentCheck check(buffer.size());
    flatbuffers::IterateFlatBuffer(reinterpret_cast<const uint8_t*>(buffer.data()), &type, &check);
}

std::string printable(std::string_view text) {
    std::string line(text.substr(0, max_text_bytes / 4));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return line;
}

std::optional<Message> Reader::read(std::string_view& bytes) {
    while (true) {
        // It grows only with what has come, whatever has been promised.
        const size_t taken = std::min(bytes.size(), wanted_ - gathered_.size());
        gathered_ += bytes.substr(0, taken);
        bytes.remove_prefix(taken);
        if (gathered_.size() < wanted_) return std::nullopt;
        std::string whole = std::exchange(gathered_, {});
        if (part_ == Part::Sizes) {
            take_sizes(whole);
        } else if (part_ == Part::Table) {
            take_table(whole);
        } else {
            wanted_ = 8;
            if (std::exchange(part_, Part::Sizes) == Part::Payload) {
                message_.payload = std::move(whole);
                return std::exchange(message_, {});
            }
            take_preamble(whole);
        }
    }
}

void Reader::take_preamble(const std::string& bytes) const {
    if (!bytes.starts_with(magic)) throw Fault("it is not an rparticle link");
    if (const uint32_t version = word_at(bytes, 4); version != protocol_version)
        throw Fault("it speaks version " + std::to_string(version) + " of the link, not version " +
                    std::to_string(protocol_version));
}

void Reader::take_sizes(const std::string& bytes) {
    wanted_ = word_at(bytes, 0);
    payload_size_ = word_at(bytes, 4);
    part_ = Part::Table;
    const auto limit = [](uint64_t size, size_t most) {
        if (size > most)
            throw Fault("it sent a message of " + std::to_string(size) + " bytes, and the limit is " +
                        std::to_string(most));
    };
    if (!is_trusted_) limit(uint64_t{wanted_} + payload_size_, max_greeting_bytes);
    limit(wanted_, max_table_bytes);
    limit(payload_size_, max_payload_bytes);
}

void Reader::take_table(const std::string& bytes) {
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), 8, bytes.size() / 4);
    if (!verifier.VerifyBuffer<rplink::Envelope>(nullptr)) throw Fault("it sent a damaged message");
    const rplink::Envelope& envelope = *rplink::GetEnvelope(bytes.data());
    if (envelope.body_type() == rplink::Body::NONE || envelope.body_type() > rplink::Body::MAX ||
        envelope.body() == nullptr)
        throw Fault("it sent a message of an unknown kind");
    try {
        check_contents(bytes, *rplink::EnvelopeTypeTable());
    } catch (const Fault& fault) {
        throw Fault(std::string("it sent a bad message: ") + fault.what());
    }
    message_.body.type = envelope.body_type();
    message_.body.value = rplink::BodyUnion::UnPack(envelope.body(), envelope.body_type(), nullptr);
    wanted_ = payload_size_;
    part_ = Part::Payload;
}

}  // namespace rparticle::link
