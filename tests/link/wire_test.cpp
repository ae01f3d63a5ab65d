// The link's messages, patches, addresses and files, without a network.
#include <gmock/gmock.h>

#include <random>

#include "tuning/take_file.h"
#include "wire/address.h"
#include "wire/patch.h"

namespace rparticle::link {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Message> read_all(std::string_view stream, size_t piece = SIZE_MAX, bool is_trusted = true) {
    Reader reader;
    if (is_trusted) reader.trust();
    std::vector<Message> messages;
    for (size_t at = 0; at < stream.size(); at += std::min(piece, stream.size())) {
        for (std::string_view bytes = stream.substr(at, piece); !bytes.empty();) {
            if (std::optional<Message> message = reader.read(bytes)) messages.push_back(std::move(*message));
        }
    }
    EXPECT_FALSE(reader.is_within_message());
    return messages;
}

std::string sizes(uint32_t table, uint32_t payload) {
    return preamble(table).substr(4) + preamble(payload).substr(4);
}

std::string noise(std::mt19937& random, size_t size) {
    std::string bytes(size, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

TEST(Wire, messages_come_out_the_same_however_the_stream_is_cut) {
    const std::string stream = preamble() + encode(rplink::BeatT()) +
                               encode({rplink::PushT{.effect = "torch"}, std::string(1000, 'x')}) +
                               encode(rplink::CutT{.take = 7});
    for (const size_t piece : {1, 2, 3, 7, 8, 9, 500, 5000}) {
        const std::vector<Message> messages = read_all(stream, piece);
        ASSERT_EQ(messages.size(), 3) << piece;
        EXPECT_EQ(messages[1].body.AsPush()->effect, "torch");
        EXPECT_EQ(messages[1].payload, std::string(1000, 'x'));
        EXPECT_EQ(messages[2].body.AsCut()->take, 7);
    }
}

TEST(Wire, what_is_past_a_limit_or_makes_no_sense_is_refused_with_the_reason) {
    const auto refuses = [](const std::string& stream, const char* reason, bool is_trusted = true) {
        EXPECT_THAT([&] { read_all(stream, SIZE_MAX, is_trusted); }, ThrowsMessage<Fault>(HasSubstr(reason)));
    };
    refuses("GET / HTTP/1.1", "not an rparticle link");
    refuses(preamble(2), "version 2 of the link, not version 1");
    refuses(preamble() + sizes(16, max_payload_bytes + 1), "the limit is 268435456");
    refuses(preamble() + sizes(max_table_bytes + 1, 0), "the limit is 1048576");
    refuses(preamble() + sizes(16, 20'000), "the limit is 12288", false);
    refuses(preamble() + sizes(0, 0), "damaged");
    refuses(preamble() + sizes(16, 0) + std::string(16, 'x'), "damaged");
    refuses(preamble() + encode(Message()), "unknown kind");
    refuses(preamble() + encode(rplink::ViewT{.eye = {0, NAN, 0}}), "not finite");
    refuses(preamble() + encode(rplink::ByeT{.reason = std::string(5000, 'x')}), "more than 4096 bytes");

    flatbuffers::FlatBufferBuilder builder;
    const std::vector same(1000, rplink::CreateMemberDirect(builder, 1, std::string(4000, 'x').c_str()));
    builder.Finish(
        rplink::CreateEnvelope(builder, rplink::Body::Members, rplink::CreateMembersDirect(builder, &same).Union()));
    refuses(preamble() + sizes(builder.GetSize(), 0) +
                std::string(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()),
            "damaged");
}

TEST(Patches, give_the_wanted_file_and_carry_little_more_than_what_has_changed) {
    std::mt19937 random(5);
    for (int round = 0; round < 200; ++round) {
        const std::string base = noise(random, random() % 20'000);
        std::string wanted = base;
        const size_t added = random() % 600;
        wanted.replace(random() % (base.size() + 1), random() % 600, noise(random, added));
        const Patch patch = make_patch(base, wanted);
        ASSERT_EQ(apply_patch(base, patch.pieces, patch.payload), wanted);
        EXPECT_LE(patch.payload.size(), added + 512);
    }
    EXPECT_THROW(apply_patch("abc", std::array{rplink::Piece(2, 2)}, ""), Fault);
    EXPECT_THROW(apply_patch("abc", std::array{rplink::Piece(UINT32_MAX, 2)}, "x"), Fault);
    EXPECT_THAT([] { apply_patch(std::string(1 << 20, 0), std::vector(300, rplink::Piece(0, 1 << 20)), ""); },
                ThrowsMessage<Fault>(HasSubstr("the limit is")));
}

TEST(Addresses, take_every_usual_form_and_know_loopback) {
    for (const auto& [text, whole, is_loopback] : std::vector<std::tuple<std::string, std::string, bool>>{
             {"", "127.0.0.1:7730", true},
             {"80", "127.0.0.1:80", true},
             {"localhost:0", "127.0.0.1:0", true},
             {"::1", "[::1]:7730", true},
             {"[::1]:9", "[::1]:9", true},
             {"kit-3", "kit-3:7730", false},
             {"0.0.0.0:5", "0.0.0.0:5", false},
             {"127.0.0.1.example", "127.0.0.1.example:7730", false}}) {
        EXPECT_EQ(Address::parse(text).text(), whole);
        EXPECT_EQ(Address::parse(text).is_loopback(), is_loopback) << text;
    }
    for (const char* wrong : {"70000", "host:", "host:x", "a b", "tcp://host:1", "host:-1"})
        EXPECT_THROW(Address::parse(wrong), std::invalid_argument) << wrong;
}

TEST(TakeFiles, come_back_whole_and_a_damaged_one_is_refused_or_read_safely) {
    rplink::TakeT take;
    EXPECT_THROW(read_take(write_take(take)), Fault);
    for (const double seconds : {0.25, 0.5}) {
        rplink::SampleT& sample = *take.samples.emplace_back(std::make_shared<rplink::SampleT>());
        sample.seconds = seconds;
        sample.parameters.push_back(
            std::make_shared<rplink::ParameterT>(rplink::ParameterT{.name = "power", .values = {3}}));
    }
    const std::string bytes = write_take(take);
    EXPECT_EQ(write_take(read_take(bytes)), bytes);
    EXPECT_EQ(read_take(bytes).samples.at(1)->parameters.at(0)->values, std::vector<float>{3});
    for (size_t size = 0; size < bytes.size() - 4; ++size)
        EXPECT_THROW(read_take(bytes.substr(0, size)), Fault) << size;
    std::swap(take.samples[0], take.samples[1]);
    EXPECT_THAT([&] { read_take(write_take(take)); }, ThrowsMessage<Fault>(HasSubstr("out of order")));
}

}  // namespace
}  // namespace rparticle::link
