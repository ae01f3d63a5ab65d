// Finds users' fragments in folders. Only the files that an effect names are read.
#pragma once

#include <filesystem>
#include <set>

#include "fragments/library.h"

namespace rparticle {

class FragmentSearch {
public:
    /// Earlier folders come first. What is found is added to `library`.
    FragmentSearch(Library& library, std::vector<std::filesystem::path> folders, Diagnostics& diagnostics)
        : library_(library), folders_(std::move(folders)), diagnostics_(diagnostics) {}

    /// Puts more folders just after the first.
    void insert_folders(const std::vector<std::filesystem::path>& folders);

    /// Looks for `name`.glsl in each folder and in its subfolder for the kind, such as fields/. Returns false if
    /// there is one and it is broken, which has then been reported.
    bool load(NodeKind kind, const std::string& name);
    /// Adds every fragment that is there.
    void load_all();

    /// The names of the types of a kind, with those of the .glsl files that might be more.
    [[nodiscard]] std::vector<std::string> likely_names(NodeKind kind) const;
    [[nodiscard]] const Library& library() const { return library_; }
    /// The files that were read.
    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }
    /// Where a type or an include that was not found could be put, and the files that could not be read.
    [[nodiscard]] const std::set<std::filesystem::path>& missing() const { return missing_; }
    /// Every place that was tried and held no file, whether or not a later one did.
    [[nodiscard]] const std::set<std::filesystem::path>& passed_over() const { return passed_over_; }

private:
    [[nodiscard]] std::vector<std::filesystem::path> folders_for(NodeKind kind) const;
    bool search(NodeKind kind, const std::string& name);
    bool try_place(const std::filesystem::path& path);
    void note_missing(const std::vector<std::filesystem::path>& folders, const std::string& name);
    std::optional<std::string> read(const std::filesystem::path& path);
    void load_includes(const std::filesystem::path& path, std::string_view bytes);

    Library& library_;
    std::vector<std::filesystem::path> folders_;
    Diagnostics& diagnostics_;
    std::map<std::pair<NodeKind, std::string>, bool> searched_;
    std::vector<std::filesystem::path> inputs_;
    std::set<std::filesystem::path> missing_;
    std::set<std::filesystem::path> passed_over_;
};

}  // namespace rparticle
