// What arrives on a connection of the live link, or a .rptake file.
#include "target.h"
#include "tuning/take_file.h"
#include "wire/address.h"
#include "wire/patch.h"

using namespace rparticle::link;

namespace {

void use(const Message& message) {
    const std::string base(3000, 'x');
    if (const rplink::PushT* push = message.body.AsPush()) apply_patch(base, push->pieces, message.payload);
    if (const rplink::CueT* cue = message.body.AsCue()) apply_patch(base, cue->asset, message.payload);
    for (size_t i = 0; message.body.AsMembers() != nullptr && i < message.body.AsMembers()->members.size(); ++i) {
        const Address address = Address::parse(message.body.AsMembers()->members[i]->address);
        require(address.text().size() < 300, "an address is short");
    }
}

/// Its messages, written again, and then why it ended.
std::string replay(std::string_view stream, size_t piece) {
    Reader reader;
    std::string heard = preamble();
    try {
        for (size_t at = 0; at < stream.size(); at += piece) {
            for (std::string_view bytes = stream.substr(at, piece); !bytes.empty();) {
                const std::optional<Message> message = reader.read(bytes);
                if (!message) continue;
                reader.trust();
                heard += encode(*message);
                use(*message);
            }
        }
    } catch (const Fault& fault) {
        heard += fault.what();
    } catch (const std::invalid_argument& error) {
        heard += error.what();
    }
    return heard;
}

}  // namespace

void fuzz(std::string_view bytes) {
    require(replay(bytes, bytes.size()) == replay(bytes, 1 + bytes.size() % 13),
            "it does not matter how the stream is cut");
    try {
        require(!read_take(std::string(bytes)).samples.empty(), "a take has samples");
    } catch (const Fault& fault) {
        require(*fault.what() != 0, "a refusal has a reason");
    }
}
