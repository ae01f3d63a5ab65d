#include "tuning/take_file.h"

#include <algorithm>

namespace rparticle::link {
namespace {

constexpr const char* identifier = "RPTK";

}  // namespace

std::string write_take(rplink::TakeT take) {
    take.version = take_version;
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(rplink::Take::Pack(builder, &take), identifier);
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

rplink::TakeT read_take(const std::string& bytes) {
    if (bytes.size() < 8 || !flatbuffers::BufferHasIdentifier(bytes.data(), identifier))
        throw Fault("it is not a take");
    if (bytes.size() > max_take_bytes)
        throw Fault("a take has " + std::to_string(max_take_bytes >> 20) + " MiB at most");
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), 8, bytes.size() / 4);
    if (!verifier.VerifyBuffer<rplink::Take>(identifier)) throw Fault("it is damaged");
    const rplink::Take& stored = *flatbuffers::GetRoot<rplink::Take>(bytes.data());
    if (stored.version() > take_version)
        throw Fault("it is of version " + std::to_string(stored.version()) + ", from a newer editor");
    check_contents(bytes, *rplink::TakeTypeTable());
    rplink::TakeT take;
    stored.UnPackTo(&take);
    const auto is_not_before = [](const auto& a, const auto& b) { return a->seconds >= b->seconds; };
    if (take.samples.empty() || std::ranges::adjacent_find(take.samples, is_not_before) != take.samples.end())
        throw Fault("its samples are missing, or out of order");
    return take;
}

}  // namespace rparticle::link
