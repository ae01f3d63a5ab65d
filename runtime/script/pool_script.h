#pragma once

#include "core/asset.h"
#include "core/simulation.h"
#include "script/mailbox.h"

namespace rparticle::runtime {

class Pool;

/// The index of the ear for a message, given the id_of() its name.
std::optional<uint32_t> find_ear(const Asset& asset, uint64_t message);
/// The ears for messages come first.
uint32_t count_messages(const Asset& asset);
/// Empty if there is none such.
const char* state_name(const Asset& asset, uint32_t index);

/// Runs the script of a pool's instances. The kernel does all that it says; this brings it messages and events, and
/// passes on what it signals.
class PoolScript {
public:
    explicit PoolScript(Pool& pool) : pool_(pool) {}
    [[nodiscard]] bool allocate();

    /// Back to before its first state, with the parameters that the host last set.
    void restart(uint32_t slot) const;
    void forget_messages(uint32_t slot) const { mailbox(slot) = {}; }
    /// The host has just set that parameter.
    void note_given(uint32_t slot, uint32_t parameter) const;
    /// After a reload, an instance hears its messages again if all of its past is replayed. If not, it starts in the
    /// state that it was in, and this returns the steps that it had spent there.
    [[nodiscard]] std::optional<uint32_t> carry_on(uint32_t slot, const PoolScript& old, bool replays_all) const;

    /// It is heard in the step that follows that many.
    void post(uint32_t slot, uint32_t ear, uint64_t steps, uint32_t hops) const;

    /// These two come before and after the other passes of a step.
    void run() const;
    void listen(Simulation& simulation) const;

    [[nodiscard]] std::span<const Mailbox::Letter> letters(uint32_t slot) const { return mailbox(slot).letters(); }
    [[nodiscard]] rpfx::ScriptHeader header(uint32_t slot) const;
    /// All that a snapshot needs besides the record: a record of which only the parameters count, as the host set them,
    /// and the mailbox.
    [[nodiscard]] std::span<uint32_t> history(uint32_t slot) const;
    [[nodiscard]] uint32_t* given_record(uint32_t slot) const { return history(slot).data(); }

private:
    [[nodiscard]] const rpfx::Script& stored() const;
    [[nodiscard]] uint32_t* words(uint32_t slot) const;
    [[nodiscard]] Mailbox& mailbox(uint32_t slot) const;
    [[nodiscard]] bool is_stepping(uint32_t slot) const;
    void deliver(uint32_t slot) const;
    void take_back(uint32_t slot) const;
    void pass_on(uint32_t slot, uint32_t signal) const;
    void broadcast(uint32_t slot, const char* message, const rpfx::SignalWords& signal) const;
    void tell(uint32_t slot, rp_event_kind kind, uint32_t index, const rpfx::SignalWords& signal) const;
    void report_loop(uint32_t slot) const;

    Pool& pool_;
    /// What the kernel works on, so that it cannot spoil the rest of the records.
    Array<uint32_t> copies_;
    Array<uint32_t> histories_;
};

}  // namespace rparticle::runtime
