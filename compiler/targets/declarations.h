#pragma once

#include <map>
#include <tuple>

#include "targets/spirv_module.h"

namespace rparticle {

/// The ids, types, constants and variables that a pass adds to a module.
class Declarations {
public:
    explicit Declarations(SpirvId id_bound) : id_bound_(id_bound) {}

    /// Takes note of a type or a constant that the module has, so that it is not declared again.
    void note(const SpirvInstruction& instruction);
    SpirvId declare(spv::Op op, SpirvId type, const Encoded& arguments);
    SpirvId new_id() { return id_bound_++; }

    [[nodiscard]] SpirvId id_bound() const { return id_bound_; }
    /// They go before the first function.
    [[nodiscard]] const Encoded& words() const { return words_; }

private:
    SpirvId id_bound_;
    std::map<std::tuple<spv::Op, SpirvId, Encoded>, SpirvId> known_;
    Encoded words_;
};

}  // namespace rparticle
