#pragma once

#include <map>
#include <memory>
#include <span>

#include "document/reporter.h"
#include "fragments/fragment.h"

namespace rparticle {

/// A type's own fragment together with what its kind gives every node.
struct NodeType {
    std::string name;
    NodeKind kind = NodeKind::System;
    std::string help;
    /// In the order they are pasted: shared parts, the type's own, then the kind's base, which calls into it.
    std::vector<std::shared_ptr<const Fragment>> fragments;
    std::vector<PropertySpec> properties;
    std::vector<AttributeSpec> attributes;
    uint32_t vertices = 0;
};

struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

/// The .glsl files of this folder, which the build embeds.
std::span<const EmbeddedFile> built_in_files();

class Library {
public:
    /// The built-in types.
    Library();

    /// Adds the type that a fragment defines, named after its file. It shadows an earlier one of that name and kind.
    bool add(const std::string& file, std::string_view bytes, Diagnostics& diagnostics);

    [[nodiscard]] const NodeType* find(NodeKind kind, const std::string& name) const;
    [[nodiscard]] std::vector<std::string> type_names(NodeKind kind) const;
    /// Systems have no types, but are built from a fragment like any node.
    [[nodiscard]] const NodeType& system() const { return system_; }
    [[nodiscard]] const EmbeddedFile* find_include(std::string_view name) const;

private:
    void add_parts(const Fragment& user, NodeType& type, const Reporter& reporter) const;
    NodeType combine(NodeKind kind, const std::shared_ptr<const Fragment>& own, Diagnostics& diagnostics) const;

    std::map<std::string, std::shared_ptr<const Fragment>> bases_;
    std::map<std::pair<NodeKind, std::string>, NodeType> types_;
    std::map<std::string, const EmbeddedFile*, std::less<>> includes_;
    NodeType system_;
};

}  // namespace rparticle
