#include "script/pool_script.h"

#include <cmath>

#include "core/context.h"

namespace rparticle::runtime {
namespace {

template <class Struct>
Struct read_words(const uint32_t* words) {
    Struct read{};
    std::memcpy(&read, words, sizeof read);
    return read;
}

template <class Struct>
void write_words(uint32_t* words, const Struct& written) {
    std::memcpy(words, &written, sizeof written);
}

size_t history_words(const Asset& asset) {
    return asset.script_word() + rpfx::words_of<Mailbox>;
}

}  // namespace

uint32_t count_messages(const Asset& asset) {
    const auto* ears = asset.script() == nullptr ? nullptr : asset.script()->ears();
    uint32_t count = 0;
    while (count < size_of(ears) && ears->Get(count)->queue() < 0) ++count;
    return count;
}

std::optional<uint32_t> find_ear(const Asset& asset, uint64_t message) {
    for (uint32_t ear = count_messages(asset); ear-- > 0;) {
        if (id_of(text_of(asset.script()->ears()->Get(ear)->name())) == message) return ear;
    }
    return std::nullopt;
}

const char* state_name(const Asset& asset, uint32_t index) {
    const auto* states = asset.script() == nullptr ? nullptr : asset.script()->states();
    return index < size_of(states) ? text_of(states->Get(index)) : "";
}

bool PoolScript::allocate() {
    const Allocator& allocator = pool_.services().allocator;
    return copies_.grow(allocator, size_t{pool_.slots()} * pool_.asset().record_words()) &&
           histories_.grow(allocator, pool_.slots() * history_words(pool_.asset()));
}

const rpfx::Script& PoolScript::stored() const {
    return *pool_.asset().script();
}

uint32_t* PoolScript::words(uint32_t slot) const {
    return pool_.record(slot) + pool_.asset().script_word();
}

rpfx::ScriptHeader PoolScript::header(uint32_t slot) const {
    return read_words<rpfx::ScriptHeader>(words(slot));
}

std::span<uint32_t> PoolScript::history(uint32_t slot) const {
    return std::span(histories_).subspan(slot * history_words(pool_.asset()), history_words(pool_.asset()));
}

Mailbox& PoolScript::mailbox(uint32_t slot) const {
    return *reinterpret_cast<Mailbox*>(given_record(slot) + pool_.asset().script_word());
}

bool PoolScript::is_stepping(uint32_t slot) const {
    return (pool_.flags(slot) & rpfx::instance_stepping) != 0;
}

void PoolScript::note_given(uint32_t slot, uint32_t parameter) const {
    const uint32_t word = pool_.asset().parameter_word(parameter);
    std::copy_n(pool_.record(slot) + word, size_of(pool_.asset().parameter(parameter).initial()),
                given_record(slot) + word);
}

void PoolScript::restart(uint32_t slot) const {
    constexpr uint32_t first = rpfx::words_of<rpfx::InstanceHeader>;
    std::copy(given_record(slot) + first, given_record(slot) + pool_.asset().anchor_word(0),
              pool_.record(slot) + first);
    std::fill_n(words(slot), stored().words(), 0);
    mailbox(slot).rewind();
}

std::optional<uint32_t> PoolScript::carry_on(uint32_t slot, const PoolScript& old, bool replays_all) const {
    const Asset& other = old.pool_.asset();
    if (replays_all && other.root().step() == pool_.asset().root().step()) {
        for (Mailbox::Letter letter : old.mailbox(slot).letters()) {
            if (letter.ear >= count_messages(other)) continue;
            const auto ear = find_ear(pool_.asset(), id_of(text_of(old.stored().ears()->Get(letter.ear)->name())));
            letter.ear = static_cast<uint16_t>(ear.value_or(0));
            if (ear) mailbox(slot).post(letter);
        }
        return std::nullopt;
    }
    const rpfx::ScriptHeader was = old.header(slot);
    for (uint32_t state = 0; state < size_of(stored().states()); ++state) {
        if (std::strcmp(state_name(pool_.asset(), state), state_name(other, was.state - 1)) != 0) continue;
        write_words(words(slot), rpfx::ScriptHeader{.first_state = state});
        return old.pool_.header(slot).steps - was.entered + 1;
    }
    return std::nullopt;
}

void PoolScript::post(uint32_t slot, uint32_t ear, uint64_t steps, uint32_t hops) const {
    const auto step = static_cast<uint32_t>(static_cast<int64_t>(steps) - pool_.instance(slot).played_from);
    mailbox(slot).post({step, static_cast<uint16_t>(ear), static_cast<uint16_t>(hops)});
}

void PoolScript::deliver(uint32_t slot) const {
    const Pool::Instance& instance = pool_.instance(slot);
    const int64_t step = static_cast<int64_t>(instance.steps) - 1 - instance.played_from;
    while (const Mailbox::Letter* letter = mailbox(slot).take(step)) {
        if (letter->ear < size_of(stored().ears()))
            words(slot)[stored().ears()->Get(letter->ear)->word()] = letter->hops;
    }
}

void PoolScript::run() const {
    pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
        if (is_stepping(slot)) deliver(slot);
    });
    const std::span<uint32_t> records = pool_.records();
    const std::span<const uint32_t> table = span_of(stored().table_words());
    const std::span<const uint32_t> shared = pool_.shared_words();
    std::ranges::copy(records, copies_.data());
    Buffers buffers;
    buffers[static_cast<size_t>(rpfx::Binding::Instances)] = records;
    buffers[static_cast<size_t>(rpfx::Binding::State)] = std::span(copies_).first(records.size());
    // No checked program writes to the tables.
    buffers[static_cast<size_t>(rpfx::Binding::Table)] = {const_cast<uint32_t*>(table.data()), table.size()};
    buffers[static_cast<size_t>(rpfx::Binding::Shared)] = {const_cast<uint32_t*>(shared.data()), shared.size()};
    pool_.run_for_instances(pool_.asset().script_plan(), buffers);
    pool_.each_instance([&](uint32_t slot, Pool::Instance& instance) {
        if (!is_stepping(slot)) return;
        take_back(slot);
        const uint32_t outcome = header(slot).outcome;
        for (uint32_t i = 0; (outcome & rpfx::script_signalled) != 0 && i < size_of(stored().signals()); ++i)
            pass_on(slot, i);
        if ((outcome & rpfx::script_looped) != 0) report_loop(slot);
        if ((outcome & rpfx::script_ended) != 0 && instance.stopped_after < 0)
            instance.stopped_after = static_cast<int64_t>(instance.steps) - instance.cycle_start;
    });
}

void PoolScript::take_back(uint32_t slot) const {
    const Asset& asset = pool_.asset();
    const uint32_t* copy = &copies_[size_t{slot} * asset.record_words()];
    std::copy_n(copy + asset.script_word(), stored().words(), words(slot));
    for (const uint32_t parameter : span_of(stored().parameters())) {
        std::array<float, 4> values{};
        const std::span<float> set = std::span(values).first(size_of(asset.parameter(parameter).initial()));
        std::memcpy(set.data(), copy + asset.parameter_word(parameter), set.size_bytes());
        if (all_finite(set)) pool_.write_parameter(slot, parameter, set);
    }
}

void PoolScript::pass_on(uint32_t slot, uint32_t index) const {
    const rpfx::Signal& signal = *stored().signals()->Get(index);
    const auto given = read_words<rpfx::SignalWords>(words(slot) + signal.word());
    if (given.hops == 0) return;
    if (signal.kind() != rpfx::SignalKind::ToOthers) {
        tell(slot, signal.kind() == rpfx::SignalKind::Cue ? RP_EVENT_CUE : RP_EVENT_MESSAGE, index, given);
    } else if (given.hops > rpfx::max_message_hops) {
        report_loop(slot);
    } else if ((pool_.flags(slot) & rpfx::instance_silent) == 0) {
        broadcast(slot, text_of(signal.name()), given);
    }
}

void PoolScript::broadcast(uint32_t slot, const char* message, const rpfx::SignalWords& signal) const {
    const Pool::Instance& sender = pool_.instance(slot);
    if (sender.paused) return;
    const double sent_at = pool_.end_of_step(slot);
    pool_.services().context->pools.visit([&](const Pool& other) {
        const std::optional<uint32_t> ear = find_ear(other.asset(), id_of(message));
        if (!ear) return;
        other.each_instance([&](uint32_t hearer, const Pool::Instance& instance) {
            const auto apart = [&](size_t i) { return sender.origin[i] + signal.position[i] - instance.posed_at[i]; };
            if (&instance != &sender && !instance.paused && std::hypot(apart(0), apart(1), apart(2)) <= signal.distance)
                other.script->post(hearer, *ear, other.steps_before(hearer, sent_at), signal.hops);
        });
    });
}

void PoolScript::tell(uint32_t slot, rp_event_kind kind, uint32_t index, const rpfx::SignalWords& signal) const {
    if ((pool_.flags(slot) & rpfx::instance_silent) == 0)
        pool_.events.add(kind, index, slot, pool_.stamp(slot), pool_.asset().root().step(), signal);
}

void PoolScript::report_loop(uint32_t slot) const {
    rpfx::ScriptHeader counted = header(slot);
    ++counted.loops;
    write_words(words(slot), counted);
    tell(slot, RP_EVENT_LOOP, counted.state - 1, {.position = pool_.header(slot).pose_end.position});
}

void PoolScript::listen(Simulation& simulation) const {
    for (uint32_t i = 0; i < size_of(stored().ears()); ++i) {
        const rpfx::Ear& ear = *stored().ears()->Get(i);
        for (uint32_t slot = 0; slot < pool_.used_slots() && ear.queue() >= 0; ++slot) {
            rpfx::HeardEvents heard =
                is_stepping(slot) ? simulation.take_heard(ear.queue(), slot) : rpfx::HeardEvents();
            if (heard.count == 0) continue;
            heard.count = std::min(heard.count + words(slot)[ear.word()], rpfx::most_births);
            write_words(words(slot) + ear.word(), heard);
        }
    }
}

}  // namespace rparticle::runtime
